#include "bench/harness/session/session.h"

#include "bench/harness/supervisor/reference.h"
#include "bench/result/version.h"
#include "support/clock.h"
#include "support/machine.h"

#include <stdatomic.h>
#include <unistd.h>

static run_context describe_machine(unsigned level)
{
    static const int cache_keys[] = {_SC_LEVEL1_DCACHE_SIZE, _SC_LEVEL2_CACHE_SIZE,
                                     _SC_LEVEL3_CACHE_SIZE};
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ",
             gmtime_r(&(time_t){time(NULL)}, &(struct tm){}));
    const timer t = timer_open();
    timer_close(&t);
    run_context context = {.date = format_string("%s", date),
                           .cpu = get_cpu_name(),
                           .compiler = BUILD_COMPILER,
                           .flags = BUILD_FLAGS,
                           .isa = lift_isa_name(level),
                           .version = BUILD_VERSION,
                           .cores = get_core_count(),
                           .clock_cost = t.overhead.wall};
    for (size_t i = 0; i < COUNT_OF(cache_keys); i++)
        context.cache_bytes[i] = (uint64_t)MAX(sysconf(cache_keys[i]), 0);
    return context;
}

session session_start(const run_options *options, workload_identity identity, run_result *result)
{
    session s = {.options = options,
                 .result = result,
                 .start_time = get_monotonic_time(),
                 .deadline = INFINITY,
                 .lock = PTHREAD_MUTEX_INITIALIZER};
    FOR_EACH (solver, options->solvers) {
        const plugin *p = &solver->plugin;
        APPEND(identity.solvers,
               p->argument ? format_string("%s:%08x", solver->name, p->hash) : solver->name);
        APPEND(result->solvers,
               (solver_result){.name = solver->name,
                               .is_optional = solver->is_implicit || solver->is_reference,
                               .compiler = p->compiler,
                               .flags = p->flags,
                               .layout_count = result->is_fuzz ? 0 : p->layouts.count});
        s.plugins |= p->argument ? get_solver_bit(s.solver_count) : 0;
        s.solvers[s.solver_count++] = make_solver_state(solver);
    }
    identity.seed = options->seed;
    identity.instruction_set = result->is_fuzz && options->min_level < options->max_level
                                   ? "all"
                                   : lift_isa_name(options->max_level);
    identity.timing_method = result->is_fuzz ? NULL : TIMING_METHOD;
    identity.version = BUILD_VERSION;
    result->identity = identity;
    result->context = describe_machine(options->max_level);
    result->shard = options->shard;
    return s;
}

solver_mask get_active_solvers(const session *s)
{
    return ALL_SOLVERS >> (MAX_SOLVERS - s->solver_count) & ~s->failed;
}

static void add_answers(case_group *group, const int32_t *answers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        group->histogram[answers[i] <= 0 ? answers[i] + 1
                                         : 33 - __builtin_clz((uint32_t)answers[i])]++;
        group->answer_sum += answers[i] > 0 ? (uint64_t)answers[i] : 0;
    }
    group->cases += count;
    group->reachable = group->cases - group->histogram[0];
}

/* `max_floors` is that of `cases`. */
static size_t count_cases_up_to(case_span cases, uint32_t max_floors, uint32_t limit)
{
    if (max_floors <= limit)
        return cases.count;
    size_t count = 0;
    FOR_EACH (c, cases)
        count += c->floors <= limit;
    return count;
}

void session_add_cases(session *s, case_span cases, const int32_t *expected, solver_mask solvers,
                       case_group *group)
{
    if (s->failed == ALL_SOLVERS) /* the reference has failed, so there are no answers */
        return;
    const uint64_t digest = span_digest(cases, expected);
    const uint32_t max_floors = get_max_floors(cases);
    uint32_t max_unproved = MAX_UNPROVED_FLOORS;
    run_result *result = s->result;
    pthread_mutex_lock(&s->lock);
    for (size_t i = 0; i < s->solver_count; i++) {
        const uint32_t limit = s->solvers[i].max_floors;
        if (!(solvers & ~s->failed & get_solver_bit(i)))
            continue;
        result->solvers.items[i].cases += count_cases_up_to(cases, max_floors, limit);
        result->solvers.items[i].call_count += result->is_fuzz;
        max_unproved = s->solvers[i].config->is_reference ? MAX(max_unproved, limit) : max_unproved;
    }
    result->digest += digest;
    result->cases += cases.count;
    result->certified += cases.count - count_cases_up_to(cases, max_floors, max_unproved);
    result->max_floors = MAX(result->max_floors, max_floors);
    if (group)
        add_answers(group, expected, cases.count);
    pthread_mutex_unlock(&s->lock);
}

bool session_add_failure(session *s, const failed_call *call, error *err)
{
    const bool is_reference = call->solver == &reference_solver;
    const size_t index = is_reference ? s->solver_count : (size_t)(call->solver - s->solvers);
    const solver_mask bits = is_reference ? ALL_SOLVERS : get_solver_bit(index);
    if ((atomic_fetch_or(&s->failed, bits) & bits) == bits)
        return true;
    pthread_mutex_lock(&s->lock);
    const double start_time = get_monotonic_time();
    run_result *result = s->result;
    if (is_reference)
        APPEND(result->solvers, (solver_result){.name = REFERENCE_NAME});
    result->mismatches += MAX(call->failure.wrong_count, 1);
    const char *variables = "";
    FOR_EACH (solver, s->options->solvers)
        variables = plugin_get_environment(&solver->plugin.spec, variables);
    finding *f = &result->solvers.items[index].finding;
    f->rerun = format_string("%s%s", variables, result->command);
    const bool ok = triage_failure(call, &s->options->triage, f, &result->notes, err);
    s->deadline = s->deadline + (get_monotonic_time() - start_time);
    pthread_mutex_unlock(&s->lock);
    return ok;
}

bool session_finish(session *s, bool is_complete, error *err)
{
    run_result *result = s->result;
    result->seconds = get_monotonic_time() - s->start_time;
    const char *unchecked = NULL;
    uint32_t max_accepted = 0;
    for (size_t i = 0; i < s->solver_count; i++) {
        const solver_state *solver = &s->solvers[i];
        if (solver->max_floors < result->max_floors &&
            !(solver->config->is_implicit && result->is_fuzz))
            APPEND(result->notes, format_string("%s was skipped above %s.", solver->config->name,
                                                format_quantity(solver->max_floors, "floor")));
        if (result->solvers.items[i].cases == 0 && !result->solvers.items[i].is_optional)
            unchecked = solver->config->name;
        max_accepted = MAX(max_accepted, solver->max_floors);
    }
    result->max_floors = MIN(result->max_floors, max_accepted);
    if (!is_complete || result->mismatches > 0)
        return is_complete;
    if (result->cases == 0)
        return FAIL(err, "nothing was checked%s",
                    result->shard.count > 1 ? ": this shard has no cases; use fewer shards" : "");
    return !unchecked ||
           FAIL(err, "%s was not checked: every case is larger than its max_floors", unchecked);
}
