#include "bench/judge/explain/explain.h"

enum { LEAST_FLOORS = 24 }; /* that tell the models apart */

/* A crash on a small case is not worth the probes' time. */
static void run_probes(evidence *seen)
{
    submission *s = seen->submission;
    if (s->result->finding.verdict != VERDICT_WA && seen->breaking.building.floors < LEAST_EDGE)
        return;
    seen->breaking.printed = printed_answer(s, &seen->breaking.building);
    probes_run(s, false, &seen->probes);
}

enum {
    WRONG = 1 << VERDICT_WA,
    CRASHES = 1 << VERDICT_RE,
    UNDEFINED = 1 << VERDICT_UB,
    COSTLY = 1 << VERDICT_TLE | 1 << VERDICT_MLE
};

/* For a program that fails on one case. They are taken in order, until one explains it. */
static const struct {
    void (*take)(evidence *seen);
    unsigned verdicts; /* that it is for */
} steps[] = {
    {observe_endless_search, COSTLY | CRASHES},
    {observe_growth, COSTLY},
    {observe_closing_zero, WRONG | CRASHES | UNDEFINED},
    {run_probes, WRONG | CRASHES | UNDEFINED},
    {observe_output, WRONG},
    {match_models, WRONG},
    {observe_threshold, WRONG | CRASHES | UNDEFINED},
    {observe_special_case, WRONG},
};

/* A fault that shrinks to a tiny case may be one of every case, or of that one alone. The
 * caller frees the result. */
static probe_set say_how_often(submission *s)
{
    const verdict given = s->result->finding.verdict;
    probe_set set = probes_ordinary(s->options->most_floors);
    /* Cases may share a run only where neither a crash nor an earlier case can spoil it. */
    probes_run(s, given != VERDICT_WA || s->result->breaking.count > 1, &set);
    if (!s->has_trouble && set.tried > 1) {
        const bool passes = set.items->printed == set.items->right;
        const char *fails =
            given == VERDICT_TLE || given == VERDICT_MLE ? "fails or is slow on" : "fails";
        s->result->how_often = format_string(
            "It %s the statement's sample, and %s %zu of %zu random cases%s.",
            passes ? "passes" : fails, fails, set.tried - count_right(&set) - !passes,
            set.tried - 1, s->result->breaking.count > 1 ? " when each is alone" : "");
    }
    return set;
}

bool explain_failure(submission *s)
{
    const case_span input = span_of(&s->result->breaking);
    const verdict given = s->result->finding.verdict;
    if (input.count == 0 || s->options->most_floors < LEAST_FLOORS || given == VERDICT_PE ||
        given == VERDICT_OLE)
        return true;
    probe_set ordinary = say_how_often(s);
    if (get_max_floors(input) > JUDGE_FLOORS) {
        probes_free(&ordinary);
        return !s->has_trouble;
    }
    evidence seen = {s, probes_make(), probe_of(input.items[input.count - 1]), ordinary};
    while (seen.probes.items[seen.probes.count - 1].building.floors > s->options->most_floors)
        seen.probes.count--;
    if (input.count > 1)
        observe_second_case(&seen);
    for (size_t i = 0; input.count == 1 && i < COUNT_OF(steps) && !is_explained(&seen); i++)
        if (steps[i].verdicts >> given & 1)
            steps[i].take(&seen);
    probes_free(&seen.probes);
    probes_free(&ordinary);
    return !s->has_trouble;
}
