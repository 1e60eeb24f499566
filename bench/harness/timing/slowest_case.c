#include "bench/harness/timing/slowest_case.h"

#include "gen/text/writer.h"
#include "support/files.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Each case is timed in two processes, and the lower time counts, so that noise selects none. */
static bool time_each_case(worker_pool *pool, const row_plan *row, size_t solver, case_span cases,
                           double *times, error *err)
{
    const slice_spec warmup = {.row = row, .warmup_count = 1};
    slice_result result;
    for (int round = 0; round < 2; round++) {
        if (!run_single_call(pool, make_slice_source(&warmup), CALL_TIMED, get_solver_bit(solver),
                             &result, err))
            return false;
        for (size_t i = 0; i < cases.count; i++) {
            if (!run_single_call(pool, make_span_source(span_part(cases, i, 1)), CALL_TIMED,
                                 get_solver_bit(solver), &result, err))
                return false;
            times[i] = fmin(round ? times[i] : INFINITY, result.results[solver].time.wall);
        }
        pool_stop_workers(pool);
    }
    return true;
}

bool find_slowest_cases(worker_pool *pool, const row_timer *row, case_list *slowest, error *err)
{
    bool ok = true;
    for (size_t solver = 0; solver < pool->session->solver_count && ok; solver++) {
        const slice_spec slice = {
            .row = row->plan, .first_batch = row->solvers[solver].slowest_batch, .batch_count = 1};
        if (!find_row(row->group, pool->session->solvers[solver].config->name))
            continue;
        if (!pool_load(pool, make_slice_source(&slice), err))
            return false;
        case_list cases = {};
        case_list_add_all(&cases, batch_get_cases(&pool->batch));
        double *times = allocate(cases.count, sizeof *times);
        ok = time_each_case(pool, row->plan, solver, span_of(&cases), times, err);
        solver_result *result = &pool->session->result->solvers.items[solver];
        for (size_t i = 0; i < cases.count && ok; i++) {
            if (times[i] > result->slowest_time) {
                result->slowest_time = times[i];
                case_list_clear(&slowest[solver]);
                case_list_add(&slowest[solver], cases.items[i]);
            }
        }
        free(times);
        case_list_free(&cases);
    }
    return ok;
}

bool save_slow_cases(case_span cases, const char *directory, const char **path, error *err)
{
    atomic_file file;
    *path = path_join(directory, format_string("slow-%016" PRIx64 ".in", span_digest(cases, NULL)));
    if (!directory_create(directory, err) || !atomic_file_open(&file, *path, err))
        return false;
    write_input(file.stream, cases, DIALECT_HDU);
    return atomic_file_commit(&file, err);
}
