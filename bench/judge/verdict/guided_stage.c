/* The guided search on a program: by coverage counts where it has them, else by time and memory.
 * Each core searches by itself for a round, and the next round starts from the best of all. */
#include "bench/judge/verdict/stages.h"

#include "bench/judge/catalogue/catalogue.h"
#include "bench/judge/verdict/case_search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TIME_SIGNAL, MEMORY_SIGNAL, USAGE_SIGNALS, BEST_WITH_EVERY_GOAL = 4, ROUND_RUNS = 2048 };
static const double SEARCH_SHARE = 0.85; /* the rest is for its best cases on the other builds */

typedef struct search_round {
    case_span starts;
    case_list *best; /* for each search */
    size_t searches;
    double seconds; /* for each */
    size_t batch;   /* cases in one input; by usage, copies of one, so that its time shows */
    bool by_coverage;
} search_round;

typedef struct search {
    submission *submission;
    double deadline;
    size_t copies;
    case_list *room;
    outcome *found;
} search;

static void count_searched(submission *s, case_span tried)
{
    count_cases(s->result, BUILD_PLAIN, tried);
    s->result->searched_cases += tried.count;
}

/* A finding never rests on the traced build. */
static bool find_untraced(submission *s, case_span cases, case_list *room, outcome *found)
{
    case_list_clear(room);
    case_list_add_all(room, cases);
    return verdict_find(s, BUILD_PLAIN, span_of(room), found) &&
           (found->verdict != VERDICT_AC || !has_build(s, BUILD_SANITIZED) ||
            verdict_find(s, BUILD_SANITIZED, span_of(room), found));
}

/* The suspects are tried again if the run has failed. */
static bool goes_on(const search *job, case_span tried, verdict seen, case_span suspects)
{
    submission *s = job->submission;
    count_searched(s, tried);
    if (seen != VERDICT_AC && !s->has_trouble)
        s->has_trouble = !find_untraced(s, suspects, job->room, job->found);
    return !s->has_trouble && job->found->verdict == VERDICT_AC &&
           submission_seconds(s) < job->deadline;
}

static attempt run_traced(submission *s, case_span cases)
{
    return submission_trace(s, cases, quick_limit(s, BUILD_TRACED, cases.count));
}

/* The counts of a run that was cut short still lead on towards whatever made it slow. */
static bool measure_coverage(void *context, case_span cases, uint32_t *signals)
{
    search *job = context;
    submission *s = job->submission;
    running_build *traced = &s->builds[BUILD_TRACED];
    const attempt tried = run_traced(s, cases);
    memcpy(signals, traced->runner.trace->counts, cases.count * TRACE_SLOTS * sizeof *signals);
    if (tried.verdict == VERDICT_TLE)
        traced->case_seconds = fmin(4 * traced->case_seconds + 1e-4, 0.1 / (double)cases.count);
    return goes_on(job, cases, tried.verdict,
                   is_in_loop(s, BUILD_TRACED) ? span_part(cases, tried.mismatch.index, 1) : cases);
}

static bool measure_usage(void *context, case_span cases, uint32_t *signals)
{
    search *job = context;
    submission *s = job->submission;
    lift_case repeated[TRACE_CASES];
    for (size_t i = 0; i < job->copies; i++)
        repeated[i] = cases.items[0];
    const case_span input = {repeated, job->copies};
    const attempt tried = submission_try(
        s, input, (run_options){BUILD_PLAIN, quick_limit(s, BUILD_PLAIN, job->copies)});
    signals[TIME_SIGNAL] = (uint32_t)(1e6 * tried.run.cpu_seconds);
    signals[MEMORY_SIGNAL] = (uint32_t)(tried.run.peak_bytes >> 18); /* finer steps are noise */
    return goes_on(job, cases, tried.verdict, tried.verdict == VERDICT_TLE ? cases : input);
}

/* Whether a batch gives each case the counts that it has alone. A program that reads ahead, or past
 * the C library, does not. */
static bool counts_by_case(submission *s)
{
    if (!takes_many_cases(s, BUILD_TRACED) || s->result->files.count > 0)
        return false;
    uint32_t k[JUDGE_FLOORS];
    const mutable_case snake = family_case(
        family_find("snake"), 0, smaller(s->options->most_floors, JUDGE_FLOORS - 1), 0, k);
    const lift_case cases[] = {statement_sample, case_view(&snake), statement_sample};
    run_traced(s, (case_span){cases, 1});
    const double small = traced_steps(s, 0);
    run_traced(s, (case_span){cases + 1, 1});
    const double more = traced_steps(s, 0) - small;
    return run_traced(s, (case_span){cases, COUNT_OF(cases)}).verdict == VERDICT_AC &&
           (is_in_loop(s, BUILD_TRACED) ||
            fabs(traced_steps(s, 1) - traced_steps(s, 2) - more) < more / 10);
}

static bool run_search(submission *s, uint64_t index, void *context, case_list *room,
                       outcome *found)
{
    const search_round *round = context;
    search job = {s, submission_seconds(s) + round->seconds, round->batch, room, found};
    const search_target target =
        round->by_coverage ? (search_target){TRACE_SLOTS, round->batch, measure_coverage, &job}
                           : (search_target){USAGE_SIGNALS, 1, measure_usage, &job};
    search_cases(target,
                 (search_plan){round->starts, smaller(s->options->most_floors, JUDGE_FLOORS),
                               s->options->seed + index, ROUND_RUNS * target.cases_at_once},
                 &round->best[index % round->searches]);
    return !s->has_trouble;
}

/* Takes a case from each search in turn, so that the highest signals' stay first. */
static void pool_best_cases(search_round *round, case_list *pool)
{
    case_list pooled = {0};
    for (size_t rank = 0; rank < TRACE_SLOTS; rank++)
        for (size_t i = 0; i < round->searches; i++)
            if (rank < round->best[i].count)
                case_list_add(&pooled, round->best[i].items[rank]);
    for (size_t i = 0; i < round->searches; i++)
        case_list_free(&round->best[i]);
    if (pooled.count > 0) {
        case_list_free(pool);
        *pool = pooled;
    }
}

typedef struct best_cases {
    case_span cases;
    size_t alone, batch; /* so many run alone, and the rest in batches */
} best_cases;

static bool run_best(submission *s, uint64_t index, void *context, case_list *room, outcome *found)
{
    const best_cases *best = context;
    const case_span cases =
        index < best->alone
            ? span_part(best->cases, index, 1)
            : span_part(best->cases, best->alone + (index - best->alone) * best->batch,
                        best->batch);
    count_searched(s, cases);
    return find_untraced(s, cases, room, found);
}

/* Each runs alone, which finds the slowest. A floor that a program has lost shows only as the goal,
 * so the first few run with every goal. */
static bool try_best_cases(copies *all, case_list *pool, size_t batch, double deadline)
{
    const size_t count = pool->count, few = MIN(count, BEST_WITH_EVERY_GOAL);
    for (size_t i = 0; i < few; i++)
        add_other_goals(pool, i, 1);
    best_cases best = {span_of(pool), count,
                       takes_many_cases(all->original, BUILD_PLAIN) ? batch : 1};
    jobs work = {run_best, &best, 1U << BUILD_SANITIZED, 0, few, INFINITY};
    if (!copies_run(all, &work))
        return false;
    work.end = count + (pool->count - count + best.batch - 1) / best.batch;
    work.deadline = deadline;
    return copies_run(all, &work);
}

/* Coarse, so that a program's batches, and with them its cases, are the same from run to run. */
static size_t batch_for(const submission *s)
{
    const running_build *plain = &s->builds[BUILD_PLAIN];
    const build_kind in_bulk = has_build(s, BUILD_MANY_CASES) ? BUILD_MANY_CASES : BUILD_PLAIN;
    size_t batch = TRACE_CASES;
    while (batch > 1 &&
           (double)batch * s->builds[in_bulk].case_seconds > 0.01 + 2 * plain->start_seconds)
        batch /= 4;
    return batch;
}

bool run_guided_stage(copies *all, const char *starts, double deadline)
{
    submission *s = all->original;
    if (!copies_build(all, 1U << BUILD_TRACED))
        return false;
    const bool by_case = has_build(s, BUILD_TRACED) && counts_by_case(s);
    search_round round = {.best = allocate(all->count, sizeof *round.best),
                          .searches = all->count,
                          .by_coverage = has_build(s, BUILD_TRACED) &&
                                         (by_case || !is_in_loop(s, BUILD_TRACED))};
    round.batch =
        (round.by_coverage ? by_case : takes_many_cases(s, BUILD_PLAIN)) ? batch_for(s) : 1;
    case_list pool = {0};
    catalogue_add(&pool,
                  (catalogue_query){starts, s->options->seed, NULL, s->options->most_floors});
    const double end = deadline - (1 - SEARCH_SHARE) * (deadline - submission_seconds(s));
    jobs work = {run_search, &round, 1U << BUILD_TRACED | 1U << BUILD_SANITIZED,
                 .deadline = INFINITY};
    bool ok = !s->has_trouble;
    while (ok && !has_failed(s) && submission_seconds(s) < end) {
        round.starts = span_of(&pool);
        round.seconds = (end - submission_seconds(s)) / (double)round.searches;
        work.end += round.searches;
        ok = copies_run(all, &work);
        pool_best_cases(&round, &pool);
    }
    ok = ok && try_best_cases(all, &pool, batch_for(s), deadline);
    case_list_free(&pool);
    free(round.best);
    return ok;
}
