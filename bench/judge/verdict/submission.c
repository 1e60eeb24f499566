#include "bench/judge/verdict/submission.h"

#include "support/clock.h"
#include "support/process.h"

#include <math.h>
#include <string.h>
#include <sys/wait.h>

enum { INSTRUMENTED_BYTES = 256 * MEGABYTE };

static const double LEAST_WALL_SECONDS = 0.5;

const lift_case statement_sample = {(const uint32_t[]){3, 3, 1, 2, 5}, 5, 0, 4};

double submission_seconds(const submission *s)
{
    return s->used_seconds + read_clock(CLOCK_THREAD_CPUTIME_ID);
}

double cap_seconds(const submission *s)
{
    enum { TIME_LIMITS = 60, LEAST_SECONDS = 10 };
    const double cap = fmax(LEAST_SECONDS, TIME_LIMITS * s->result->limits.seconds);
    return isfinite(s->options->seconds) ? fmax(cap, s->options->seconds) : cap;
}

bool is_within_cap(submission *s)
{
    return s->cap == 0 || has_failed(s) || s->used_seconds <= s->cap ||
           FAIL(&s->err,
                "no fault found so far, but it is too slow to try the fixed cases within "
                "%g s of CPU time; a larger --time raises that cap",
                cap_seconds(s));
}

/* A program that sleeps would never use up a budget. Load lengthens some runs, but only the program
 * makes every one of them far longer than its CPU time. */
static void charge(submission *s, const run *made, limits limit)
{
    enum { FAR_LONGER = 20 };
    const double sleep = made->wall_seconds - FAR_LONGER * made->cpu_seconds;
    s->least_sleep = s->least_sleep != 0 ? fmin(s->least_sleep, sleep) : sleep;
    s->used_seconds += made->verdict == VERDICT_TLE ? fmax(made->cpu_seconds, limit.seconds)
                                                    : made->cpu_seconds + fmax(s->least_sleep, 0);
}

double quick_limit(const submission *s, build_kind kind, size_t cases)
{
    return 0.03 + 3 * s->builds[kind].start_seconds +
           6 * s->builds[kind].case_seconds * (double)cases;
}

static limits limits_of_run(const submission *s, run_options how)
{
    limits limit = s->result->limits;
    const double share = how.seconds > 0 ? how.seconds / limit.seconds : 1;
    limit.seconds = limit.seconds * share + s->baseline.cpu_seconds;
    /* A short wait may be the machine's, unless the program is known to hang. */
    const double least_wall = s->result->finding.verdict == VERDICT_TLE
                                  ? 0
                                  : fmin(limit.wall_seconds, LEAST_WALL_SECONDS);
    limit.wall_seconds = fmax(limit.wall_seconds * share, least_wall) + s->baseline.wall_seconds;
    /* A judge that does not favour runtimes counts their start like the rest. */
    if (how.build == BUILD_PLAIN && share <= 1 && !dialects[s->result->dialect].favours_runtimes)
        limit.seconds = fmin(limit.seconds, s->result->limits.seconds);
    else
        limit.memory_bytes += s->baseline.peak_bytes;
    if (how.build == BUILD_MANY_CASES)
        limit.memory_bytes += s->baseline.peak_bytes; /* the loop is a process too */
    else if (how.build != BUILD_PLAIN)
        limit.memory_bytes = limit.memory_bytes * INSTRUMENTED_SLACK + INSTRUMENTED_BYTES;
    return limit;
}

static verdict verdict_of(const submission *s, const attempt *tried, build_kind kind)
{
    const int status = tried->run.status;
    if (tried->run.verdict == VERDICT_RE && WIFEXITED(status) &&
        WEXITSTATUS(status) == s->program.language->out_of_memory_exit)
        return VERDICT_MLE;
    verdict seen = tried->run.verdict;
    if (seen == VERDICT_AC && tried->mismatch.kind == MISMATCH_LAYOUT)
        seen = kind == BUILD_PLAIN ? VERDICT_PE : VERDICT_AC;
    else if (seen == VERDICT_AC && tried->mismatch.kind)
        seen = VERDICT_WA;
    /* The plain build has passed these cases, so a wrong answer here depends on the compiler's
     * flags. */
    return kind == BUILD_SANITIZED && (seen == VERDICT_RE || seen == VERDICT_WA) ? VERDICT_UB
                                                                                 : seen;
}

bool never_started(const run *tried)
{
    return WIFEXITED(tried->status) && WEXITSTATUS(tried->status) == EXEC_FAILED &&
           !tried->read_standard_input;
}

void note_refusals(submission *s)
{
    enum { MOST_NOTES = 16 };
    const string_list refused = s->builds[BUILD_PLAIN].runner.how.sandbox.refused;
    for (size_t i = 0; i < refused.count && s->result->notes.count < MOST_NOTES; i++)
        if (!contains_string(s->result->notes, refused.items[i]))
            APPEND(s->result->notes, refused.items[i]);
}

void note_cost(program_result *result, size_t bytes, double seconds, case_span cases)
{
    result->peak_bytes = MAX(result->peak_bytes, bytes);
    if (seconds > result->slowest_seconds) {
        result->slowest_seconds = seconds;
        case_list_clear(&result->slowest);
        case_list_add_all(&result->slowest, cases);
    }
}

bool submission_run(submission *s, case_span cases, run_options how, attempt *tried)
{
    running_build *used = &s->builds[how.build];
    if (s->cap > 0 && cases.count > 1 && !has_failed(s))
        how.seconds = fmin(how.seconds, s->cap - s->used_seconds + 1);
    const limits limit = limits_of_run(s, how);
    if (!is_within_cap(s) || !pages_reserve(&s->expected, cases.count * sizeof(int32_t), &s->err) ||
        !prove_answers(cases, &s->proof, s->expected.start, &s->err) ||
        !runner_run(&used->runner, cases,
                    is_in_loop(s, how.build) ? DIALECT_HDU : s->result->dialect, limit,
                    how.keep_messages, &tried->run, &s->err))
        return false;
    if (s->program.language == &executable_language && never_started(&tried->run))
        return FAIL(&s->err, "cannot run it; it may be for another machine, or lack a library");
    charge(s, &tried->run, limit);
    if (tried->run.verdict == VERDICT_TLE && cases.count > 1 && !is_within_cap(s))
        return false;
    tried->mismatch = compare_answers(tried->run.output, tried->run.output_length,
                                      s->expected.start, cases.count);
    tried->verdict = verdict_of(s, tried, how.build);
    if (how.build == BUILD_PLAIN && cases.count > 0)
        note_refusals(s);
    if (tried->verdict == VERDICT_AC && cases.count > 0 && get_max_floors(cases) <= JUDGE_FLOORS) {
        const double each =
            fmax(tried->run.cpu_seconds - used->start_seconds, 0) / (double)cases.count;
        /* What a few cases showed was mostly the noise in the start. */
        const bool knows_better = cases.count > MEASURABLE_CASES * used->most_cases;
        used->case_seconds = knows_better ? each : fmax(each, used->case_seconds / 2);
        used->most_cases = MAX(used->most_cases, cases.count);
    }
    return true;
}

attempt submission_try(submission *s, case_span cases, run_options how)
{
    attempt tried;
    s->has_trouble = s->has_trouble || !submission_run(s, cases, how, &tried);
    return s->has_trouble ? (attempt){VERDICT_RE, {VERDICT_RE, .output = ""}} : tried;
}

attempt submission_trace(submission *s, case_span cases, double seconds)
{
    trace *counts = s->builds[BUILD_TRACED].runner.trace;
    counts->by_case = is_in_loop(s, BUILD_TRACED) && takes_many_cases(s, BUILD_PLAIN)
                          ? WITH_CLOSING_ZERO
                          : cases.count > 1;
    memset(counts->counts, 0, cases.count * sizeof counts->counts[0]);
    return submission_try(s, cases, (run_options){BUILD_TRACED, seconds});
}

double traced_steps(const submission *s, size_t row)
{
    double steps = 0;
    for (size_t slot = 0; slot < TRACE_SLOTS; slot++)
        steps += s->builds[BUILD_TRACED].runner.trace->counts[row][slot];
    return steps;
}
