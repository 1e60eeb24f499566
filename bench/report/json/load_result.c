#include "bench/report/json/load_result.h"

#include "bench/report/schema.h"
#include "bench/result/workload.h"
#include "gen/text/reader.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void restore_shown_building(finding *failure)
{
    const char *text = failure->counterexample;
    const int descriptor = text ? memfd_create("counterexample", MFD_CLOEXEC) : -1;
    if (descriptor < 0)
        return;
    case_list cases = {};
    size_t skipped_count;
    const lift_case *shown;
    if (dprintf(descriptor, "%s", text) > 0 &&
        read_case_file(format_string("/proc/self/fd/%d", descriptor), (listener){}, true, &cases,
                       &skipped_count, &(error){}) &&
        skipped_count == 0 && (shown = find_case(span_of(&cases), failure->shown_case - 1)) &&
        set_shown_building(failure, shown) && failure->route) {
        const string_list floors = split_string(failure->route, " ->updown"); /* "1 -up-> 4" */
        FOR_EACH (floor, floors)
            APPEND(failure->route_floors, (uint32_t)strtoul(*floor, NULL, 10) - 1);
    }
    case_list_free(&cases);
    close(descriptor);
}

static bool read_cache(const json_t *object, run_result *run, error *err)
{
    json_int_t level = 0, size = -1;
    json_unpack((json_t *)object, "{s:I, s:I}", "size", &size, "level", &level);
    if (level >= 1 && level <= (json_int_t)COUNT_OF(run->context.cache_bytes))
        run->context.cache_bytes[level - 1] = (uint64_t)size;
    return require_key(size >= 0, "caches", err);
}

static bool read_solver(const json_t *object, run_result *run, error *err)
{
    run_record record = {};
    if (!read_fields(object, solver_fields, &record, err) ||
        !require_key(!find_solver(run, record.solver.name), "solver", err))
        return false;
    run->solvers.items[run->solvers.count++] = record.solver;
    return true;
}

static bool read_failure(const json_t *object, run_result *run, error *err)
{
    const char *name = json_string_value(json_object_get(object, "solver"));
    solver_result *solver = name ? find_solver(run, name) : NULL;
    if (!solver)
        return require_key(false, "solver", err);
    if (!read_fields(object, finding_fields, &solver->finding, err))
        return false;
    restore_shown_building(&solver->finding);
    return require_key(solver->finding.verdict != VERDICT_AC, "verdict", err);
}

static bool read_group(const json_t *object, run_result *run, error *err)
{
    case_group *group = &run->groups.items[run->groups.count++];
    group->rows.items = allocate(run->solvers.count, sizeof *group->rows.items);
    const json_t *histogram = json_object_get(object, "histogram");
    for (size_t bin = 0; bin < ANSWER_BINS; bin++)
        group->histogram[bin] = (uint64_t)json_integer_value(json_array_get(histogram, bin));
    return read_fields(object, group_fields, group, err) &&
           require_key(group->reachable <= group->cases &&
                           (group->cases > 0 || group->timed_cases == 0),
                       "families", err);
}

static void release_row(const timing_row *row)
{
    free(row->real.items);
    free(row->cpu.items);
}

static bool read_row(const json_t *object, run_result *run, error *err)
{
    run_record record = {};
    const timing_row *row = &record.timing;
    const bool is_read =
        read_fields(object, timing_fields, &record, err) &&
        (!run->has_stored_figures || read_derived_fields(object, timing_fields, &record, err));
    case_group *group = is_read ? find_group(run, record.group.family, record.group.floors) : NULL;
    if (!is_read || !require_key(group && group->timed_cases > 0, "family", err) || !group ||
        !require_key(find_solver(run, row->solver) && !find_row(group, row->solver), "solver",
                     err)) {
        release_row(row);
        return false;
    }
    group->rows.items[group->rows.count++] = *row;
    return require_key(row->cpu.count == row->real.count &&
                           group->rows.items->real.count == row->real.count,
                       "samples", err);
}

static bool read_list(const json_t *object, const char *key, bool is_required,
                      bool (*read_item)(const json_t *, run_result *, error *), run_result *run,
                      error *err)
{
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!read_item(json_array_get(array, i), run, err))
            return false;
    return require_key(!is_required || json_is_array(array), key, err);
}

/* The value of "key=value" in the `workload` of releases up to 1.2, or an empty string. */
static const char *find_old_setting(const run_result *run, const char *key)
{
    const char *value =
        capture_regex(format_string(" %s=([^ ]*)", key), format_string(" %s", run->workload));
    return value ? value : "";
}

/* Releases up to 1.2 stored no identity, so it is reconstructed from their other keys. */
static void migrate_old_run(run_result *run, bool has_unordered_key)
{
    const char *solvers = capture_regex(" solvers=(.*) version=", run->workload);
    run->identity = (workload_identity){
        .mode = run->is_fuzz                                ? "fuzz"
                : matches_regex("^slowest ", run->workload) ? "slowest"
                                                            : "timing",
        .seed = run->identity.seed,
        .sizes = split_string(find_old_setting(run, "n"), ","),
        .families = split_string(find_old_setting(run, "families"), ","),
        .case_count = strtoull(find_old_setting(run, "cases"), NULL, 10), /* -1 is NO_CASE_LIMIT */
        .input_digest = strtoull(find_old_setting(run, run->is_fuzz ? "files" : "input"), NULL, 16),
        .batch_size = strtoull(find_old_setting(run, "batch"), NULL, 10),
        .exhaustive_floors = strtoull(find_old_setting(run, "exhaustive"), NULL, 10),
        .search_seconds = strtod(find_old_setting(run, "time"), NULL),
        .solvers = split_string(solvers ? solvers : "", ","),
        .instruction_set =
            run->is_fuzz && !matches_regex(" --isa[ =]", run->command) ? "all" : run->context.isa,
        .version = run->context.version};
    if (!run->is_fuzz)
        run->identity.timing_method = !run->is_one_process ? "process-means"
                                      : run->uses_medians  ? "call-medians"
                                                           : "call-means";
    run->has_input |= !run->is_fuzz && run->identity.input_digest != 0;
    /* Release 1.0 merged samples shard after shard, and had neither `unordered` nor `optional`. */
    if (!has_unordered_key)
        run->unordered = matches_regex("^bench merge ", run->command);
    FOR_EACH (solver, run->solvers)
        solver->is_optional |= matches_regex("^" REFERENCE_SOLVER "(#[0-9]+)?$", solver->name);
}

static bool read_workload(const json_t *document, run_result *run, error *err)
{
    const json_t *identity = json_object_get(document, "workload_identity"),
                 *threshold = json_object_get(document, "threshold");
    run->uses_medians =
        !json_object_get(document, "statistic") || has_text(document, "statistic", "median");
    run->is_one_process = !run->is_fuzz && !json_object_get(document, "sample_unit");
    run->is_gate = threshold != NULL;
    run->threshold = json_number_value(threshold);
    run->has_row_threshold = json_is_number(json_object_get(document, "row_threshold"));
    run->row_threshold = json_number_value(json_object_get(document, "row_threshold"));
    const uint64_t seed = run->identity.seed; /* from the top-level key, which takes precedence */
    const bool is_old = !identity || run->is_one_process;
    if (is_old)
        migrate_old_run(run, json_object_get(document, "unordered") != NULL);
    else if (!read_fields(identity, workload_fields, &run->identity, err))
        return false;
    run->unseeded_command = strip_seed_option(run->command, seed);
    run->has_stored_figures = !run->is_fuzz && run->shard.count == 1 &&
                              (is_old || !has_text(identity, "timing_method", TIMING_METHOD));
    run->identity.seed = seed;
    return require_key(run->uses_medians || has_text(document, "statistic", "mean"), "statistic",
                       err) &&
           require_key(!threshold ||
                           (run->baseline && json_is_number(threshold) && run->threshold >= 0),
                       "threshold", err);
}

/* A run that passes is never written with one of these inconsistencies. */
static bool check_passing_run(const run_result *run, error *err)
{
    uint64_t grouped_cases = 0, row_count = 0;
    bool has_answers = false, has_verdicts = true;
    FOR_EACH (group, run->groups) {
        grouped_cases += group->cases;
        row_count += group->rows.count;
        const timing_row *baseline = run->baseline ? find_row(group, run->baseline) : NULL;
        FOR_EACH (row, group->rows)
            has_verdicts &= !baseline || row == baseline || row->change != CHANGE_UNRATED;
    }
    FOR_EACH (solver, run->solvers) {
        if (solver->cases == 0 && !solver->is_optional)
            return require_key(false, "cases", err);
        has_answers |= solver->cases > 0;
    }
    return require_key(run->cases > 0 && run->certified <= run->cases &&
                           (run->is_fuzz || grouped_cases == run->cases),
                       "cases", err) &&
           require_key(has_answers, "solvers", err) &&
           require_key(run->is_fuzz || row_count > 0 || run->shard.count > 1, "benchmarks", err) &&
           require_key(has_verdicts || !run->has_stored_figures, "verdict", err);
}

static bool read_run(const json_t *document, run_result *run, error *err)
{
    const json_t *context = json_object_get(document, "context");
    run->is_fuzz = has_text(document, "kind", "fuzz");
    run->solvers.items =
        allocate(json_array_size(json_object_get(document, "solvers")), sizeof(solver_result));
    run->groups.items =
        allocate(json_array_size(json_object_get(document, "families")), sizeof(case_group));
    if (!read_fields(document, run_fields, run, err) ||
        !read_fields(context, context_fields, &run->context, err) ||
        !read_list(context, "caches", false, read_cache, run, err) ||
        !read_list(document, "solvers", true, read_solver, run, err) ||
        !read_workload(document, run, err) ||
        !read_list(document, "failures", true, read_failure, run, err) ||
        !read_list(document, "families", !run->is_fuzz, read_group, run, err) ||
        !read_list(document, "benchmarks", !run->is_fuzz, read_row, run, err) ||
        (run->has_stored_figures && !read_derived_fields(document, run_timing_fields, run, err)) ||
        !require_key(run->shard.index >= 1 && run->shard.index <= run->shard.count, "shard", err))
        return false;
    /* A listed failure counts, whatever the total says. */
    run->mismatches = MAX(run->mismatches, json_array_size(json_object_get(document, "failures")));
    return run->mismatches > 0 || run->partial || check_passing_run(run, err);
}

bool is_run_document(const json_t *document)
{
    return has_text(document, "kind", "timing") || has_text(document, "kind", "fuzz");
}

bool load_run(const json_t *document, const char *path, run_result *run, error *err)
{
    *run = (run_result){};
    if (!is_run_document(document))
        return FAIL(err, "%s is not a result of bench or bench fuzz, by its 'kind'", path);
    error cause;
    return read_run(document, run, &cause) || FAIL(err, "%s: %s", path, cause.message);
}

void release_run(run_result *run)
{
    FOR_EACH (group, run->groups) {
        FOR_EACH (row, group->rows)
            release_row(row);
        free(group->rows.items);
    }
    free(run->groups.items);
    free(run->solvers.items);
}

static bool check_passing_changes(change_list changes, double threshold, error *err)
{
    FOR_EACH (row, changes)
        if (row->kind < CHANGE_UNCLEAR && !(row->slowdown.low <= threshold))
            return require_key(false, "verdict", err);
    return true;
}

bool load_comparison(const json_t *document, comparison *result, error *err)
{
    *result = (comparison){.allows_unclear = !json_object_get(document, "geomeans")};
    if (!read_fields(document, comparison_fields, result, err))
        return false;
    result->baseline = result->baseline ? result->baseline : BASELINE_SOLVER;
    return require_key(result->rows.count > 0 || result->new_mismatches > 0, "rows", err) &&
           check_passing_changes(result->rows, result->threshold, err) &&
           check_passing_changes(result->geomeans, result->threshold, err);
}

bool load_listing(const json_t *document, name_listing *result, error *err)
{
    for (const field *list = listing_fields; list->type == FIELD_OBJECTS; list++)
        if (json_array_size(json_object_get(document, list->key)) == 0)
            return require_key(false, list->key, err);
    return read_fields(document, listing_fields, result, err);
}
