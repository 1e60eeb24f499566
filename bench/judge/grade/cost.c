#include "bench/judge/grade/cost.h"

#include "bench/judge/catalogue/tall_cases.h"
#include "bench/judge/verdict/builds.h"
#include "bench/judge/verdict/verdict.h"
#include "gen/catalogue/basic_cases.h"
#include "gen/families/family.h"

#include <math.h>

enum { HARD_CASES = 4, HARD_SEED = 1548, LEAST_ROUNDS = 2, MOST_ROUNDS = 9 };
enum { SIZES = 3, FEW_FLOORS = 48, MOST_POWER = 4 };

/* Of CPU time: further rounds start within the first, and the second round within the second. */
static const double ROUNDS_SECONDS = 0.25, LEAST_ROUNDS_SECONDS = 1;

static const double TOLERANCE = 0.3, /* of an exponent, around a whole one */
    LEAST_RISE = 1.25,               /* of the work, from the least size to the largest */
    SLOW_SECONDS = 0.05;             /* a case that would take too long when it is traced */

/* In a script such a call counts as one step, and may be the inner loop. */
#define SCANNING_CALLS "key *=|\\.(index|remove|count|sort)\\(|sorted\\(|min\\([^,]*\\)"

/* Two buildings that are as hard at every size: one has exponentially many routes, and the other's
 * route goes up and down through every floor. `floors` is even. */
static void add_scalable_cases(case_list *list, uint32_t floors)
{
    add_diamonds(list, floors, 1);
    add_zigzag(list, floors);
}

/* If the work is F + c N^p, then doubling N twice adds two amounts whose ratio is 2^p, whatever F
 * is. Returns 0 unless p is clearly whole. */
static int power_of(const double *work)
{
    if (!(work[0] < work[1] && work[1] < work[2] && work[2] > LEAST_RISE * work[0]))
        return 0;
    const double exponent = log2((work[2] - work[1]) / (work[1] - work[0])),
                 whole = round(exponent);
    return whole >= 1 && whole <= MOST_POWER && fabs(exponent - whole) <= TOLERANCE ? (int)whole
                                                                                    : 0;
}

/* The steps on the scalable cases, or NAN if a run fails. */
static double count_steps(submission *s, uint32_t floors)
{
    case_list cases = {0};
    add_scalable_cases(&cases, floors);
    double steps = 0;
    for (size_t i = 0; i < cases.count && !isnan(steps); i++) {
        const verdict seen = submission_trace(s, span_part(span_of(&cases), i, 1), 0).verdict;
        steps += seen == VERDICT_AC ? traced_steps(s, 0) : (double)NAN;
    }
    case_list_free(&cases);
    return steps;
}

/* The work is the traced build's count of steps, which has no noise. */
static bool measure_growth(submission *s, uint32_t hard_floors)
{
    const bool is_slow = s->result->cost.seconds - s->baseline.cpu_seconds > SLOW_SECONDS;
    const uint32_t floors = is_slow ? FEW_FLOORS : hard_floors;
    if (!submission_build(s, BUILD_TRACED))
        return false;
    double steps[SIZES] = {0};
    for (int size = 0; has_build(s, BUILD_TRACED) && size < SIZES; size++)
        steps[size] = count_steps(s, floors >> (SIZES - 1 - size));
    const int power = power_of(steps);
    const bool may_hide_loop =
        is_in_loop(s, BUILD_TRACED) && matches_regex(SCANNING_CALLS, s->program.source);
    s->result->cost.growth = power > 1                 ? format_string("N^%d", power)
                             : power && !may_hide_loop ? "N"
                                                       : NULL;
    return !s->has_trouble;
}

static bool give_up(submission *s, case_span hard, verdict seen)
{
    outcome found;
    if (s->result->test_verdicts.count == 0 &&
        !(verdict_find(s, BUILD_PLAIN, hard, &found) &&
          (found.verdict == VERDICT_AC || verdict_conclude(s, found))))
        return false;
    if (!has_failed(s))
        APPEND(s->result->notes,
               format_string("It got %s on one of the hard cases that programs are timed on, so it "
                             "has no time or rank.",
                             verdict_codes[seen]));
    return true;
}

/* Load only ever adds time and memory, so each case counts with its least. */
static bool measure_on(submission *s, case_span hard, uint32_t floors)
{
    run least[HARD_CASES] = {0};
    double spent = 0;
    for (int rounds = 0; rounds < MOST_ROUNDS &&
                         spent < (rounds < LEAST_ROUNDS ? LEAST_ROUNDS_SECONDS : ROUNDS_SECONDS);
         rounds++) {
        for (size_t i = 0; i < HARD_CASES; i++) {
            attempt tried;
            if (!submission_run(s, span_part(hard, i, 1), (run_options){BUILD_PLAIN}, &tried))
                return false;
            if (tried.verdict != VERDICT_AC)
                return give_up(s, span_part(hard, i, 1), tried.verdict);
            const run best = rounds > 0 ? least[i] : tried.run;
            least[i].cpu_seconds = fmin(best.cpu_seconds, tried.run.cpu_seconds);
            least[i].peak_bytes = MIN(best.peak_bytes, tried.run.peak_bytes);
            spent += tried.run.cpu_seconds;
        }
    }
    cost *found = &s->result->cost;
    for (size_t i = 0; i < HARD_CASES; i++) {
        found->seconds += least[i].cpu_seconds / HARD_CASES;
        found->bytes = MAX(found->bytes, least[i].peak_bytes);
    }
    return floors < FEW_FLOORS || measure_growth(s, floors);
}

bool measure_cost(submission *s)
{
    /* A size that can be quartered, and is even then. */
    const uint32_t floors = MIN(s->options->most_floors, JUDGE_FLOORS) / 8 * 8;
    if (floors == 0)
        return true;
    case_list hard = {0};
    add_scalable_cases(&hard, floors);
    family_add(&hard, family_find("snake"), HARD_SEED, floors, 0);
    family_add(&hard, family_find("trap"), HARD_SEED, floors, 0);
    const bool ok = measure_on(s, span_of(&hard), floors);
    case_list_free(&hard);
    return ok;
}
