#include "bench/harness/fuzz/fuzz.h"

#include "bench/harness/fuzz/campaign.h"
#include "bench/harness/fuzz/check.h"
#include "bench/harness/fuzz/jobs.h"
#include "bench/harness/fuzz/line_coverage.h"
#include "bench/harness/fuzz/traced_solvers.h"
#include "bench/harness/supervisor/instrument.h"
#include "gen/families/enumerate.h"
#include "support/machine.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    ENUMERATED_BATCH_SIZE = 4096,
    /* A file above both limits is test data, and gets one guard config. */
    MAX_REGUARDED_CASES = 10'000,
    MAX_REGUARDED_FLOORS = 1 << 19
};
static constexpr double MAX_EXHAUSTIVE_CASES = 1e10; /* per shard: some hours of one core */

/* The files come first, and then the calls. */
static bool run_replay_job(worker_pool *pool, const void *context, uint64_t index, error *err)
{
    const fuzz_options *options = context;
    const size_t file_count = options->replays.count;
    if (index >= file_count) {
        const check_request check = make_spec_check(&options->calls.items[index - file_count].spec);
        pool_stop_workers(pool);
        return require_memory(check.source.jump_capacity * BYTES_PER_FLOOR, "that call", err) &&
               check_cases(pool, &check, err);
    }
    const case_span cases = options->replays.items[index];
    const bool is_sequence = count_separators(cases) > 0;
    const check_request check = {.source = make_span_source(cases),
                                 .mode = CALL_GUARDED,
                                 .tries_all_guards = is_sequence ||
                                                     cases.count <= MAX_REGUARDED_CASES ||
                                                     count_floors(cases) <= MAX_REGUARDED_FLOORS,
                                 .is_sequence = is_sequence};
    return check_cases(pool, &check, err);
}

/* Cases that differ only in A and B share their jumps. */
static void fill_enumerated(const case_source *source, batch *b)
{
    uint32_t k[MOST_ENUMERATED_FLOORS];
    mutable_case next = enumerate_case(*(const uint64_t *)source->context, k), copy = {};
    for (bool has_new_jumps = true; b->control->case_count < source->case_capacity;
         has_new_jumps = enumerate_next(&next)) {
        const lift_case view = case_view(&next);
        copy = has_new_jumps ? case_copy(&view, b->next_jumps) : copy;
        copy.from = next.from;
        copy.to = next.to;
        batch_add(b, copy);
    }
}

static bool run_enumeration_job(worker_pool *pool, const void *context, uint64_t index, error *err)
{
    const fuzz_options *options = context;
    const uint64_t first = index * ENUMERATED_BATCH_SIZE,
                   count = MIN(ENUMERATED_BATCH_SIZE,
                               enumerate_count(options->exhaustive_floors) - first);
    const check_request check = {.source = {.case_capacity = count,
                                            .jump_capacity = count * MOST_ENUMERATED_FLOORS,
                                            .fill = fill_enumerated,
                                            .context = &first}};
    return check_cases(pool, &check, err);
}

static bool check_exhaustive_size(uint32_t floors, shard part, error *err)
{
    if (floors > MOST_ENUMERATED_FLOORS)
        return FAIL(err, "--exhaustive %u has about %.1e cases, which no cluster could finish",
                    floors, pow(floors + 1.0, floors) * floors * floors);
    const uint64_t total = enumerate_count(floors);
    return part.count > 1 || (double)total <= MAX_EXHAUSTIVE_CASES ||
           FAIL(err,
                "--exhaustive %u has %" PRIu64
                " cases, too many for one machine; split it with --shard I/%.0f",
                floors, total, ceil((double)total / MAX_EXHAUSTIVE_CASES));
}

/* The built-in solvers' instrumented build is a separate shared object, so that the library itself
 * has no tracing. */
static bool instrument_builtins(session *s, error *err)
{
    if (TRACED_LEVEL < s->options->min_level || TRACED_LEVEL > s->options->max_level)
        return true;
    const int file = memfd_create("traced", MFD_CLOEXEC);
    if (file < 0 ||
        write(file, traced_solvers_image, traced_solvers_size) != (ssize_t)traced_solvers_size)
        return FAIL_ERRNO(err, "write", "the traced solvers");
    const char *library = format_string("/proc/%d/fd/%d", getpid(), file);
    for (solver_state *solver = s->solvers; solver < s->solvers + s->solver_count; solver++)
        if (!solver->config->plugin.argument && !solver->config->is_reference)
            solver->builds[BUILD_INSTRUMENTED] =
                (solver_build){.solver = solver->config->base_name,
                               .library = library,
                               .display_name = solver->config->name,
                               .variant = BUILD_INSTRUMENTED};
    return true;
}

static bool instrument_plugins(session *s, error *err)
{
    /* Idle OpenMP threads would spin on the cores that the other workers need. */
    setenv("OMP_WAIT_POLICY", "passive", false);
    for (solver_state *solver = s->solvers; solver < s->solvers + s->solver_count; solver++)
        if (plugin_has_source(&solver->config->plugin.spec) &&
            !instrument_plugin(solver, &s->result->notes, err))
            return false;
    return true;
}

static void add_line_coverage(session *s)
{
    for (size_t i = 0; i < s->solver_count; i++) {
        solver_result *solver = &s->result->solvers.items[i];
        if (!plugin_has_source(&s->solvers[i].config->plugin.spec) || s->failed & get_solver_bit(i))
            continue;
        error cause = {"--time was too short to replay its calls"};
        solver->is_traced = !s->solvers[i].has_partial_coverage &&
                            list_unreached_lines(&s->solvers[i], &solver->unreached, &cause);
        if (!solver->is_traced)
            APPEND(s->result->notes, format_string("Which lines of %s never ran is not known: %s.",
                                                   solver->name, cause.message));
    }
}

static const char *describe_coverage(const session *s, const fuzz_options *options,
                                     size_t stored_count)
{
    string_list parts = {}, levels = {}, sanitized = {};
    bool has_levels = false;
    for (size_t i = 0; i < s->solver_count; i++) {
        const solver_config *config = s->solvers[i].config;
        const char *checks =
            describe_sanitizers(&s->solvers[i], s->race_checked & get_solver_bit(i));
        has_levels |= config->has_levels;
        if (config->plugin.argument)
            APPEND(sanitized, checks ? format_string("%s also with %s", config->name, checks)
                                     : format_string("%s without sanitizers", config->name));
    }
    for (unsigned level = options->exhaustive_floors ? s->options->max_level
                                                     : s->options->min_level;
         level <= s->options->max_level; level++)
        APPEND(levels, lift_isa_name(level));
    if (options->replays.count > 0)
        APPEND(parts,
               format_string("%s replayed", format_quantity(options->replays.count, "file")));
    if (options->calls.count > 0)
        APPEND(parts, format_string("%s replayed", format_quantity(options->calls.count, "call")));
    if (options->exhaustive_floors)
        APPEND(parts, format_string("every case of up to %s",
                                    format_quantity(options->exhaustive_floors, "floor")));
    if (options->corpus)
        APPEND(parts,
               format_string("%s of the corpus replayed", format_quantity(stored_count, "call")));
    if (!options->exhaustive_floors && options->case_count > 0)
        APPEND(parts,
               "calls of many lengths, sizes and shapes, with guard pages and poisoned scratch");
    if (has_levels)
        APPEND(parts, format_string("with %s", join_strings(levels, ", ")));
    append_strings(&parts, sanitized);
    return join_strings(parts, "; ");
}

bool run_fuzz(const run_options *run, const fuzz_options *options, run_result *result, error *err)
{
    if (!check_exhaustive_size(options->exhaustive_floors, run->shard, err))
        return false;
    workload_identity identity = {.mode = "fuzz",
                                  .case_count = options->case_count,
                                  .exhaustive_floors = options->exhaustive_floors,
                                  .search_seconds = options->seconds};
    FOR_EACH (file, options->replays)
        FOR_EACH (c, *file)
            identity.input_digest += case_hash(c);
    FOR_EACH (call, options->calls)
        identity.input_digest += XXH3_64bits(call, sizeof *call);
    FOR_EACH (size, options->sizes)
        APPEND(identity.sizes, format_string("%u", *size));
    result->is_fuzz = true;
    session s = session_start(run, identity, result);
    corpus stored;
    if (!corpus_load(options->corpus, &stored, &result->notes, err) || !instrument_plugins(&s, err))
        return false;
    job_list jobs = {.run = run_replay_job,
                     .context = options,
                     .count = options->replays.count + options->calls.count,
                     .targets = s.plugins ? s.plugins : ALL_SOLVERS,
                     .thread_count = run->thread_count,
                     .stage = "replaying"};
    bool ok = run_jobs(&s, jobs, &(uint64_t){}, err);
    if (options->exhaustive_floors) {
        jobs.run = run_enumeration_job;
        jobs.count = howmany(enumerate_count(options->exhaustive_floors), ENUMERATED_BATCH_SIZE);
        jobs.stage = "enumerating";
        ok = ok && run_jobs(&s, jobs, &(uint64_t){}, err);
    } else if (options->case_count > 0 || options->corpus) {
        ok = ok && instrument_builtins(&s, err) && run_campaigns(&s, options, &stored, err);
    }
    result->coverage = describe_coverage(&s, options, stored.inputs.count);
    if (ok)
        add_line_coverage(&s);
    return session_finish(&s, ok, err);
}
