#include "bench/judge/testset/time_limit.h"

#include <math.h>

/* The least margins, which are also those that ICPC packages have by default. */
static const double ABOVE_PASSING = 2, BELOW_FAILING = 1.5;
static const double LEAST_LIMIT = 0.1;

/* Limits are whole seconds, or tenths below one. */
static double round_limit(double seconds, double (*direction)(double))
{
    return seconds < 1 ? direction(10 * seconds) / 10 : direction(seconds);
}

/* The usual limit, unless the programs that pass need more. */
static double wanted_limit(double passing_seconds, double usual)
{
    return fmax(usual, round_limit(ABOVE_PASSING * passing_seconds, ceil));
}

double separating_limit(double passing_seconds, double failing_seconds, double usual)
{
    const double least = wanted_limit(passing_seconds, LEAST_LIMIT),
                 most = round_limit(failing_seconds / BELOW_FAILING, floor);
    return most >= least ? fmin(fmax(least, usual), most) : 0;
}

static void find_slowest_passing(const trial_grid *grid, time_proposal *proposal)
{
    const suite_result *suite = grid->suite;
    for (size_t p = 0; p < suite->judged.programs.count; p++) {
        const size_t lost = first_lost_subtask(grid, p, true);
        for (size_t i = 0; i < suite->files.count && suite->subtasks_passed[p] > 0; i++) {
            const double seconds = trials_of(grid, p)[i].seconds;
            if (!grid->chosen[i] || suite->files.items[i].subtask >= lost ||
                seconds < proposal->passing_seconds)
                continue;
            proposal->passing_seconds = seconds;
            proposal->slowest_passing = suite->judged.programs.items[p].path;
        }
    }
}

/* Whether the file is in the first subtask that the program loses, and fails it. */
static bool decides(const trial_grid *grid, size_t who, size_t file)
{
    return grid->chosen[file] && trials_of(grid, who)[file].verdict != VERDICT_AC &&
           grid->suite->files.items[file].subtask == first_lost_subtask(grid, who, true);
}

static bool loses_by_time_alone(const trial_grid *grid, size_t who)
{
    for (size_t i = 0; i < grid->suite->files.count; i++)
        if (decides(grid, who, i) && trials_of(grid, who)[i].verdict != VERDICT_TLE)
            return false;
    return first_lost_subtask(grid, who, true) != SIZE_MAX;
}

typedef struct slow_program {
    size_t index;
    double seconds; /* on its slowest file; INFINITY if it fails however long it is given */
    bool was_stopped;
} slow_program;

typedef struct slow_round {
    const trial_grid *grid;
    double most_seconds;
    LIST_OF(slow_program) programs;
} slow_round;

static bool time_slow_program(submission *s, size_t index, void *context)
{
    const slow_round *job = context;
    slow_program *slow = &job->programs.items[index];
    const suite_result *suite = job->grid->suite;
    for (size_t i = 0; i < suite->files.count && slow->seconds < job->most_seconds; i++) {
        attempt tried;
        if (!decides(job->grid, slow->index, i))
            continue;
        if (!submission_run(s, span_of(&suite->files.items[i].cases),
                            (run_options){BUILD_PLAIN, job->most_seconds}, &tried))
            return false;
        slow->was_stopped = tried.verdict == VERDICT_TLE;
        slow->seconds = slow->was_stopped             ? job->most_seconds
                        : tried.verdict != VERDICT_AC ? INFINITY
                                                      : fmax(slow->seconds, tried.run.cpu_seconds);
    }
    return true;
}

static bool find_fastest_failing(const judge_options *options, slow_round job,
                                 time_proposal *proposal, error *err)
{
    const judge_result *judged = &job.grid->suite->judged;
    judge_result again = {0};
    for (size_t p = 0; p < judged->programs.count; p++) {
        if (!loses_by_time_alone(job.grid, p))
            continue;
        APPEND(job.programs, (slow_program){p});
        APPEND(again.programs, (program_result){.path = judged->programs.items[p].path});
    }
    if (!try_each(options, &again, time_slow_program, &job, err))
        return false;
    proposal->failing_seconds = INFINITY;
    for (size_t i = 0; i < job.programs.count; i++) {
        if (job.programs.items[i].seconds >= proposal->failing_seconds)
            continue;
        proposal->fastest_failing = again.programs.items[i].path;
        proposal->failing_seconds = job.programs.items[i].seconds;
        proposal->was_stopped = job.programs.items[i].was_stopped;
    }
    return true;
}

bool propose_time_limit(const judge_options *options, const trial_grid *grid, error *err)
{
    suite_result *suite = grid->suite;
    time_proposal *proposal = &suite->proposal;
    find_slowest_passing(grid, proposal);
    if (!proposal->slowest_passing)
        return true;
    const double usual = suite->limits.seconds,
                 wanted = wanted_limit(proposal->passing_seconds, fmax(usual, LEAST_LIMIT));
    if (!find_fastest_failing(options, (slow_round){grid, 2 * wanted}, proposal, err))
        return false;
    proposal->seconds =
        separating_limit(proposal->passing_seconds, proposal->failing_seconds, usual);
    if (proposal->seconds > 0 && options->limits.seconds <= 0)
        suite->limits.seconds = proposal->seconds;
    return true;
}
