#include "bench/harness/fuzz/call_search.h"

#include "gen/search/guided_search.h"
#include "gen/search/large_calls.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_QUOTA = 256, /* of cases */
    /* It doubles with each job until the search takes as long as a job's other calls. That is
     * sooner for the built-in solvers, which all get each call, at every level. */
    PLUGIN_DOUBLINGS = 5,
    BUILTIN_DOUBLINGS = 1,
    JOBS_PER_DOUBLING = 12, /* from then on, since longer searches go deeper */
    GROWING_JOBS = 108,
    COST_PER_QUOTA_CASE = 48, /* bounds the cost of a job's calls */
    COST_CLASS_COUNT = 33,
    MAX_CHEAP_COST = 1 << 14,  /* a costlier call goes to the instrumented build one time in four */
    MAX_TRACED_COST = 1 << 19, /* for a built-in solver, which has several levels to test */
    MAX_AWAITED_COST = 1 << 24, /* a costlier call may take seconds */
    MIN_LARGE_HINT = 4097,      /* is seldom drawn as a size, and so gets a call of its own */
    HINT_FLOORS_PER_JOB = 1 << 17,
    MAX_CORPUS_STARTS = 8,
    MIN_WIDE_COST = 1 << 19,
    WIDE_SCALES = 5,  /* doublings of that cost, which the jobs take in turn */
    SPARSE_CALLS = 4, /* per job */
    MAX_HINTS = 256,
    SIGNAL_COUNT = 2 * MAX_SITES
};

typedef struct search_job {
    worker_pool *pool;
    const search_config *config;
    call_limits limits;
    uint64_t remaining_cases;
    uint64_t spent[COST_CLASS_COUNT];
    unsigned min_cost_class;
    uint32_t hints[MAX_HINTS];
    uint16_t first_signal[MAX_SOLVERS][MAX_SITES]; /* each site has two signals */
    uint32_t site_count[MAX_SOLVERS], signal_count;
    const fuzz_input *input;      /* the current call */
    uint32_t *signals, cheapness; /* of that call */
    bool has_error;
    error *err;
} search_job;

static bool is_sampled_for_tracing(const call_spec *spec)
{
    return spec->conditions >> 6 == 0;
}

static unsigned get_bit_width(uint64_t value)
{
    return 64 - (unsigned)__builtin_clzll(value | 1);
}

static unsigned get_cost_class(uint64_t cost)
{
    return get_bit_width(cost) / 2;
}

static uint64_t get_quota(const search_config *config, uint64_t job)
{
    return (uint64_t)FIRST_QUOTA << MIN(job,
                                        (config->is_plugin ? PLUGIN_DOUBLINGS : BUILTIN_DOUBLINGS) +
                                            MIN(job, GROWING_JOBS) / JOBS_PER_DOUBLING);
}

static uint64_t count_job_cases(const search_config *config, uint64_t job)
{
    return get_quota(config, job) + large_call_cases(job);
}

/* Past the growing jobs, the counts repeat with the large calls. */
static uint64_t count_cases_before(const search_config *config, uint64_t job)
{
    const uint64_t cycles = (job - MIN(job, GROWING_JOBS)) / large_call_kinds();
    uint64_t cases = 0;
    for (uint64_t i = 0; i < job - cycles * large_call_kinds(); i++)
        cases += count_job_cases(config, i);
    for (uint64_t i = 0; i < large_call_kinds(); i++)
        cases += cycles * count_job_cases(config, GROWING_JOBS + i);
    return cases;
}

uint64_t count_search_jobs(const search_config *config)
{
    const uint64_t cases = MIN(config->case_count, UINT64_MAX / 4);
    uint64_t low = 0, high = GROWING_JOBS + cases / get_quota(config, GROWING_JOBS) + 1;
    while (low < high) {
        const uint64_t middle = low + (high - low) / 2;
        if (count_cases_before(config, middle) < cases)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void register_site(search_job *job, size_t solver, traced_site site)
{
    job->first_signal[solver][job->site_count[solver]++] =
        (uint16_t)(job->signal_count % SIGNAL_COUNT);
    job->signal_count += 2;
    bool is_new_hint = site.constant > 2 && site.constant <= LIFT_MAX_FLOORS;
    FOR_EACH (hint, job->limits.hints)
        is_new_hint &= *hint != site.constant;
    if (is_new_hint && job->limits.hints.count < MAX_HINTS)
        job->hints[job->limits.hints.count++] = site.constant;
}

/* A site keeps the cheapest call that reaches it, and the call that gives it the highest value. */
static void read_trace(void *context, size_t solver, const solver_trace *trace)
{
    search_job *job = context;
    if (job->config->archive)
        archive_add_call(job->config->archive, job->input, trace);
    for (uint32_t i = 0; i < trace->count; i++) {
        if (i == job->site_count[solver])
            register_site(job, solver, trace->sites[i]);
        if (!job->signals || trace->sites[i].value == 0)
            continue;
        uint32_t *pair = job->signals + job->first_signal[solver][i];
        pair[0] = job->cheapness;
        pair[1] = 64 * get_bit_width(trace->sites[i].value) + job->cheapness;
    }
}

/* Returns whether the job continues. */
static bool check_input(search_job *job, const fuzz_input *input, bool is_traced)
{
    const search_config *config = job->config;
    const session *s = job->pool->session;
    const uint64_t cost = estimate_spec_cost(&input->spec);
    check_request check = make_spec_check(&input->spec);
    check.uses_one_level = cost > MAX_TRACED_COST;
    check.skipped_solvers = ~config->targets;
    check.skipped_variants = is_traced && cost <= config->max_instrumented_cost
                                 ? 1U << BUILD_COVERAGE
                                 : ~(1U << BUILD_OPTIMIZED);
    /* Abandoning a late call equals not starting it. An earlier one may hang, and is awaited. */
    check.deadline_scope = cost > MAX_AWAITED_COST && get_monotonic_time() > config->late_time
                               ? DEADLINE_ALL_RUNS
                               : DEADLINE_INSTRUMENTED_RUNS;
    check.on_trace = read_trace;
    check.context = job;
    job->input = input;
    job->cheapness = 64 - get_bit_width(cost);
    fuzz_input copy = *input;
    const solver_mask active = get_active_solvers(s) & config->targets;
    job->has_error =
        !check_cases(job->pool, &check, job->err) ||
        (active & job->pool->failed &&
         !corpus_store(config->corpus, FAILURE_OWNER, (input_list){&copy, 1}, NULL, job->err));
    job->remaining_cases -= count_spec_cases(&input->spec);
    return !job->has_error && job->remaining_cases > 0 && get_monotonic_time() < s->deadline &&
           get_active_solvers(s) & config->targets;
}

/* Skips a call that exceeds the job's limits. */
static bool check_large_call(search_job *job, call_spec spec, bool is_traced)
{
    return count_spec_cases(&spec) > job->remaining_cases ||
           count_spec_jumps(&spec) > job->config->max_jumps ||
           check_input(job, &(fuzz_input){spec}, is_traced);
}

static bool measure_spec(void *context, const void *input, size_t count, uint32_t *signals)
{
    search_job *job = context;
    const uint64_t cost = estimate_spec_cost(input);
    job->signals = memset(signals, 0, count * SIGNAL_COUNT * sizeof *signals);
    signals[0] = 1; /* so that a solver with no trace has something to mutate */
    job->spent[MAX(get_cost_class(cost), job->min_cost_class)] += cost;
    const bool is_cheap = cost <= MAX_CHEAP_COST || get_cost_class(cost) <= job->min_cost_class;
    const bool continues = check_input(job, input, is_cheap || is_sampled_for_tracing(input));
    job->signals = NULL;
    return continues;
}

/* Each cost class gets as much as the cheapest, so that no scale starves another. */
static bool is_within_budget(const search_job *job, const call_spec *spec)
{
    const uint64_t cost = estimate_spec_cost(spec);
    const unsigned class = get_cost_class(cost);
    return count_spec_cases(spec) - 1 < job->remaining_cases &&
           (class <= job->min_cost_class ||
            job->spent[class] + cost / 4 <= job->spent[job->min_cost_class]) &&
           count_spec_jumps(spec) <= job->config->max_jumps;
}

/* That poison has the values that break most encodings of "visited". */
static void favor_small_poison(call_spec *spec, uint32_t quarters, random_stream *random)
{
    if (random_below(random, 4) < quarters)
        spec->conditions |=
            get_guard_index((guard_config){.poison = POISON_RANDOM, .aliases_jumps = true});
}

static void mutate_spec(void *context, void *input, random_stream *random)
{
    const search_job *job = context;
    const fuzz_input parent = *(fuzz_input *)input;
    do
        call_spec_mutate(memcpy(input, &parent, sizeof parent), &job->limits, random);
    while (!is_within_budget(job, input));
    favor_small_poison(input, 1, random);
}

/* Buildings of about a size that the code compares with. A larger size has its turn in fewer jobs.
 */
static bool check_large_hint(search_job *job, uint64_t index, random_stream *random)
{
    uint32_t chosen = 0, candidate_count = 0;
    FOR_EACH (hint, job->limits.hints)
        if (*hint >= MIN_LARGE_HINT && *hint < job->config->max_floors &&
            *hint / 16 < job->limits.max_cost &&
            (index + *hint) % howmany(*hint, HINT_FLOORS_PER_JOB) == 0 &&
            random_one_in(random, ++candidate_count))
            chosen = *hint;
    for (uint32_t floors = chosen - 1; chosen && floors <= chosen + 1; floors++) {
        call_spec probe = {{{.count = 1,
                             .floors = floors,
                             .shape = SHAPE_ZIGZAG,
                             .mirrored = random_below(random, 2)}}};
        probe.conditions = random_below(random, UINT8_MAX + 1);
        if (!check_large_call(job, probe, floors > chosen))
            return false;
    }
    return true;
}

/* Large buildings, which the guided search can seldom afford: one with wide levels, and several
 * in which a search reaches few floors. */
static bool check_many_goals(search_job *job, uint64_t index, random_stream *random)
{
    call_limits limits = job->limits;
    for (uint64_t i = 0; i <= SPARSE_CALLS; i++) {
        limits.max_cost =
            MIN((uint32_t)MIN_WIDE_COST << (i == 0 ? index % WIDE_SCALES : WIDE_SCALES - 1),
                job->config->max_jumps);
        const call_spec spec = (i == 0 ? draw_wide_call : draw_sparse_call)(&limits, random);
        if (!check_large_call(job, spec, estimate_spec_cost(&spec) <= MAX_TRACED_COST))
            return false;
    }
    return true;
}

/* The large call also gives the first hints. */
static void run_search(search_job *job, uint64_t index, fuzz_input *starts)
{
    const search_config *config = job->config;
    const uint64_t seed = job->pool->session->options->seed;
    random_stream random = random_start(seed, "fuzz", index, 0),
                  large_random = random_start(seed, "large call", index, 0);
    const uint32_t floors =
        config->sizes.count
            ? config->sizes.items[random_below(&large_random, (uint32_t)config->sizes.count)]
            : 0;
    call_spec large = large_call(index, floors, config->max_floors, &large_random);
    favor_small_poison(&large, 3, &large_random);
    if (!check_large_call(job, large, large_call_is_quick(&large)) ||
        !check_many_goals(job, index, &large_random) ||
        (config->sizes.count == 0 && !check_large_hint(job, index, &random)))
        return;
    size_t start_count = 1;
    const input_list stored = config->corpus->inputs;
    for (size_t i = 0; i < MIN(stored.count, MAX_CORPUS_STARTS) && config->sizes.count == 0; i++) {
        starts[start_count] = stored.items[random_below(&random, (uint32_t)stored.count)];
        const call_spec *spec = &starts[start_count].spec;
        start_count += estimate_spec_cost(spec) <= job->limits.max_cost &&
                       count_spec_cases(spec) * (MAX_CORPUS_STARTS + 1) <= job->remaining_cases;
    }
    const search_space space = {.bytes = sizeof(fuzz_input),
                                .mutate = mutate_spec,
                                .context = job,
                                .starts = starts,
                                .start_count = start_count};
    const search_objective objective = {
        .signal_count = SIGNAL_COUNT, .inputs_at_once = 1, .measure = measure_spec, .context = job};
    free(search_inputs(space, objective, random_next(&random), UINT64_MAX, &(size_t){}));
}

bool run_search_job(worker_pool *pool, const void *context, uint64_t index, error *err)
{
    const search_config *config = context;
    uint32_t min_floors = config->sizes.count ? UINT32_MAX : 1;
    uint64_t max_cost = COST_PER_QUOTA_CASE * get_quota(config, index);
    FOR_EACH (size, config->sizes) {
        min_floors = MIN(min_floors, *size);
        max_cost = MAX(max_cost, (uint64_t)COST_PER_QUOTA_CASE * *size);
    }
    search_job *job = allocate(1, sizeof *job);
    job->pool = pool;
    job->config = config;
    job->limits = (call_limits){.max_floors = config->max_floors,
                                .kept_floors = MAX_KEPT_FLOORS,
                                .max_cost = (uint32_t)MIN(max_cost, config->max_jumps),
                                .sizes = config->sizes,
                                .hints = {job->hints}};
    job->remaining_cases =
        MIN(count_job_cases(config, index), config->case_count - count_cases_before(config, index));
    job->err = err;
    fuzz_input starts[1 + MAX_CORPUS_STARTS] = {};
    starts->spec.parts[0] = (call_part){.count = 1, .floors = min_floors, .seed = (uint32_t)index};
    job->min_cost_class = get_cost_class(estimate_spec_cost(&starts->spec));
    run_search(job, index, starts);
    const bool ok = !job->has_error;
    pool_free(pool);
    free(job);
    return ok;
}
