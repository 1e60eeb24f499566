#include "bench/harness/session/worker_pool.h"

#include "bench/harness/supervisor/reference.h"
#include "support/machine.h"

enum { MIN_HISTORY_FLOORS = 1 << 19 };

bool pool_load(worker_pool *pool, case_source source, error *err)
{
    pool->source = source;
    pool->load_count++;
    return batch_load(&pool->batch, source, err);
}

/* Completes `call` with its cases. They are loaded again, since the solver may have changed them.
 */
static bool report_failure(worker_pool *pool, failed_call call, error *err)
{
    if (pool->before_triage)
        pool->before_triage(pool->context);
    if (!batch_load(&pool->batch, pool->source, err))
        return false;
    size_t first = call.request.first_case, count = call.request.case_count;
    const size_t batch_size = call.request.batch_size;
    /* The worker's indices are the batch's unless it skipped cases. */
    if (call.failure.call_end && get_max_floors(span_part(batch_get_cases(&pool->batch), first,
                                                          count)) <= call.solver->max_floors) {
        count = call.failure.call_end;
        if (batch_size && call.failure.call_start > 0) {
            case_list_clear(&pool->history);
            batch_copy_cases(&pool->batch, first, call.failure.call_start, batch_size,
                             &pool->history);
            first += call.failure.call_start;
            count -= call.failure.call_start;
        }
    }
    call.batch = &pool->batch;
    call.request.first_case = first;
    call.request.case_count = count;
    call.history = span_of(&pool->history);
    call.spec = pool->source.spec;
    /* A timing pins this thread, but a race may need every core to recur. */
    const cpu_set_t cores = set_thread_cores(&pool->batch.control->cores);
    const bool ok = session_add_failure(pool->session, &call, err);
    set_thread_cores(&cores);
    return ok;
}

bool pool_compute_expected(worker_pool *pool, call_request range, lift_work *work, error *err)
{
    if (pool->session->failed == ALL_SOLVERS)
        return true;
    range.counts_work = work != NULL;
    const call_request request = make_request(&reference_solver, &pool->batch, range);
    call_result result;
    if (!run_reference(&pool->reference, &reference_solver, &pool->batch, request, &result, err))
        return false;
    if (work)
        *work = result.work;
    return result.failure.kind == FAILURE_NONE ||
           report_failure(pool,
                          (failed_call){.solver = &reference_solver,
                                        .request = request,
                                        .failure = result.failure},
                          err);
}

bool pool_call(worker_pool *pool, size_t solver, build_variant variant, const call_request *request,
               call_result *result, error *err)
{
    const solver_state *state = &pool->session->solvers[solver];
    const plugin *p = &state->config->plugin;
    worker_process *worker = &pool->workers[solver][variant];
    *result = (call_result){};
    if (pool->session->failed & get_solver_bit(solver))
        return true;
    const solver_build build = variant != BUILD_OPTIMIZED ? state->builds[variant]
                               : p->argument              ? plugin_get_build(p, pool->layout)
                                                          : state->config->build;
    if (request->is_reference
            ? !run_reference(worker, state, &pool->batch, *request, result, err)
            : !worker_start(worker, &build,
                            variant != BUILD_OPTIMIZED ? WORKER_SILENT : WORKER_DEFAULT,
                            &pool->batch, err) ||
                  !run_call(worker, request, result, err))
        return false;
    if (result->failure.kind == FAILURE_NONE)
        return true;
    worker_stop(worker);
    pool->failed |= get_solver_bit(solver);
    const failed_call call = {.solver = request->is_reference ? &reference_solver : state,
                              .build = build,
                              .request = *request,
                              .failure = result->failure};
    return report_failure(pool, call, err) &&
           pool_compute_expected(pool, (call_request){}, NULL, err);
}

void pool_extend_history(worker_pool *pool)
{
    const case_span cases = batch_get_cases(&pool->batch);
    if (count_floors(cases) > MIN_HISTORY_FLOORS)
        return;
    if (pool->history.floors > 2 * (size_t)MIN_HISTORY_FLOORS) {
        case_list old = pool->history;
        size_t first = old.count;
        for (size_t floors = 0; floors < MIN_HISTORY_FLOORS;)
            floors += old.items[--first].floors;
        pool->history = (case_list){};
        case_list_add_all(&pool->history, span_part(span_of(&old), first, SIZE_MAX));
        case_list_free(&old);
    }
    batch_copy_cases(&pool->batch, 0, cases.count, 0, &pool->history);
}

void pool_stop_workers(worker_pool *pool)
{
    worker_stop(&pool->reference);
    for (size_t i = 0; i < MAX_SOLVERS; i++)
        for (size_t variant = 0; variant < BUILD_VARIANT_COUNT; variant++)
            worker_stop(&pool->workers[i][variant]);
}

void pool_free(worker_pool *pool)
{
    pool_stop_workers(pool);
    batch_free(&pool->batch);
    case_list_free(&pool->history);
}
