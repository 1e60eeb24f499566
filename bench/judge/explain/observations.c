#include "bench/judge/explain/observations.h"

#include "gen/catalogue/basic_cases.h"
#include "gen/families/family.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_EVIDENCE = 12, /* cases */
    SHARP_EDGE = 6,      /* sizes or answers in a row that fail */
    FEW = 3
};

void conclude_that(const evidence *seen, const char *id, const char *claim, const char *grounds)
{
    program_result *result = seen->submission->result;
    if (seen->submission->has_trouble)
        return;
    result->explanation_id = id;
    result->claim = claim;
    result->explanation =
        grounds ? format_string("%s (%s).", claim, grounds) : format_string("%s.", claim);
}

static attempt run_plain(const evidence *seen, const lift_case *cases, size_t count)
{
    submission *s = seen->submission;
    return submission_try(s, (case_span){cases, count},
                          (run_options){BUILD_PLAIN, quick_limit(s, BUILD_PLAIN, count)});
}

/* Whether the input's first answer is all that it prints, or ends no line. */
static void observe_first_answer(const evidence *seen, case_span input)
{
    const attempt first = run_plain(seen, input.items, 1);
    const char *text = format_string("%.*s", (int)first.run.output_length, first.run.output);
    const size_t length = strlen(text);
    const attempt all = run_plain(seen, input.items, input.count);
    if (first.verdict != VERDICT_AC || all.run.verdict != VERDICT_AC ||
        all.run.output_length < length || memcmp(all.run.output, text, length) != 0)
        return;
    if (all.run.output_length == length)
        conclude_that(seen, "stops-early",
                      "It stops before the closing 0, with cases left to answer", NULL);
    else if (!strchr(" \t\r\n", text[length - 1]) && !strchr(" \t\r\n", all.run.output[length]))
        conclude_that(seen, "no-line-end",
                      "It prints no line end after an answer, so the next runs into it",
                      format_string("after %s", text));
}

void observe_second_case(evidence *seen)
{
    submission *s = seen->submission;
    probe_set *set = &seen->probes;
    const case_span input = span_of(&s->result->breaking);
    observe_first_answer(seen, input);
    if (is_explained(seen) || count_right(&seen->ordinary) < seen->ordinary.tried ||
        printed_answer(s, &seen->breaking.building) != seen->breaking.right)
        return;
    /* The probes come smallest first. */
    if (input.count == 2 && input.items[0].floors > input.items[1].floors) {
        probes_run(s, false, set);
        if (count_right(set) == set->count && !set->is_thinned) {
            conclude_that(seen, "after-larger-case",
                          "It fails only after a larger case, as if floors above N were left from "
                          "that one",
                          format_string("%zu of %zu cases are right in order of size", set->count,
                                        set->count));
            return;
        }
    }
    set->tried = 0;
    probes_thin(set, s->program.language->has_runtime ? 2 * LEAST_EVIDENCE : JUDGE_FLOORS);
    probes_run(s, true, set);
    if (set->tried >= LEAST_EVIDENCE && count_right(set) == set->tried)
        conclude_that(
            seen, "leftover-state",
            "It fails only after other cases, as if state were left from them",
            format_string("%zu of %zu cases are right by themselves", set->tried, set->tried));
}

void observe_closing_zero(evidence *seen)
{
    if (!takes_many_cases(seen->submission, BUILD_PLAIN))
        return;
    const attempt on_case = run_plain(seen, &seen->breaking.building, 1);
    if (on_case.verdict != VERDICT_WA || on_case.mismatch.kind != MISMATCH_EXTRA)
        return;
    const bool has_one_more = count_tokens(on_case.run.output, on_case.run.output_length) == 2;
    const attempt on_none = run_plain(seen, NULL, 0);
    if (has_one_more && count_tokens(on_none.run.output, on_none.run.output_length) == 1 &&
        strchr("-0123456789", on_none.run.output[on_none.mismatch.offset]))
        conclude_that(seen, "closing-zero", "It answers the closing 0 as a case",
                      "also in a file that holds nothing else");
}

static bool prints_only(const probe_set *set, int64_t printed)
{
    for (size_t i = 0; i < set->tried; i++)
        if (set->items[i].printed != printed)
            return false;
    return true;
}

static bool prints_any_route_length(const probe_set *set)
{
    for (size_t i = 0; i < set->tried; i++)
        if (set->items[i].right > 0 && set->items[i].printed == set->items[i].right)
            return true;
    return false;
}

void observe_output(evidence *seen)
{
    /* Every earlier run can refute a claim, but only its number was kept, and not its text. */
    bool is_constant = prints_only(&seen->probes, seen->breaking.printed) &&
                       prints_only(&seen->ordinary, seen->breaking.printed),
         has_extra_text =
             !prints_any_route_length(&seen->probes) && !prints_any_route_length(&seen->ordinary);
    const probe sample = probe_of(statement_sample);
    const probe *cases[LEAST_EVIDENCE + 2] = {&sample, &seen->breaking};
    for (size_t i = 0; i < LEAST_EVIDENCE; i++)
        cases[i + 2] =
            &seen->probes.items[i * i * seen->probes.count / (LEAST_EVIDENCE * LEAST_EVIDENCE)];
    const char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(cases) && (is_constant || has_extra_text); i++) {
        const probe *p = cases[i];
        const attempt tried = run_plain(seen, &p->building, 1);
        const char *text = format_string("%.*s", (int)tried.run.output_length, tried.run.output);
        /* As the first or the last of its numbers, on any line. */
        const bool has_right = matches_regex(
            format_string("^[^0-9]*%d([^0-9]|$)|(^|[^0-9])%d[^0-9]*$", p->right, p->right), text);
        first = first ? first : text;
        is_constant &= tried.run.verdict == VERDICT_AC && strcmp(text, first) == 0;
        has_extra_text &= tried.run.verdict == VERDICT_AC &&
                          (p->right <= 0 || (has_right && tried.verdict == VERDICT_WA));
    }
    const char *grounds = format_string("%zu cases were tried", COUNT_OF(cases));
    if (is_constant)
        conclude_that(seen, "same-output",
                      *first ? "It prints the same for every input"
                             : "It prints nothing for any input",
                      grounds);
    else if (has_extra_text)
        conclude_that(
            seen, "extra-text",
            "It prints the right number among other text, but a judge wants the number alone",
            grounds);
}

/* Whether the lift can go on for ever: a walk of N moves repeats a floor. */
static bool can_loop(const lift_case *building)
{
    uint32_t here = 1U << building->from;
    for (uint32_t moves = 0; moves < building->floors; moves++) {
        uint32_t next = 0;
        for (uint32_t floor = 0; floor < building->floors; floor++)
            next |= (here & 1U << floor) << building->k[floor] |
                    (here & 1U << floor) >> building->k[floor];
        here = next & ((1U << building->floors) - 1);
    }
    return here;
}

void observe_endless_search(evidence *seen)
{
    enum { SMALL = 12 };
    const lift_case loops[FEW] = {{(const uint32_t[]){2, 3, 2}, 3, 0, 1},
                                  {(const uint32_t[]){2, 4, 2, 4}, 4, 0, 3},
                                  {(const uint32_t[]){5, 1, 1, 2, 5}, 5, 3, 4}};
    if (seen->breaking.building.floors > SMALL || !can_loop(&seen->breaking.building))
        return;
    for (size_t i = 0; i < FEW; i++)
        if (run_plain(seen, &loops[i], 1).run.verdict == VERDICT_AC)
            return;
    size_t right = 0;
    for (const probe *p = seen->probes.items; p->building.floors <= SMALL && right < LEAST_EVIDENCE;
         p++) {
        if (p->building.floors < FEW || can_loop(&p->building))
            continue;
        if (run_plain(seen, &p->building, 1).verdict != VERDICT_AC)
            return;
        right++;
    }
    conclude_that(seen, "no-visited-set",
                  "It never finishes where the lift can go in a circle, as if it did not mark "
                  "visited floors",
                  format_string("%d of %d such cases; %zu of %zu without a circle are right", FEW,
                                FEW, right, right));
}

/* Lowers `seconds` to the time on a chain of diamonds. */
static verdict time_diamonds(submission *s, uint32_t floors, double *seconds)
{
    case_list chain = {0};
    add_diamonds(&chain, floors, 1);
    const attempt tried = submission_try(s, span_of(&chain), (run_options){BUILD_PLAIN});
    case_list_free(&chain);
    *seconds = fmin(*seconds, tried.run.cpu_seconds);
    return tried.verdict;
}

/* Six floors make four times the routes. The time of one step rises more where they outgrow the
 * branch predictor, but that happens once, so the two steps together have the tighter bound. */
bool rises_like_routes(double first, double second, double third)
{
    return third > 7 * first && third < 7 * 7 * first && third > 2.5 * second &&
           third < 16 * second;
}

/* On a chain of diamonds, the routes double with every three floors. */
void observe_growth(evidence *seen)
{
    enum { STEP = 6, ROUNDS = 3 };
    static const double CLEAR_SECONDS = 0.04;
    submission *s = seen->submission;
    const double enough = fmax(CLEAR_SECONDS, 6 * s->baseline.cpu_seconds);
    double start = INFINITY, times[FEW] = {0};
    uint32_t floors = 2;
    while (!(times[2] - start > enough)) {
        double seconds = INFINITY;
        if (floors + STEP > JUDGE_FLOORS)
            return;
        const verdict given = time_diamonds(s, floors + STEP, &seconds);
        if (given == VERDICT_MLE && times[2] - start > enough / 8)
            break;
        if (given != VERDICT_AC)
            return;
        floors += STEP;
        start = fmin(start, seconds);
        times[0] = times[1], times[1] = times[2], times[2] = seconds;
    }
    /* Noise only adds time, so a doubt is worth timing them again. */
    for (int round = 0; round < ROUNDS && floors > FEW * STEP; round++) {
        for (uint32_t i = 0; round > 0 && i < FEW; i++)
            time_diamonds(s, floors - (FEW - 1 - i) * STEP, &times[i]);
        const double before = times[1] - start, last = times[2] - start;
        if (rises_like_routes(times[0] - start, before, last)) {
            conclude_that(seen, "exponential-time",
                          format_string("Its time doubles with every %.1f floors where routes fork "
                                        "and meet again, as if it followed every route",
                                        STEP / log2(last / before)),
                          format_string("%s at N = %u, %s at N = %u", format_seconds(before),
                                        floors - STEP, format_seconds(last), floors));
            break;
        }
    }
}

static int64_t measure_of(const probe *p, series along)
{
    return along == SERIES_OF_SIZES ? (int64_t)p->building.floors : p->right;
}

/* The least size or answer that fails, if all below it pass and the series fails from there on;
 * otherwise 0. */
static int64_t sharp_edge(const evidence *seen, series along, size_t *passed)
{
    const probe *first = seen->probes.items, *end = first + seen->probes.tried;
    int64_t edge = measure_of(&seen->breaking, along), failing = 0;
    for (const probe *p = first; p < end; p++)
        edge = p->printed != p->right ? MIN(edge, measure_of(p, along)) : edge;
    for (const probe *p = seen->ordinary.items; p < seen->ordinary.items + seen->ordinary.tried;
         p++)
        edge = p->printed != p->right ? MIN(edge, measure_of(p, along)) : edge;
    *passed = 0;
    for (const probe *p = first; p < end; p++) {
        const int64_t past = measure_of(p, along) - edge;
        *passed += past < 0;
        failing += p->series == along && past >= 0 && past < SHARP_EDGE && p->printed != p->right;
    }
    const int64_t largest = JUDGE_FLOORS - (along == SERIES_OF_ANSWERS);
    return edge >= LEAST_EDGE && failing == MIN(SHARP_EDGE, largest - edge + 1) ? edge : 0;
}

void observe_threshold(evidence *seen)
{
    size_t passed;
    long long edge = sharp_edge(seen, SERIES_OF_SIZES, &passed);
    if (edge)
        conclude_that(seen, "from-size", format_string("It fails only from N = %lld", edge),
                      format_string("%zu of %zu smaller cases are right", passed, passed));
    else if ((edge = sharp_edge(seen, SERIES_OF_ANSWERS, &passed)))
        conclude_that(seen, "from-answer",
                      format_string("It fails only when the answer passes %lld", edge - 1),
                      format_string("%zu of %zu other cases are right", passed, passed));
}

void observe_special_case(evidence *seen)
{
    lift_case building = seen->breaking.building;
    if (count_right(&seen->probes) + FEW < seen->probes.count ||
        seen->breaking.printed <= NOT_A_NUMBER || seen->breaking.printed == seen->breaking.right)
        return;
    uint32_t k[JUDGE_FLOORS];
    building.k = k;
    size_t wrong = 0;
    for (uint32_t i = 0; i < LEAST_EVIDENCE; i++) {
        family_case(&families[i % DEFAULT_FAMILIES], 1, building.floors, i, k);
        if (i < 2) /* a route of one press, and none */
            k[building.from] = i * floors_apart(building.from, building.to);
        const int64_t printed = printed_answer(seen->submission, &building);
        if (printed != seen->breaking.printed)
            return;
        wrong += printed != probe_of(building).right;
    }
    if (wrong > 0 && building.from != building.to)
        conclude_that(
            seen, "special-case",
            format_string("It prints %lld for N A B = %u %u %u whatever K is, as if that test were "
                          "special-cased",
                          (long long)seen->breaking.printed, building.floors, building.from + 1,
                          building.to + 1),
            format_string("%d of %d cases", LEAST_EVIDENCE, LEAST_EVIDENCE));
}
