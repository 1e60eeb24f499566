#include "bench/harness/timing/profile.h"

#include "bench/harness/supervisor/reference.h"
#include "bench/harness/timing/hot_lines.h"
#include "support/clock.h"
#include "support/files.h"
#include "support/machine.h"

enum {
    DEFAULT_FLOORS = 1 << 21, /* per size: far more branches than a predictor remembers */
    MIN_UNPREDICTABLE_FLOORS = 1 << 18,
    REQUEST_FLOORS = 1 << 20 /* long against the switch to the worker */
};

typedef struct profile_cases {
    const timing_options *options;
    uint64_t seed;
} profile_cases;

static uint64_t get_case_count(const timing_options *options, uint32_t floors)
{
    const uint64_t per_family =
        DEFAULT_FLOORS / options->families.count / ((uint64_t)floors + 4) + 1;
    return options->case_count ? options->case_count : per_family * options->families.count;
}

/* The families follow one another, so that a call has the cases of one, as in a timing. */
static void fill_cases(const case_source *source, batch *b)
{
    const profile_cases *cases = source->context;
    const timing_options *options = cases->options;
    const size_t family_count = options->families.count;
    FOR_EACH (input, options->inputs)
        batch_add_copies(b, input->cases);
    FOR_EACH (size, options->sizes)
        for (size_t f = 0; f < family_count; f++)
            for (uint64_t i = f; i < get_case_count(options, *size); i += family_count)
                batch_add(b, family_case(options->families.items[f], cases->seed, *size,
                                         i / family_count, b->next_jumps));
}

static bool load_cases(batch *b, const profile_cases *cases, error *err)
{
    double count = 0, floors = 0;
    FOR_EACH (input, cases->options->inputs) {
        count += (double)input->cases.count;
        floors += (double)count_floors(input->cases);
    }
    FOR_EACH (size, cases->options->sizes) {
        count += (double)get_case_count(cases->options, *size);
        floors += (double)get_case_count(cases->options, *size) * *size;
    }
    const double bytes = floors * sizeof(uint32_t) + count * 3 * sizeof(lift_case);
    return require_memory((size_t)fmin(bytes, 0x1p62), "holding all these cases", err) &&
           batch_load(b,
                      (case_source){.case_capacity = (size_t)count,
                                    .jump_capacity = (size_t)floors,
                                    .fill = fill_cases,
                                    .context = cases},
                      err);
}

static call_request make_next_request(const solver_state *solver, const batch *b, size_t first,
                                      uint64_t batch_size)
{
    call_request request = {
        .mode = CALL_SAMPLED,
        .first_case = first,
        .batch_size = batch_size ? batch_size : get_default_batch_size(b->cases[first].floors)};
    for (size_t floors = 0; first + request.case_count < b->control->case_count &&
                            (floors < REQUEST_FLOORS || request.case_count % request.batch_size);)
        floors += b->cases[first + request.case_count++].floors;
    request = make_request(solver, b, request);
    request.checks_input = false; /* hashing would show in the profile */
    request.timeout =
        solver->config->timeout > 0 ? request.timeout : INFINITY; /* Valgrind is slow */
    return request;
}

typedef struct profiled_solver {
    solver_state state;
    worker_process worker;
    offset_histogram samples;
    solver_profile *result;
} profiled_solver;

static void add_sample_offset(offset_histogram *histogram, uint32_t offset)
{
    FOR_EACH (entry, *histogram) {
        if (entry->offset == offset) {
            entry->count++;
            return;
        }
    }
    APPEND(*histogram, (offset_count){offset, 1});
}

static bool run_request(profiled_solver *solver, const batch *b, uint64_t batch_size, error *err)
{
    solver_profile *result = solver->result;
    const call_request request = make_next_request(
        &solver->state, b, result->answered_cases % b->control->case_count, batch_size);
    call_result calls;
    const double start_time = get_monotonic_time();
    if (!run_call(&solver->worker, &request, &calls, err))
        return false;
    result->seconds += get_monotonic_time() - start_time;
    calls.failure.case_index += request.first_case + calls.failure.call_start;
    result->failure = calls.failure.kind == FAILURE_NONE ? NULL : describe_failure(&calls.failure);
    result->answered_cases += request.case_count;
    for (uint32_t i = 0; i < MIN(b->control->samples.count, MAX_SAMPLES); i++)
        add_sample_offset(&solver->samples, b->control->samples.offsets[i]);
    return true;
}

/* Every solver gets the same cases. The loop ends with a whole pass, if it has begun a second. */
static bool run_loop(profiled_solver *solvers, size_t count, const batch *b,
                     const timing_options *options, profile_result *result, error *err)
{
    const case_span cases = batch_get_cases(b);
    for (size_t i = 0; i < count; i++)
        if (get_max_floors(cases) > solvers[i].state.max_floors)
            return FAIL(err, "%s takes at most %s", solvers[i].result->name,
                        format_quantity(solvers[i].state.max_floors, "floor"));
    const double deadline = get_monotonic_time() + options->seconds;
    const uint64_t *answered = &result->solvers.items->answered_cases;
    do {
        for (size_t i = 0; i < count; i++) {
            if (!run_request(&solvers[i], b, options->batch_size, err))
                return false;
            if (solvers[i].result->failure)
                return true;
        }
    } while (!should_stop(deadline) ||
             (*answered > cases.count && *answered % cases.count && !is_interrupted()));
    result->distinct_cases = cases.count;
    if (*answered < cases.count)
        APPEND(result->notes, "The time ran out before every case was solved; raise --time.");
    else if (count_floors(cases) < MIN_UNPREDICTABLE_FLOORS)
        APPEND(result->notes, "The branch predictor may learn so few cases; give it more.");
    return !is_interrupted() || FAIL(err, "interrupted");
}

/* The workers start first, so that another tool's profile has nothing of the generators. */
bool run_profile(solver_list configs, const timing_options *options, uint64_t seed,
                 profile_result *result, error *err)
{
    profiled_solver solvers[MAX_SOLVERS] = {};
    batch b = {};
    bool ok = batch_load(&b, (case_source){}, err);
    FOR_EACH (config, configs)
        APPEND(result->solvers, (solver_profile){.name = config->name});
    for (size_t i = 0; i < configs.count; i++) {
        solvers[i].state = make_solver_state(&configs.items[i]);
        solvers[i].result = &result->solvers.items[i];
        ok = ok &&
             worker_start(&solvers[i].worker, &configs.items[i].build, WORKER_PROFILED, &b, err);
        solvers[i].result->pid = solvers[i].worker.pid;
    }
    worker_process reference = {};
    call_result expected;
    ok = ok && load_cases(&b, &(profile_cases){options, seed}, err) &&
         compute_expected(&reference, &b, &expected, err);
    if (ok && expected.failure.kind != FAILURE_NONE)
        ok = FAIL(err, "the reference %s; `bench fuzz` finds the input",
                  describe_failure(&expected.failure));
    worker_stop(&reference);
    ok = ok && run_loop(solvers, configs.count, &b, options, result, err);
    for (size_t i = 0; i < configs.count; i++) {
        const solver_config *config = &configs.items[i];
        worker_stop(&solvers[i].worker);
        const char *object =
            config->plugin.argument ? config->build.library : path_resolve(get_own_executable());
        ok = ok && find_hot_lines(object, config->plugin.spec.tree, solvers[i].samples,
                                  solvers[i].result, err);
    }
    batch_free(&b);
    return ok;
}
