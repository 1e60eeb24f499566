#include "bench/harness/fuzz/check.h"

/* A spec's `conditions` are random bits. The low ones are the index of its guards, the rest select
 * the level, and the top two decide whether a costly call is traced. */
check_request make_spec_check(const call_spec *spec)
{
    return (check_request){.source = make_spec_source(spec),
                           .mode = CALL_GUARDED,
                           .guards = get_guard_config(spec->conditions),
                           .level_choice = spec->conditions / GUARD_CONFIG_COUNT};
}

static bool check_build(worker_pool *pool, const check_request *check, size_t solver,
                        build_variant variant, unsigned level, call_result *result, error *err)
{
    session *s = pool->session;
    call_request request =
        make_request(&s->solvers[solver], &pool->batch, (call_request){.mode = check->mode});
    request.level = level;
    if (check->deadline_scope >=
        (variant == BUILD_OPTIMIZED ? DEADLINE_ALL_RUNS : DEADLINE_INSTRUMENTED_RUNS))
        request.deadline = s->deadline;
    for (unsigned i = 0; i < (check->tries_all_guards ? GUARD_CONFIG_COUNT : 1); i++) {
        if (check->tries_all_guards && s->plugins & get_solver_bit(solver) &&
            (i == 0 || check->is_sequence))
            worker_stop(&pool->workers[solver][variant]);
        request.guards = get_guard_config(get_guard_index(check->guards) + i);
        if (!pool_call(pool, solver, variant, &request, result, err))
            return false;
        if (result->is_abandoned || s->failed & get_solver_bit(solver))
            break;
        if (variant == BUILD_INSTRUMENTED && check->on_trace)
            check->on_trace(check->context, solver, &pool->batch.control->trace);
        s->race_checked |= variant == BUILD_RACES ? get_solver_bit(solver) : 0;
    }
    return true;
}

static bool check_solver(worker_pool *pool, const check_request *check, size_t solver,
                         bool *is_abandoned, error *err)
{
    const solver_state *state = &pool->session->solvers[solver];
    const solver_config *config = state->config;
    const unsigned level_count = check->mode == CALL_GUARDED && config->has_levels
                                     ? config->level - config->min_level + 1
                                     : 1;
    call_result optimized = {}, result;
    for (unsigned i = 0; i < level_count && !(check->skipped_variants & 1U << BUILD_OPTIMIZED); i++)
        if ((!check->uses_one_level || i == check->level_choice % level_count) &&
            !check_build(pool, check, solver, BUILD_OPTIMIZED, config->level - i, &optimized, err))
            return false;
    *is_abandoned |= optimized.is_abandoned;
    for (build_variant variant = BUILD_INSTRUMENTED; variant < BUILD_VARIANT_COUNT; variant++)
        if (state->builds[variant].solver && !(check->skipped_variants & 1U << variant) &&
            (!check->uses_one_level || config->plugin.argument) &&
            (variant != BUILD_RACES || optimized.has_threads || check->tries_all_guards) &&
            !check_build(pool, check, solver, variant,
                         config->has_levels ? TRACED_LEVEL : config->level, &result, err))
            return false;
    return true;
}

bool check_cases(worker_pool *pool, const check_request *check, error *err)
{
    session *s = pool->session;
    if (!pool_load(pool, check->source, err) ||
        !pool_compute_expected(pool, (call_request){}, NULL, err))
        return false;
    const case_span cases = batch_get_cases(&pool->batch);
    uint32_t min_floors = UINT32_MAX;
    FOR_EACH (c, cases)
        min_floors = MIN(min_floors, c->floors);
    bool is_abandoned = false;
    for (size_t i = 0; i < s->solver_count; i++)
        if (!(check->skipped_solvers & get_solver_bit(i)) &&
            min_floors <= s->solvers[i].max_floors &&
            !check_solver(pool, check, i, &is_abandoned, err))
            return false;
    if (check->mode == CALL_GUARDED)
        pool_extend_history(pool);
    if (!check->is_unreported && (!is_abandoned || s->failed & ~check->skipped_solvers))
        session_add_cases(s, cases, pool->batch.control->expected, ~check->skipped_solvers, NULL);
    return true;
}
