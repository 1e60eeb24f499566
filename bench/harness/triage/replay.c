#include "bench/harness/triage/replay.h"

#include "bench/harness/supervisor/reference.h"
#include "gen/model/instruction_set.h"
#include "support/printable.h"

#include <math.h>
#include <string.h>

enum { SYMBOLIZER_SECONDS = 5 };

static call_failure call_solver(replayer *r, double max_timeout, const char **messages)
{
    call_request request = make_request(r->solver, &r->batch,
                                        (call_request){.mode = CALL_GUARDED, .guards = r->guards});
    request.level = r->level;
    request.deadline = r->deadline;
    request.timeout = fmin(request.timeout, max_timeout) + (messages ? SYMBOLIZER_SECONDS : 0);
    call_result result;
    r->has_error = !worker_start(&r->worker, &r->build, messages ? WORKER_CAPTURED : WORKER_SILENT,
                                 &r->batch, r->err) ||
                   !run_call(&r->worker, &request, &result, r->err);
    const call_failure failure = r->has_error ? (call_failure){} : result.failure;
    if (messages)
        *messages = worker_get_messages(&r->worker);
    if (failure.kind != FAILURE_NONE || messages)
        worker_stop(&r->worker);
    return failure;
}

/* Most candidates pass, and so can share a worker. */
call_failure replay_call(replayer *r, case_source source, double max_timeout, bool is_fresh,
                         const char **messages)
{
    call_result reference;
    if (is_fresh)
        worker_stop(&r->worker);
    r->has_error = r->has_error || !batch_load(&r->batch, source, r->err) ||
                   !compute_expected(&r->reference, &r->batch, &reference, r->err);
    if (r->has_error)
        return (call_failure){};
    if (r->solver == &reference_solver)
        return reference.failure;
    if (reference.failure.kind != FAILURE_NONE)
        return (call_failure){};
    const bool is_reused = r->worker.pid;
    const call_failure failure = call_solver(r, max_timeout, messages);
    const bool needs_confirmation =
        is_reused && failure.kind != FAILURE_NONE && failure.kind != FAILURE_TIMEOUT;
    return needs_confirmation ? call_solver(r, max_timeout, messages) : failure;
}

void replayer_free(replayer *r)
{
    worker_stop(&r->worker);
    worker_stop(&r->reference);
    batch_free(&r->batch);
}

const char *format_replay_command(const replayer *r, const call_failure *failure, size_t floors)
{
    const solver_config *config = r->solver->config;
    const char *line =
        format_string("%sbench fuzz --cases 0", plugin_get_environment(&config->plugin.spec, ""));
    if (config->plugin.argument)
        line = append_argument(line, "plugin", config->plugin.argument);
    else if (r->solver != &reference_solver)
        line = append_argument(line, "solver", config->base_name);
    /* A replay does not calibrate a plugin, so it needs the timeout that calibration gave. */
    if (config->timeout > 0 ||
        (failure->kind == FAILURE_TIMEOUT && r->solver->seconds_per_floor > 0))
        line = append_argument(line, "timeout",
                               format_string("%g", get_call_timeout(r->solver, floors)));
    if (config->omits_sanitizers)
        line = format_string("%s --no-sanitizers", line);
    if (config->has_levels && (config->min_level > 0 || config->level < get_best_isa_level()))
        line = append_argument(line, "isa", lift_isa_name(config->level));
    return line;
}

static const char *describe_step(const replayer *r, call_step step, const lift_case *last,
                                 size_t count)
{
    if (step == STEP_SCRATCH_BYTES)
        return ", in scratch_bytes";
    if (step == STEP_BETWEEN_CALLS)
        return ", after a call had returned; a thread that it started may have outlived the call";
    if (step != STEP_SOLVE_AGAIN || !last)
        return "";
    return format_string(", in a second call on case %zu at the same address, after the jump of "
                         "floor %u had changed to %u%s",
                         count, last->from + 1, get_changed_jump(last),
                         keeps_jump_sum(r->guards) ? " and another by the opposite amount" : "");
}

/* The input's text cannot show that two cases have one address. */
static const char *describe_aliasing(const replayer *r, case_span cases, size_t index)
{
    const lift_case *c = r->guards.aliases_jumps ? find_case(cases, index) : NULL;
    if (!c)
        return "";
    const lift_case *first = c, *end = c;
    while (first > cases.items && first[-1].floors > 0)
        first--;
    while (end < cases.items + cases.count && end->floors > 0)
        end++;
    const lift_case *other =
        find_aliased_case((case_span){first, (size_t)(end - first)}, c, r->guards);
    if (!other)
        return "";
    const size_t other_index = index + (size_t)(other - c);
    return format_string(", where cases %zu and %zu share one array k", MIN(index, other_index) + 1,
                         MAX(index, other_index) + 1);
}

static const char *describe_build(const replayer *r, failure_kind kind)
{
    if (r->solver->config->has_levels)
        return format_string(", with --isa %s", lift_isa_name(r->level));
    if (r->build.variant == BUILD_OPTIMIZED || (kind >= FAILURE_LEAK && kind <= FAILURE_SANITIZER))
        return "";
    return r->build.variant == BUILD_COVERAGE ? ", when built with -O0"
           : r->build.is_sanitized            ? ", when built with sanitizers"
                                              : ", in the instrumented build";
}

/* Other failures than a wrong answer have no case. Shrinking drops the cases after theirs. */
void describe_finding(const replayer *r, const call_failure *failure, case_span cases,
                      finding *result)
{
    const size_t count = cases.count - count_separators(cases),
                 index = failure->kind == FAILURE_WRONG_ANSWER || count == 0 ? failure->case_index
                                                                             : count - 1;
    size_t call_count = 0;
    for (size_t i = 0; i < cases.count; i++)
        call_count += cases.items[i].floors > 0 && (i == 0 || cases.items[i - 1].floors == 0);
    result->verdict = get_failure_verdict(failure);
    result->cause = format_string(
        "%s%s%s%s%s", describe_failure(failure),
        call_count > 1 ? format_string(", in a sequence of %s", format_quantity(call_count, "call"))
                       : "",
        describe_step(r, failure->step, find_case(cases, count - 1), count),
        describe_aliasing(r, cases, index), describe_build(r, failure->kind));
    const bool has_output = count <= 1 && failure->kind == FAILURE_WRONG_ANSWER &&
                            failure->step == STEP_SOLVE && failure->answer != UNWRITTEN_ANSWER;
    result->printed = has_output ? format_string("%d\n", failure->answer) : NULL;
    result->shown_case = index + 1;
}
