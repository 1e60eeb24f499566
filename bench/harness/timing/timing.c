#include "bench/harness/timing/timing.h"

#include "bench/harness/statistics/analysis.h"
#include "bench/harness/timing/slowest_case.h"
#include "support/clock.h"
#include "support/machine.h"

#include <stdlib.h>

enum { WORKER_BYTES = 4 << 20 };

/* One call in a fresh process. */
static bool measure_plugin_memory(worker_pool *pool, const row_timer *row, error *err)
{
    const session *s = pool->session;
    const slice_spec slice = {.row = row->plan, .first_batch = row->first_batch, .batch_count = 1};
    slice_result result;
    if (!s->plugins || row->batch_count == 0)
        return true;
    const bool ok = run_single_call(pool, make_slice_source(&slice), CALL_MEASURE_HEAP, s->plugins,
                                    &result, err);
    pool_stop_workers(pool);
    for (size_t i = 0; i < s->solver_count && ok; i++) {
        timing_row *timed = find_row(row->group, s->solvers[i].config->name);
        if (timed)
            timed->own_bytes = result.results[i].heap_bytes;
    }
    return ok;
}

static bool time_size(session *s, size_plan plan, const timing_options *options, case_list *slowest,
                      error *err)
{
    worker_pool pool = {.session = s};
    row_timer_list rows = {};
    bool ok = time_in_rounds(&pool, plan, options, &rows, err);
    FOR_EACH (row, rows) {
        ok = ok && measure_plugin_memory(&pool, row, err) &&
             (!options->saves_slowest || find_slowest_cases(&pool, row, slowest, err));
        free(row->expected.items);
        free(row->warmup_expected.items);
    }
    pool_free(&pool);
    return ok;
}

/* If a plugin's scratch_bytes fails here, its first call reports the same failure. */
static bool query_scratch_bytes(const solver_state *solver, uint32_t floors, size_t *bytes,
                                error *err)
{
    const call_request request = {.mode = CALL_SCRATCH_BYTES,
                                  .max_floors = MIN(floors, solver->max_floors),
                                  .level = solver->config->level,
                                  .timeout = get_call_timeout(solver, 0)};
    batch empty = {};
    worker_process worker = {};
    call_result result = {};
    const bool ok = batch_load(&empty, (case_source){}, err) &&
                    worker_start(&worker, &solver->config->build, WORKER_SILENT, &empty, err) &&
                    run_call(&worker, &request, &result, err);
    *bytes = result.scratch_bytes;
    worker_stop(&worker);
    batch_free(&empty);
    return ok;
}

static bool check_memory(const session *s, size_plan plan, error *err)
{
    const uint32_t floors = plan.items->floors;
    double case_bytes = 0, resident_bytes = 0, transient_bytes = 0;
    FOR_EACH (row, plan) {
        const uint64_t input_cases = MIN(row->batch_size, row->case_count);
        /* An input's warm-up cases are as large as its own. */
        const double cases =
                         (double)(row->family ? row->batch_size
                                              : input_cases + MIN(input_cases, FIRST_WARMUP_CASES)),
                     buildings = ceil((cases - 1) / (double)row->query_count) + 1;
        case_bytes =
            fmax(case_bytes, buildings * floors * sizeof(uint32_t) +
                                 (double)(s->solver_count + 2) * cases * 2 * sizeof(lift_case));
    }
    for (size_t i = 0; i <= s->solver_count; i++) {
        size_t bytes = lift_prove_bytes(floors);
        if (i < s->solver_count && !query_scratch_bytes(&s->solvers[i], floors, &bytes, err))
            return false;
        resident_bytes += WORKER_BYTES + (bytes > MAX_RESIDENT_SCRATCH ? 0 : (double)bytes);
        transient_bytes = fmax(transient_bytes, bytes > MAX_RESIDENT_SCRATCH ? (double)bytes : 0);
    }
    return require_memory((size_t)fmin(case_bytes + resident_bytes + transient_bytes, 0x1p62),
                          format_string("N = %s with these solvers", format_count(floors)), err);
}

bool time_all_sizes(session *s, const timing_options *options, error *err)
{
    const run_plan plan = plan_run(options, s->options->seed);
    case_list slowest[MAX_SOLVERS] = {};
    bool ok = true;
    FOR_EACH (size, plan)
        ok = ok && check_memory(s, *size, err);
    FOR_EACH (size, plan) {
        timing_options size_options = *options;
        size_options.has_later_rows |= size < &plan.items[plan.count - 1];
        ok = ok && time_size(s, *size, &size_options, slowest, err);
    }
    for (size_t i = 0; i < s->solver_count; i++) {
        if (ok && slowest[i].count > 0)
            ok = save_slow_cases(span_of(&slowest[i]), s->options->triage.output_directory,
                                 &s->result->solvers.items[i].slowest, err);
        case_list_free(&slowest[i]);
    }
    return ok;
}

bool run_timing(const run_options *run, const timing_options *options, run_result *result,
                error *err)
{
    constexpr double TICK_SECONDS = 0.02; /* the resolution of the kernel's counts */
    const double foreign_time = get_foreign_cpu_time();
    workload_identity identity = {
        .mode = "timing", .case_count = options->case_count, .batch_size = options->batch_size};
    FOR_EACH (input, options->inputs)
        identity.input_digest += span_digest(input->cases, NULL);
    FOR_EACH (size, options->sizes)
        APPEND(identity.sizes, format_string("%u", *size));
    FOR_EACH (f, options->families)
        APPEND(identity.families, (*f)->name);
    session s = session_start(run, identity, result);
    result->has_input = options->inputs.count > 0;
    const bool ok = time_all_sizes(&s, options, err);
    result->context.load = fmax(0, get_foreign_cpu_time() - foreign_time - TICK_SECONDS) /
                           (get_monotonic_time() - s.start_time);
    analyse_timings(result);
    return session_finish(&s, ok, err);
}
