#include "bench/harness/timing/slice.h"

#include "gen/model/random.h"

#include <unistd.h>

/* A solver gains from what the previous one leaves in the caches. So each order is followed by its
 * reverse, and the orders differ from run to run. */
static void choose_order(uint64_t slice_index, uint32_t *order, uint32_t count)
{
    uint32_t forward[MAX_SOLVERS];
    random_stream random = random_start((uint64_t)getpid(), "order", slice_index / 2, 0);
    random_order(&random, forward, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = forward[slice_index % 2 ? count - 1 - i : i];
}

/* Time off the core is another process's only if the solver has no other thread or child, and did
 * not block. It is subtracted for all solvers or for none, so that load favours none. */
static void subtract_preemption(slice_result *result, size_t solver_count)
{
    for (size_t i = 0; i < solver_count; i++)
        if (result->results[i].is_parallel || result->results[i].has_blocked)
            return;
    for (size_t i = 0; i < solver_count; i++)
        result->results[i].time.wall -= result->results[i].time.off_cpu;
}

bool run_slice(worker_pool *pool, const slice_request *request, slice_result *result, error *err)
{
    const session *s = pool->session;
    const size_t warmup_count = request->calls.warmup_count;
    const case_span timed = span_part(batch_get_cases(&pool->batch), warmup_count, SIZE_MAX);
    uint32_t min_floors = UINT32_MAX, order[MAX_SOLVERS + 1];
    FOR_EACH (c, timed)
        min_floors = MIN(min_floors, c->floors);
    const uint32_t max_floors = get_max_floors(batch_get_cases(&pool->batch)),
                   count = (uint32_t)s->solver_count;
    *result = (slice_result){};
    /* Where Bellman-Ford is timed on every case, it goes first and supplies the expected answers.
     */
    order[0] = MAX_SOLVERS;
    for (uint32_t i = 0; i < count; i++) {
        if (!(request->solvers & ~s->failed & get_solver_bit(i)) ||
            min_floors > s->solvers[i].max_floors)
            continue;
        result->solvers |= get_solver_bit(i);
        if (!request->has_expected && s->solvers[i].config->is_reference &&
            max_floors <= s->solvers[i].max_floors)
            order[0] = i;
    }
    if (!request->has_expected && order[0] == MAX_SOLVERS &&
        !pool_compute_expected(
            pool, (call_request){.first_case = warmup_count, .case_count = timed.count},
            request->calls.counts_work ? &result->work : NULL, err))
        return false;
    choose_order(pool->load_count, order + 1, count);
    for (uint32_t i = order[0] == MAX_SOLVERS; i <= count; i++) {
        if (!(result->solvers & get_solver_bit(order[i])) || (i > 0 && order[i] == order[0]))
            continue;
        call_request calls = make_request(&s->solvers[order[i]], &pool->batch, request->calls);
        calls.is_reference = i == 0;
        if (!pool_call(pool, order[i], BUILD_OPTIMIZED, &calls, &result->results[order[i]], err))
            return false;
        result->work = i == 0 ? result->results[order[i]].work : result->work;
    }
    result->solvers &= ~s->failed;
    subtract_preemption(result, count);
    return true;
}

bool run_single_call(worker_pool *pool, case_source source, call_mode mode, solver_mask solvers,
                     slice_result *result, error *err)
{
    const slice_request request = {.calls = {.mode = mode}, .solvers = solvers};
    return pool_load(pool, source, err) && run_slice(pool, &request, result, err);
}
