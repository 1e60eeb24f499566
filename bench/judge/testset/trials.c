#include "bench/judge/testset/trials.h"

#include "bench/judge/verdict/builds.h"
#include "bench/judge/verdict/launch.h"
#include "bench/judge/verdict/stages.h"

#include "bench/judge/verdict/verdict.h"
#include <string.h>

size_t first_lost_subtask(const trial_grid *grid, size_t who, bool only_chosen)
{
    size_t lost = SIZE_MAX;
    for (size_t i = 0; i < grid->suite->files.count; i++)
        if (trials_of(grid, who)[i].verdict != VERDICT_AC && (grid->chosen[i] || !only_chosen))
            lost = MIN(lost, grid->suite->files.items[i].subtask);
    return lost;
}

bool try_each(const judge_options *options, judge_result *result, judge_task *task, void *context,
              error *err)
{
    judge_each(options, result, task, context);
    for (size_t p = 0; p < result->programs.count; p++)
        if (result->programs.items[p].trouble)
            return FAIL(err, "%s was not judged: %s", result->programs.items[p].path,
                        result->programs.items[p].trouble);
    return true;
}

/* A file is one run under one limit. Only a program's first timeout is confirmed, since each costs
 * the whole limit. */
static bool try_file(submission *s, case_span cases, bool *is_slow, trial *tried)
{
    attempt whole;
    if (!submission_run(s, cases, (run_options){BUILD_PLAIN}, &whole) ||
        (whole.verdict == VERDICT_TLE && !*is_slow &&
         !submission_run(s, cases, (run_options){BUILD_PLAIN}, &whole)))
        return false;
    outcome found = {whole.verdict};
    *is_slow |= found.verdict == VERDICT_TLE;
    if (found.verdict == VERDICT_AC &&
        (!submission_build(s, BUILD_SANITIZED) ||
         (has_build(s, BUILD_SANITIZED) && !verdict_find(s, BUILD_SANITIZED, cases, &found))))
        return false;
    *tried = (trial){found.verdict, whole.run.cpu_seconds};
    return true;
}

typedef struct trial_round {
    trial_grid *grid;
    size_t first_file;
} trial_round;

static bool passes_sample(submission *s, build_result built)
{
    s->builds[BUILD_PLAIN].build = built;
    s->has_trouble = s->has_trouble || !submission_restart(s, BUILD_PLAIN, TO_JUDGE);
    const case_span sample = {&statement_sample, 1};
    return submission_try(s, sample, (run_options){BUILD_PLAIN}).verdict == VERDICT_AC;
}

/* Without ONLINE_JUDGE, many programs read a file of their author's. */
static bool try_icpc_build(submission *s)
{
    program as_there = s->program;
    as_there.recipe = (build_recipe){0};
    const build_option standard = {"", s->program.language->icpc_flags};
    APPEND(as_there.recipe, &standard);
    build_result built = {.succeeded = true};
    const bool ok = !standard.flags || program_build(&as_there, BUILD_PLAIN, &built, &s->err);
    s->result->builds_for_icpc = built.succeeded;
    if (ok && built.succeeded && built.folder && strstr(s->program.source, "ONLINE_JUDGE")) {
        const build_result usual = s->builds[BUILD_PLAIN].build;
        const bool passes_there = passes_sample(s, built);
        s->result->builds_for_icpc = passes_sample(s, usual) == passes_there;
    }
    build_remove(&built);
    return ok && !s->has_trouble;
}

static bool try_program(submission *s, size_t index, void *context)
{
    const trial_round *job = context;
    const suite_result *suite = job->grid->suite;
    bool failed = false, is_slow = false;
    s->timed_out = 0;
    if (suite->is_for_icpc && job->first_file == 0 && !try_icpc_build(s))
        return false;
    for (size_t i = job->first_file; i < suite->files.count; i++) {
        trial *tried = &trials_of(job->grid, index)[i];
        if (!try_file(s, span_of(&suite->files.items[i].cases), &is_slow, tried))
            return false;
        failed |= tried->verdict != VERDICT_AC;
        s->result->cases += suite->files.items[i].cases.count;
    }
    return failed || job->first_file > 0 || run_stages(s);
}

bool try_files(const judge_options *options, judge_result *result, trial_grid *grid,
               size_t first_file, error *err)
{
    return try_each(options, result, try_program, &(trial_round){grid, first_file}, err);
}
