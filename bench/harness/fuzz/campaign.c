#include "bench/harness/fuzz/campaign.h"

#include "bench/harness/fuzz/calibrate.h"
#include "bench/harness/fuzz/call_search.h"
#include "bench/harness/fuzz/jobs.h"
#include "gen/search/large_calls.h"
#include "support/clock.h"
#include "support/machine.h"

#include <inttypes.h>

enum {
    MIN_CALL_FLOORS = 8192, /* that even a slow plugin gets in one call */
    MAX_REPLAYED_COST = 1 << 30,
    MIN_COVERAGE_SECONDS = 2
};

/* Builds, calibration and the corpus count as part of --time, but leave the search this fraction.
 */
static constexpr double MIN_SEARCH_FRACTION = 0.5;
static constexpr double LATE_FRACTION = 0.25;
static constexpr double MAX_COVERAGE_FRACTION = 0.25; /* in addition */

typedef struct campaign {
    session *session;
    const fuzz_options *options;
    solver_state *plugin; /* NULL for the built-in solvers */
    search_config search;
    bool *is_traced; /* by corpus entry */
    input_list kept;
    _Atomic size_t covered_count; /* of those */
} campaign;

typedef struct corpus_replay {
    const campaign *campaign;
    size_t index;
} corpus_replay;

static void archive_entry(void *context, size_t, const solver_trace *trace)
{
    const corpus_replay *replay = context;
    const search_config *search = &replay->campaign->search;
    replay->campaign->is_traced[replay->index] = true;
    archive_add_call(search->archive, &search->corpus->inputs.items[replay->index], trace);
}

/* An entry that is too large for this solver is skipped, and stays. */
static bool replay_entry(worker_pool *pool, const void *context, uint64_t index, error *err)
{
    const campaign *c = context;
    const call_spec *spec = &c->search.corpus->inputs.items[index].spec;
    check_request check = make_spec_check(spec);
    check.skipped_solvers = ~c->search.targets;
    check.skipped_variants = 1U << BUILD_COVERAGE;
    check.on_trace = archive_entry;
    check.context = &(corpus_replay){c, index};
    return check.source.jump_capacity > c->search.max_jumps ||
           estimate_spec_cost(spec) > MAX_REPLAYED_COST || check_cases(pool, &check, err);
}

static bool replay_for_coverage(worker_pool *pool, const void *context, uint64_t index, error *err)
{
    campaign *c = *(campaign *const *)context;
    check_request check = make_spec_check(&c->kept.items[index].spec);
    check.skipped_solvers = ~c->search.targets;
    check.skipped_variants = ~(1U << BUILD_COVERAGE);
    check.is_unreported = true;
    check.deadline_scope = DEADLINE_INSTRUMENTED_RUNS;
    const bool ok = check_cases(pool, &check, err);
    c->covered_count += get_monotonic_time() < c->session->deadline;
    return ok;
}

static uint32_t get_requested_floors(const fuzz_options *options)
{
    uint32_t floors = 0;
    FOR_EACH (size, options->sizes)
        floors = MAX(floors, *size);
    return floors;
}

/* Fewer threads run if their calls would not fit side by side. */
static bool set_limits(campaign *c, unsigned *thread_count, error *err)
{
    session *s = c->session;
    const uint32_t requested_floors = get_requested_floors(c->options);
    bool is_slow = false;
    if (c->plugin &&
        !calibrate_plugin(s, (size_t)(c->plugin - s->solvers), requested_floors, &is_slow, err))
        return false;
    uint32_t max_floors = 0;
    for (size_t i = 0; i < s->solver_count; i++)
        if (c->search.targets & get_solver_bit(i))
            max_floors = MAX(max_floors, s->solvers[i].max_floors);
    const size_t capacity = MAX(get_available_memory() / BYTES_PER_FLOOR, 1);
    const uint32_t max_jumps =
        is_slow ? MIN(LARGEST_CALLED, MAX(max_floors, MIN_CALL_FLOORS)) : LARGEST_CALLED;
    c->search.max_jumps = MAX(requested_floors, (uint32_t)MIN(capacity, max_jumps));
    c->search.max_floors = MIN(max_floors, c->search.max_jumps);
    c->search.max_instrumented_cost = max_jumps < LARGEST_CALLED ? max_jumps / 2 : UINT64_MAX;
    *thread_count = (unsigned)MIN(s->options->thread_count, MAX(capacity / c->search.max_jumps, 1));
    return require_memory((size_t)requested_floors * BYTES_PER_FLOOR,
                          format_string("fuzzing at N = %s", format_count(requested_floors)), err);
}

/* Each job starts with one call of the fixed list, so the jobs show how far the search got. */
static void note_short_search(const campaign *c, uint64_t job_count, uint64_t started_count)
{
    session *s = c->session;
    const uint64_t shard_count = s->options->shard.count,
                   expected = MIN(job_count, large_call_kinds()) / shard_count;
    if (4 * started_count >= 3 * expected || !(get_active_solvers(s) & c->search.targets))
        return;
    const solver_result *solver = &s->result->solvers.items[__builtin_ctzll(c->search.targets)];
    APPEND(s->result->notes,
           format_string("%s got fewer calls than usual: %s in all, and %" PRIu64 " of the %" PRIu64
                         " large ones; raise --time.",
                         c->plugin ? solver->name : "Each built-in solver",
                         format_count(solver->call_count), started_count, expected));
}

static bool run_campaign(campaign *c, double seconds, error *err)
{
    session *s = c->session;
    search_config *search = &c->search;
    const double start_time = get_monotonic_time();
    job_list jobs = {.run = replay_entry,
                     .context = c,
                     .count = search->corpus->inputs.count,
                     .targets = search->targets,
                     .is_unsharded = true,
                     .stage = "replaying"};
    uint64_t started_count = 0;
    s->deadline = INFINITY;
    search->archive = c->plugin || search->corpus->directory ? archive_create() : NULL;
    c->is_traced = allocate_permanent(jobs.count, sizeof *c->is_traced);
    bool ok = set_limits(c, &jobs.thread_count, err) && run_jobs(s, jobs, &started_count, err);

    s->deadline = fmax(start_time + seconds, get_monotonic_time() + MIN_SEARCH_FRACTION * seconds);
    search->late_time = isinf(seconds) ? INFINITY : s->deadline - LATE_FRACTION * seconds;
    job_list search_jobs = jobs;
    search_jobs.run = run_search_job;
    search_jobs.context = search;
    search_jobs.count = count_search_jobs(search);
    search_jobs.is_unsharded = false;
    search_jobs.stage = "fuzzing";
    ok = ok && run_jobs(s, search_jobs, &started_count, err);
    if (ok)
        note_short_search(c, search_jobs.count, started_count);

    c->kept = search->archive ? archive_finish(search->archive) : (input_list){};
    if (c->plugin && c->plugin->builds[BUILD_COVERAGE].solver) {
        s->deadline =
            get_monotonic_time() + fmax(MAX_COVERAGE_FRACTION * seconds, MIN_COVERAGE_SECONDS);
        jobs.run = replay_for_coverage;
        jobs.context = &c;
        jobs.count = c->kept.count;
        ok = ok && run_jobs(s, jobs, &started_count, err);
        c->plugin->has_partial_coverage = c->covered_count < c->kept.count;
    }
    /* An interrupted or failed run may not have traced what an entry adds. */
    error cause;
    return corpus_store(search->corpus, c->plugin ? c->plugin->config->name : "built-in", c->kept,
                        ok && !(s->failed & search->targets) ? c->is_traced : NULL,
                        ok ? err : &cause) &&
           ok;
}

/* The built-in solvers go last, and only if a plugin has passed or there is none. */
bool run_campaigns(session *s, const fuzz_options *options, const corpus *stored, error *err)
{
    const solver_mask builtins = get_active_solvers(s) & ~s->plugins;
    double seconds = fmax(options->seconds - (get_monotonic_time() - s->start_time),
                          MIN_SEARCH_FRACTION * options->seconds);
    bool ok = true;
    for (size_t i = 0; i <= s->solver_count && ok; i++) {
        const bool is_plugin = i < s->solver_count;
        const solver_mask plugins = get_active_solvers(s) & s->plugins,
                          targets = is_plugin ? plugins & get_solver_bit(i) : builtins;
        if (!targets || (s->plugins && !plugins))
            continue;
        const int campaigns_left =
            (is_plugin ? __builtin_popcountll(plugins >> i) : 0) + !!builtins;
        const double start_time = get_monotonic_time(), share = seconds / campaigns_left;
        campaign c = {.session = s,
                      .options = options,
                      .plugin = is_plugin ? &s->solvers[i] : NULL,
                      .search = {.case_count = options->case_count,
                                 .sizes = options->sizes,
                                 .targets = targets,
                                 .is_plugin = is_plugin,
                                 .corpus = stored}};
        ok = run_campaign(&c, share, err);
        seconds -= isinf(seconds) ? 0 : fmin(get_monotonic_time() - start_time, share);
    }
    return ok;
}
