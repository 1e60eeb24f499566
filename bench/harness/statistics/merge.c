#include "bench/harness/statistics/merge.h"

#include "bench/harness/statistics/analysis.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* NULL if shard `index` has not been added. */
static const char *find_shard_path(const merge_state *state, uint64_t index)
{
    FOR_EACH (file, state->shards)
        if (file->index == index)
            return file->path;
    return NULL;
}

/* A run in which the reference failed lists it after the requested solvers. */
static size_t count_requested_solvers(const run_result *run)
{
    const size_t count = run->solvers.count;
    return count - (count > 0 && strcmp(run->solvers.items[count - 1].name, REFERENCE_NAME) == 0);
}

/* Whether the solvers and groups correspond by index. An edited file may contradict its identity.
 */
static bool have_same_layout(const run_result *a, const run_result *b)
{
    bool is_same = a->is_fuzz == b->is_fuzz && a->groups.count == b->groups.count &&
                   count_requested_solvers(a) == count_requested_solvers(b);
    for (size_t i = 0; is_same && i < count_requested_solvers(a); i++)
        is_same = strcmp(a->solvers.items[i].name, b->solvers.items[i].name) == 0;
    for (size_t i = 0; is_same && i < a->groups.count; i++)
        is_same = a->groups.items[i].floors == b->groups.items[i].floors &&
                  strcmp(a->groups.items[i].family, b->groups.items[i].family) == 0;
    return is_same;
}

static const char *format_threshold(const run_result *run)
{
    return run->is_gate
               ? format_string("%.7g%%%s", 100 * run->threshold,
                               run->has_row_threshold
                                   ? format_string(" (%.7g%% for a row)", 100 * run->row_threshold)
                                   : "")
               : "";
}

static bool check_same_run(run_pair pair, error *err)
{
    const run_result *a = pair.runs[0], *b = pair.runs[1];
    return check_same_workload(pair, MATCH_ALL, err) &&
           check_same_setting(pair, "shard count", format_count(a->shard.count),
                              format_count(b->shard.count), err) &&
           check_same_setting(pair, "baseline", get_baseline(a), get_baseline(b), err) &&
           check_same_setting(pair, "threshold", format_threshold(a), format_threshold(b), err) &&
           (have_same_layout(a, b) || FAIL(err, "its 'kind', 'solvers' or 'families' differ"));
}

/* Starts the run that `part` belongs to, with no cases. */
static void start_merge(merge_state *state, const run_result *part)
{
    state->merged = (run_result){.is_fuzz = part->is_fuzz,
                                 .partial = part->partial,
                                 .is_one_process = part->is_one_process,
                                 .has_input = part->has_input,
                                 .identity = part->identity,
                                 .workload = part->workload,
                                 .baseline = part->baseline,
                                 .is_gate = part->is_gate,
                                 .threshold = part->threshold,
                                 .has_row_threshold = part->has_row_threshold,
                                 .row_threshold = part->row_threshold,
                                 .series = part->series,
                                 .shard = part->shard};
    for (size_t i = 0; i < count_requested_solvers(part); i++)
        APPEND(state->merged.solvers, (solver_result){.name = part->solvers.items[i].name});
    FOR_EACH (group, part->groups)
        APPEND(state->merged.groups,
               (case_group){.family = group->family, .floors = group->floors});
    state->finding_shards =
        allocate_permanent(part->solvers.count + 1, sizeof *state->finding_shards);
}

static double average_by_weight(double a, uint64_t a_weight, double b, uint64_t b_weight)
{
    return (a * (double)a_weight + b * (double)b_weight) / (double)(a_weight + b_weight);
}

/* A solver that one shard did not time, as after a failure, loses its row: samples must pair up. */
static void merge_rows(case_group *merged, const case_group *part)
{
    for (size_t i = 0; i < part->rows.count && merged->timed_cases == 0; i++)
        APPEND(merged->rows, (timing_row){.solver = part->rows.items[i].solver,
                                          .scratch_bytes = part->rows.items[i].scratch_bytes});
    size_t kept_count = 0;
    for (size_t i = 0; i < merged->rows.count; i++) {
        timing_row row = merged->rows.items[i];
        const timing_row *part_row = find_row(part, row.solver);
        if (!part_row)
            continue;
        for (size_t j = 0; j < part_row->real.count; j++) {
            APPEND(row.real, part_row->real.items[j]);
            APPEND(row.cpu, part_row->cpu.items[j]);
        }
        row.cycles =
            average_by_weight(row.cycles, merged->timed_cases, part_row->cycles, part->timed_cases);
        row.branch_misses = average_by_weight(row.branch_misses, merged->timed_cases,
                                              part_row->branch_misses, part->timed_cases);
        row.own_bytes = MAX(row.own_bytes, part_row->own_bytes);
        merged->rows.items[kept_count++] = row;
    }
    merged->rows.count = kept_count;
}

static void merge_group(case_group *merged, const case_group *part)
{
    if (part->timed_cases > 0)
        merge_rows(merged, part);
    merged->batch = MAX(merged->batch, part->batch);
    merged->sample_cases = MAX(merged->sample_cases, part->sample_cases);
    merged->layout_count = MAX(merged->layout_count, part->layout_count);
    merged->counted_cases += part->counted_cases;
    merged->visited_floors += part->visited_floors;
    merged->levels += part->levels;
    merged->cases += part->cases;
    merged->reachable += part->reachable;
    merged->answer_sum += part->answer_sum;
    merged->timed_cases += part->timed_cases;
    merged->timed_floors += part->timed_floors;
    for (size_t bin = 0; bin < ANSWER_BINS; bin++)
        merged->histogram[bin] += part->histogram[bin];
}

static void merge_solver(solver_result *merged, const solver_result *part)
{
    /* A line never ran if it ran in no shard. */
    source_line_list unreached = {0};
    FOR_EACH (line, part->unreached) {
        bool is_common = !merged->is_traced;
        FOR_EACH (other, merged->unreached)
            is_common |= line->number == other->number && strcmp(line->file, other->file) == 0;
        if (is_common)
            APPEND(unreached, *line);
    }
    merged->unreached = part->is_traced ? unreached : merged->unreached;
    merged->is_traced |= part->is_traced;
    merged->layout_count = part->layout_count;
    merged->is_optional |= part->is_optional;
    merged->cases += part->cases;
    merged->call_count += part->call_count;
    merged->compiler = merged->compiler ? merged->compiler : part->compiler;
    merged->flags = merged->flags ? merged->flags : part->flags;
    if (part->slowest_time >= merged->slowest_time) {
        merged->slowest = part->slowest;
        merged->slowest_time = part->slowest_time;
    }
}

static void merge_shard(merge_state *state, const run_result *part)
{
    run_result *merged = &state->merged;
    const double load = fmax(merged->context.load, part->context.load);
    if (part->shard.index == 1) {
        merged->command = part->command;
        merged->unseeded_command = part->unseeded_command;
        merged->coverage = part->coverage;
        merged->context = part->context;
    }
    merged->context.load = load;
    merged->unordered |= part->unordered || part->shard.count > 1;
    merged->digest += part->digest;
    merged->cases += part->cases;
    merged->certified += part->certified;
    merged->mismatches += part->mismatches;
    merged->max_floors = MAX(merged->max_floors, part->max_floors);
    merged->seconds = fmax(merged->seconds, part->seconds);
    if (part->solvers.count > merged->solvers.count)
        APPEND(merged->solvers, (solver_result){.name = REFERENCE_NAME});
    for (size_t i = 0; i < part->solvers.count; i++) {
        solver_result *solver = &merged->solvers.items[i];
        merge_solver(solver, &part->solvers.items[i]);
        if (part->solvers.items[i].finding.verdict != VERDICT_AC &&
            (solver->finding.verdict == VERDICT_AC ||
             part->shard.index < state->finding_shards[i])) {
            solver->finding = part->solvers.items[i].finding;
            state->finding_shards[i] = part->shard.index;
        }
    }
    for (size_t i = 0; i < merged->groups.count; i++)
        merge_group(&merged->groups.items[i], &part->groups.items[i]);
    FOR_EACH (note, part->notes)
        if (!contains_string(merged->notes, *note))
            APPEND(merged->notes, *note);
}

bool add_shard(merge_state *state, const run_result *part, const char *path, error *err)
{
    const shard part_shard = part->shard;
    const char *earlier_path = find_shard_path(state, part_shard.index);
    if (part->partial && part_shard.count > 1)
        return FAIL(err, "%s is partial; run shard %" PRIu64 "/%" PRIu64 " again, to its end", path,
                    part_shard.index, part_shard.count);
    error difference;
    if (state->shards.count == 0)
        start_merge(state, part);
    else if (!check_same_run((run_pair){.runs = {&state->merged, part},
                                        .paths = {state->shards.items->path, path}},
                             &difference))
        return FAIL(err, "%s is from another run; %s", path, difference.message);
    if (earlier_path)
        return FAIL(err, "shard %" PRIu64 "/%" PRIu64 " is repeated, in %s and %s",
                    part_shard.index, part_shard.count, earlier_path, path);
    APPEND(state->shards, (shard_file){.index = part_shard.index, .path = path});
    merge_shard(state, part);
    return true;
}

bool finish_merge(merge_state *state, error *err)
{
    run_result *merged = &state->merged;
    for (uint64_t index = 1; index <= merged->shard.count; index++)
        if (!find_shard_path(state, index))
            return FAIL(err, "shard %" PRIu64 "/%" PRIu64 " is missing", index,
                        merged->shard.count);
    merged->shard = (shard){1, 1};
    analyse_timings(merged);
    return true;
}
