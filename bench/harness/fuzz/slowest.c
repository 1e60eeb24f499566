/* A branch predictor learns a repeated case, so a building is timed on a batch of queries. */
#include "bench/harness/fuzz/slowest.h"

#include "bench/harness/statistics/analysis.h"
#include "bench/harness/statistics/statistics.h"
#include "bench/harness/timing/slowest_case.h"
#include "bench/harness/timing/timing.h"
#include "gen/search/call_edits.h"
#include "gen/search/guided_search.h"
#include "support/clock.h"
#include "support/printable.h"

#include <stdlib.h>
#include <string.h>

enum {
    DECADE_COUNT = 6,         /* of the baseline's time per case, from 10 ns; each has a record */
    MAX_EDITED_FLOORS = 4096, /* in a larger building, no single floor matters */
    MIN_QUERY_COUNT = 4,
    SAVED_BATCHES = 32,
    MAX_SAVED_FLOORS = 1 << 22, /* per file, unless an interval needs more */
    UNIT_SLOWDOWN = 1000,       /* the signal of a solver that takes the baseline's time */
    CONFIRM_SECONDS = 1,
    GATE_SECONDS = 5
};

typedef struct slowest_search {
    worker_pool pool;
    const slowest_options *options;
    size_t solver, baseline;
    uint32_t query_count;
    call_limits limits;
    uint32_t records[DECADE_COUNT];
    double deadline;
    bool has_error;
    error *err;
} slowest_search;

/* The call is one building, with its own A and B and then others. */
static void mutate_building(void *context, void *input, random_stream *random)
{
    const slowest_search *search = context;
    call_spec *spec = input;
    call_spec_mutate(spec, &search->limits, random);
    *spec = (call_spec){{spec->parts[0]}};
    spec->parts->count = 1;
    spec->parts->query_count = search->query_count - 1;
    spec->parts->goal_count = spec->parts->variant_count = 0;
}

/* Returns whether the search continues. */
static bool time_spec(slowest_search *search, const call_spec *spec, uint32_t *slowdown,
                      size_t *decade)
{
    worker_pool *pool = &search->pool;
    const solver_mask both = get_solver_bit(search->solver) | get_solver_bit(search->baseline);
    slice_result result;
    if ((search->has_error = !run_single_call(pool, make_spec_source(spec), CALL_TIMED, both,
                                              &result, search->err)))
        return false;
    session_add_cases(pool->session, batch_get_cases(&pool->batch), pool->batch.control->expected,
                      result.solvers, NULL);
    const double baseline_time = fmax(result.results[search->baseline].time.wall, 1);
    *slowdown = (uint32_t)fmin(
        fmax(UNIT_SLOWDOWN * result.results[search->solver].time.wall / baseline_time, 1),
        UINT32_MAX);
    *decade =
        (size_t)fmin(fmax(log10(baseline_time / search->query_count) - 1, 0), DECADE_COUNT - 1);
    return result.solvers == both;
}

/* A new record is timed again, and the lower slowdown counts, so that noise sets none. */
static bool measure_slowdown(void *context, const void *spec, size_t count, uint32_t *signals)
{
    slowest_search *search = context;
    uint32_t first, second = UINT32_MAX;
    size_t decade, second_decade = DECADE_COUNT;
    if ((search->pool.load_count > 0 && get_monotonic_time() > search->deadline) ||
        !time_spec(search, spec, &first, &decade) ||
        (first >= search->records[decade] && !time_spec(search, spec, &second, &second_decade)))
        return false;
    memset(signals, 0, count * DECADE_COUNT * sizeof *signals);
    decade = MIN(decade, second_decade);
    signals[decade] = second == UINT32_MAX ? 0 : MIN(first, second);
    search->records[decade] = MAX(search->records[decade], signals[decade]);
    return true;
}

static bool save_and_time(slowest_search *search, call_spec *spec)
{
    session *s = search->pool.session;
    run_result *result = s->result;
    const uint32_t floors = search->options->floors;
    spec->parts->query_count =
        MAX(MIN(SAVED_BATCHES * search->query_count, MAX_SAVED_FLOORS / floors), MIN_SAMPLES) - 1;
    const size_t count = count_spec_cases(spec);
    lift_case *cases = allocate_permanent(count, sizeof *cases);
    call_spec_build(spec, cases, allocate_permanent(floors, sizeof(uint32_t)));
    named_input input = {.cases = {cases, count}};
    if (!save_slow_cases(input.cases, s->options->triage.output_directory, &input.name,
                         search->err))
        return false;
    const timing_options timing = {.inputs = {&input, 1},
                                   .seconds = result->is_gate ? GATE_SECONDS : CONFIRM_SECONDS,
                                   .has_later_rows = true};
    if (!find_group(result, input.name, floors) && !time_all_sizes(s, &timing, search->err))
        return false;
    const timing_row *row =
        find_row(find_group(result, input.name, floors), s->solvers[search->solver].config->name);
    if (row)
        APPEND(result->notes,
               format_string(
                   "%s: %s has %.3gx the speed of %s (%.3g to %.3g). Time it again: %s --input %s",
                   input.name, row->solver, row->speedup.value, result->baseline, row->speedup.low,
                   row->speedup.high, search->options->rerun, quote_for_shell(input.name)));
    return true;
}

/* The search starts from each shape. */
static bool search_solver(slowest_search *search)
{
    const uint32_t *floors = &search->options->floors;
    const uint64_t seed = search->pool.session->options->seed;
    search->limits = (call_limits){.max_floors = *floors,
                                   .kept_floors = MIN(*floors, MAX_EDITED_FLOORS),
                                   .max_cost = 1,
                                   .sizes = {floors, 1}};
    const size_t bytes = get_spec_bytes(&search->limits);
    char *starts = allocate(SHAPE_KEPT, bytes);
    for (uint32_t shape = 0; shape < SHAPE_KEPT; shape++)
        ((call_spec *)(void *)(starts + shape * bytes))->parts[0] =
            (call_part){.count = 1,
                        .floors = *floors,
                        .query_count = search->query_count - 1,
                        .shape = shape,
                        .low = 1,
                        .high = 3,
                        .seed = (uint32_t)seed};
    const search_space space = {.bytes = bytes,
                                .mutate = mutate_building,
                                .context = search,
                                .starts = starts,
                                .start_count = SHAPE_KEPT};
    const search_objective objective = {.signal_count = DECADE_COUNT,
                                        .inputs_at_once = 1,
                                        .measure = measure_slowdown,
                                        .context = search};
    size_t count;
    char *records = search_inputs(space, objective, seed, search->options->max_mutations, &count);
    pool_free(&search->pool);
    for (size_t i = 0; i < count && !search->has_error && !is_interrupted(); i++)
        search->has_error = !save_and_time(search, (void *)(records + i * bytes));
    free(records);
    free(starts);
    return !search->has_error;
}

bool run_slowest(const run_options *run, const slowest_options *options, run_result *result,
                 error *err)
{
    FOR_EACH (solver, run->solvers)
        if (solver->max_floors < options->floors)
            return FAIL(err, "%s takes at most %s; lower --n", solver->name,
                        format_quantity(solver->max_floors, "floor"));
    workload_identity identity = {.mode = "slowest",
                                  .case_count = options->max_mutations,
                                  .search_seconds = options->seconds};
    APPEND(identity.sizes, format_string("%u", options->floors));
    session s = session_start(run, identity, result);
    const size_t baseline = (size_t)(find_solver(result, result->baseline) - result->solvers.items);
    bool ok = true;
    for (size_t i = 0; i < s.solver_count && ok; i++) {
        slowest_search search = {
            .pool = {.session = &s},
            .options = options,
            .solver = i,
            .baseline = baseline,
            .query_count = (uint32_t)MAX(get_default_batch_size(options->floors), MIN_QUERY_COUNT),
            .deadline = get_monotonic_time() + options->seconds / (double)(s.solver_count - 1),
            .err = err};
        ok = i == baseline || search_solver(&search);
    }
    analyse_timings(result);
    return session_finish(&s, ok, err);
}
