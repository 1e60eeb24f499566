#include "bench/judge/verdict/stages.h"

#include "bench/judge/catalogue/catalogue.h"
#include "support/clock.h"

enum {
    BATCH = 256,
    RANDOM_BATCH = 2048,
    SANITIZED_EVERY = 128, /* of the random cases */
    MOST_FALSE_ALARMS = 3
};
static const double RANDOM_SHARE = 0.35, BATCH_SECONDS = 0.1, BULK_CASE_SECONDS = 0.005;

bool find_in_bulk(submission *s, case_span cases, outcome *found)
{
    for (int alarms = 0; has_build(s, BUILD_MANY_CASES) && cases.count > 1 &&
                         alarms < MOST_FALSE_ALARMS && found->verdict == VERDICT_AC;
         alarms++) {
        const double seconds =
            quick_limit(s, BUILD_MANY_CASES, cases.count) + BULK_CASE_SECONDS * (double)cases.count;
        attempt tried;
        if (!submission_run(s, cases, (run_options){BUILD_MANY_CASES, seconds}, &tried))
            return false;
        if (tried.verdict == VERDICT_AC)
            return true;
        if (!verdict_find(s, BUILD_PLAIN, span_part(cases, tried.mismatch.index, 1), found))
            return false;
        cases = span_part(cases, tried.mismatch.index + 1, SIZE_MAX);
        alarms -= tried.verdict == VERDICT_TLE && tried.mismatch.index > 0; /* merely slow */
    }
    return found->verdict != VERDICT_AC || verdict_find(s, BUILD_PLAIN, cases, found);
}

typedef struct stage {
    const char *name;      /* for whoever reads the table */
    const char *cases;     /* rows of the catalogue */
    build_kind build;      /* a language that has no such build skips the stage */
    size_t batch;          /* cases in one input, for a program that takes many */
    size_t most_runs;      /* 0: as many as the cases need */
    bool needs_many_cases; /* it is about what one case leaves for the next */
} stage;

#define TRAPS "sample commonest-traps other-traps"
#define LARGE "boundaries family-extremes"
#define HARDEST "hardest hardest-mirrored"
#define TALL "tall-spread tall"
#define WHOLE_FILE SIZE_MAX

static const stage fixed_stages[] = {
    {"the sample and the commonest traps", "sample commonest-traps", BUILD_PLAIN, 1},
    {"every case with N <= 3", "other-traps tiny-shuffled", BUILD_PLAIN, 4 * BATCH},
    {"boundaries and extremes at N = 200", LARGE, BUILD_PLAIN, BATCH},
    {"the source's constants", "source-constants", BUILD_PLAIN, 4 * BATCH},
    {"traps and large cases, sanitized", TRAPS " " LARGE, BUILD_SANITIZED, BATCH},
    {"tiny cases, sanitized", "tiny-shuffled", BUILD_SANITIZED, 4 * BATCH, 150},
    {"the hardest cases, each alone", "hardest", BUILD_PLAIN, 1},
    {"the hardest cases and their mirror images", HARDEST, BUILD_PLAIN, BATCH},
    {"the hardest cases, sanitized", HARDEST, BUILD_SANITIZED, BATCH},
    {"every goal of the widest frontier", "widest-goals", BUILD_PLAIN, BATCH},
    {"the start of a long file", "many-long-routes", BUILD_PLAIN, 16, 1, .needs_many_cases = true},
    {"a long file", "many-long-routes", BUILD_PLAIN, WHOLE_FILE, .needs_many_cases = true},
    {"above N = 200, if the problem goes there", TALL, BUILD_PLAIN, 1},
    {"the same, sanitized", TALL, BUILD_SANITIZED, 1},
};

typedef struct batches {
    case_span cases;
    build_kind build;
    size_t size;
} batches;

static bool run_batch(submission *s, uint64_t index, void *context, case_list *room, outcome *found)
{
    (void)room;
    const batches *all = context;
    const case_span cases = span_part(all->cases, index * all->size, all->size);
    return all->build == BUILD_PLAIN ? find_in_bulk(s, cases, found)
                                     : verdict_find(s, all->build, cases, found);
}

static bool takes_batches(const submission *s, build_kind build)
{
    return takes_many_cases(s, build) || (build == BUILD_PLAIN && has_build(s, BUILD_MANY_CASES));
}

static bool has_guided_stage(const submission *s)
{
    return s->options->cases == NO_CASE_LIMIT;
}

/* With a core to spare, the traced build is made beside the sanitized one. */
static unsigned builds_for(const copies *all, const stage *next)
{
    const submission *s = all->original;
    if (next->build == BUILD_SANITIZED)
        return 1U << BUILD_SANITIZED | (unsigned)(all->count > 1 && has_guided_stage(s))
                                           << BUILD_TRACED;
    return (unsigned)(next->batch > 1) << BUILD_MANY_CASES;
}

static bool run_fixed_stage(copies *all, const stage *next, case_span cases)
{
    submission *s = all->original;
    batches parts = {cases, next->build,
                     takes_batches(s, next->build) ? MIN(next->batch, cases.count) : 1};
    const uint64_t count = (cases.count + parts.size - 1) / parts.size;
    jobs work = {run_batch, &parts, 1U << next->build | 1U << BUILD_MANY_CASES,
                 .end = next->most_runs ? MIN(next->most_runs, count) : count,
                 .deadline = INFINITY};
    if (!copies_run(all, &work))
        return false;
    count_cases(s->result, next->build, span_part(cases, 0, work.next * parts.size));
    return is_within_cap(s);
}

/* Part by part, since the tall cases together take seconds to generate. */
static bool add_stage_cases(submission *s, const stage *next, case_list *cases)
{
    const string_list rows = split_string(next->cases, " ");
    for (size_t i = 0; i < rows.count; i++) {
        const catalogue_query query = {rows.items[i], s->options->seed, s->program.source,
                                       s->options->most_floors};
        for (size_t part = 0; catalogue_add_part(cases, query, part); part++)
            if (is_interrupted())
                return FAIL(&s->err, "interrupted");
    }
    return true;
}

static bool run_fixed_stages(copies *all)
{
    submission *s = all->original;
    s->cap = s->used_seconds + cap_seconds(s);
    case_list cases = {0};
    bool ok = true;
    for (const stage *next = fixed_stages;
         ok && !has_failed(s) && next < fixed_stages + COUNT_OF(fixed_stages); next++) {
        if (next->needs_many_cases && !takes_many_cases(s, next->build))
            continue;
        const double before = get_monotonic_time();
        case_list_clear(&cases);
        ok = add_stage_cases(s, next, &cases);
        s->building_seconds += get_monotonic_time() - before;
        ok = ok && copies_build(all, builds_for(all, next)) &&
             (!has_build(s, next->build) || cases.count == 0 ||
              run_fixed_stage(all, next, span_of(&cases)));
    }
    s->cap = 0;
    case_list_free(&cases);
    return ok;
}

typedef struct random_batches {
    uint64_t size, cases;
} random_batches;

/* Now and then a case runs alone, which shows its own time and memory. */
static bool run_random_batch(submission *s, uint64_t index, void *context, case_list *room,
                             outcome *found)
{
    enum { ALONE_EVERY = 4 };
    const random_batches *all = context;
    const uint64_t first = index * all->size;
    while (room->count < MIN(all->size, all->cases - first))
        add_random_case(room, NULL, s->options->seed, first + room->count, s->options->most_floors);
    const case_span cases = span_of(room),
                    sanitized = span_part(cases, 0,
                                          (first + cases.count) / SANITIZED_EVERY -
                                              first / SANITIZED_EVERY);
    const size_t alone = index % ALONE_EVERY == 0;
    count_cases(s->result, BUILD_PLAIN, cases);
    if (!verdict_find(s, BUILD_PLAIN, span_part(cases, 0, alone), found) ||
        (found->verdict == VERDICT_AC &&
         !find_in_bulk(s, span_part(cases, alone, SIZE_MAX), found)))
        return false;
    if (found->verdict != VERDICT_AC || !has_build(s, BUILD_SANITIZED))
        return true;
    count_cases(s->result, BUILD_SANITIZED, sanitized);
    return verdict_find(s, BUILD_SANITIZED, sanitized, found);
}

/* A count of cases is made up with random ones. Only a slow program's batches depend on its speed.
 */
static bool run_random_stage(copies *all, double seconds)
{
    submission *s = all->original;
    const uint64_t wanted = s->options->cases;
    const running_build *used =
        &s->builds[has_build(s, BUILD_MANY_CASES) ? BUILD_MANY_CASES : BUILD_PLAIN];
    random_batches parts = {takes_batches(s, BUILD_PLAIN) ? RANDOM_BATCH : 1,
                            wanted - MIN(wanted, s->result->cases)};
    while (parts.size > 1 && has_guided_stage(s) &&
           (double)parts.size * used->case_seconds > BATCH_SECONDS + 4 * used->start_seconds)
        parts.size /= 2;
    jobs work = {run_random_batch, &parts, 1U << BUILD_SANITIZED | 1U << BUILD_MANY_CASES,
                 .end = parts.cases / parts.size + (parts.cases % parts.size > 0),
                 .deadline = submission_seconds(s) + seconds};
    return copies_run(all, &work);
}

bool run_stages(submission *s)
{
    const double started = get_monotonic_time() - s->building_seconds, budget = s->options->seconds;
    copies all = copies_make(s);
    bool ok = run_fixed_stages(&all);
    const double deadline = submission_seconds(s) + budget;
    ok = ok && run_random_stage(&all, has_guided_stage(s) ? RANDOM_SHARE * budget : budget) &&
         (has_failed(s) || !has_guided_stage(s) ||
          run_guided_stage(&all, HARDEST " " LARGE " assorted", deadline));
    s->result->seconds = get_monotonic_time() - started - s->building_seconds;
    copies_free(&all);
    return ok;
}
