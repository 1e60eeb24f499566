#include "bench/harness/statistics/compare.h"

#include "bench/harness/statistics/decision.h"

#include <math.h>
#include <string.h>

/* Other processes that use this fraction of the cores can change a speed-up by this factor, since
 * they contend for caches and memory with some solvers more than with others. */
static const double HEAVY_LOAD = 0.25, LOAD_EFFECT = 1.5;

enum { OLD, NEW };

/* A solver's row and the baseline's, in each run. */
typedef struct row_pair {
    const case_group *groups[2];
    const timing_row *rows[2], *baselines[2];
    bool is_paired; /* sample i timed the same cases in both runs, so their variance cancels */
} row_pair;

typedef LIST_OF(row_pair) pair_list;

static double compute_speedup(const row_pair *pair, unsigned side)
{
    return pair->rows[side] && pair->baselines[side]
               ? pair->baselines[side]->time.value / pair->rows[side]->time.value
               : NAN;
}

static double get_max_load(run_pair runs)
{
    return fmax(runs.runs[OLD]->context.load, runs.runs[NEW]->context.load);
}

static bool have_same_case_order(const run_result *old, const run_result *new)
{
    return !old->unordered && !new->unordered && old->shard.index == new->shard.index &&
           old->shard.count == new->shard.count &&
           (old->identity.seed == new->identity.seed || old->digest == new->digest);
}

static void add_slowdown(term_list *product, const row_pair *pair)
{
    const size_t common_count = MIN(pair->rows[OLD]->real.count, pair->rows[NEW]->real.count);
    for (unsigned side = OLD; side <= NEW; side++) {
        const size_t count = pair->is_paired ? common_count : pair->rows[side]->real.count;
        add_relative_time(product, pair->groups[side],
                          (number_list){pair->rows[side]->real.items, count},
                          (number_list){pair->baselines[side]->real.items, count},
                          side == NEW ? 1 : -1, side == NEW && !pair->is_paired);
    }
}

/* Rates the geometric mean of the slowdowns in `pairs`, as one of `verdict_count` verdicts. */
static change rate_pairs(const char *name, pair_list pairs, size_t verdict_count, double threshold,
                         double load)
{
    const double power = 1 / (double)pairs.count;
    change rated = {.name = name, .old_speedup = 1, .speedup.value = 1};
    term_list product = {};
    FOR_EACH (pair, pairs) {
        add_slowdown(&product, pair);
        rated.old_speedup *= pow(compute_speedup(pair, OLD), power);
        rated.speedup.value *= pow(compute_speedup(pair, NEW), power);
    }
    const factor slowdown = raise_factor(multiply_means(product), power);
    const estimate ratio = compute_estimate(slowdown);
    rated.slowdown =
        (estimate){.value = ratio.value - 1, .low = ratio.low - 1, .high = ratio.high - 1};
    rated.kind = classify_slowdown(slowdown, threshold, verdict_count, FINAL_LOOK);
    if (rated.kind == CHANGE_SLOWER && load > HEAVY_LOAD &&
        ratio.low < LOAD_EFFECT * (1 + threshold))
        rated.kind = CHANGE_UNDER_LOAD;
    return rated;
}

static void rate_rows_and_solvers(pair_list pairs, double load, comparison *result)
{
    string_list solvers = {};
    FOR_EACH (pair, pairs) {
        APPEND(result->rows,
               rate_pairs(format_row_name(pair->groups[NEW], pair->rows[NEW]), (pair_list){pair, 1},
                          pairs.count, result->threshold, load));
        if (!contains_string(solvers, pair->rows[NEW]->solver))
            APPEND(solvers, pair->rows[NEW]->solver);
    }
    FOR_EACH (solver, solvers) {
        pair_list solver_pairs = {};
        FOR_EACH (pair, pairs)
            if (strcmp(pair->rows[NEW]->solver, *solver) == 0)
                APPEND(solver_pairs, *pair);
        APPEND(result->geomeans,
               rate_pairs(*solver, solver_pairs, solvers.count, result->threshold, load));
    }
}

/* Returns the old run's rows that can be compared, and lists the others in `result` as gone. */
static pair_list match_rows(const run_result *old, const run_result *new, comparison *result)
{
    pair_list pairs = {};
    FOR_EACH (group, old->groups) {
        const case_group *other = find_group(new, group->family, group->floors);
        FOR_EACH (row, group->rows) {
            const row_pair pair = {
                .groups = {group, other},
                .rows = {row, find_row(other, row->solver)},
                .baselines = {find_row(group, result->baseline), find_row(other, result->baseline)},
                .is_paired = other && other->sample_cases == group->sample_cases &&
                             have_same_case_order(old, new)};
            if (row == pair.baselines[OLD])
                continue;
            if (pair.baselines[OLD] && pair.baselines[NEW] && pair.rows[NEW])
                APPEND(pairs, pair);
            else
                APPEND(result->rows, (change){.name = format_row_name(group, row),
                                              .kind = CHANGE_GONE,
                                              .old_speedup = compute_speedup(&pair, OLD),
                                              .speedup.value = compute_speedup(&pair, NEW),
                                              .slowdown = {NAN, NAN, NAN}});
        }
    }
    return pairs;
}

static void add_method_notes(run_pair runs, pair_list pairs, comparison *result)
{
    const double load = get_max_load(runs);
    size_t unpaired_count = 0;
    FOR_EACH (pair, pairs)
        unpaired_count += !pair->is_paired;
    if (runs.runs[OLD]->digest != runs.runs[NEW]->digest)
        APPEND(result->notes, "The workloads differ: the runs did not answer all the same cases.");
    if (unpaired_count > 0)
        APPEND(result->notes,
               format_string("Compared unpaired, which is less sensitive: %s that did not time the "
                             "same cases in both runs.",
                             format_quantity(unpaired_count, "row")));
    if (load > HEAVY_LOAD)
        APPEND(result->notes,
               format_string(
                   "Other processes used %.0f%% of the machine while %s was made. That "
                   "alone can make a solver look up to %.0f%% slower, so a row fails only "
                   "if it is over %.0f%% slower. For a more sensitive gate, time both "
                   "versions in one run, with --baseline.",
                   100 * load, runs.paths[runs.runs[OLD]->context.load >= load ? OLD : NEW],
                   100 * (LOAD_EFFECT - 1), 100 * (LOAD_EFFECT * (1 + result->threshold) - 1)));
}

static void add_difference_notes(const run_result *old, const run_result *new, comparison *result)
{
    if (old->mismatches > 0)
        APPEND(result->notes,
               format_string("The old run has %s.", format_quantity(old->mismatches, "mismatch")));
    if (strcmp(old->context.cpu, new->context.cpu) != 0)
        APPEND(result->notes,
               format_string("The machines differ (%s, then %s), which can change speed-ups.",
                             old->context.cpu, new->context.cpu));
    string_list added = {};
    FOR_EACH (group, new->groups)
        FOR_EACH (row, group->rows)
            if (!find_row(find_group(old, group->family, group->floors), row->solver))
                APPEND(added, format_row_name(group, row));
    if (added.count > 0)
        APPEND(result->notes, format_string("Not compared: %s only in %s, such as %s.",
                                            format_quantity(added.count, "row"), result->new_path,
                                            added.items[0]));
}

/* Whether `new` lacks `solver`, or its row in a group that both runs timed. */
static bool is_dropped(const run_result *old, const run_result *new, const char *solver)
{
    FOR_EACH (group, old->groups) {
        const case_group *other = find_group(new, group->family, group->floors);
        if (find_row(group, solver) && other && other->timed_cases > 0 && !find_row(other, solver))
            return true;
    }
    return !find_solver(new, solver);
}

/* Release 1.1 stored no batch size, and made one call for each sample. */
static const char *format_batch_size(const case_group *group)
{
    return format_count(group->batch ? group->batch : group->sample_cases);
}

/* Seeds, case counts, sizes, families and solvers may differ: only common rows are compared. */
static bool check_comparable(run_pair runs, error *err)
{
    if (!check_same_workload(runs, MATCH_MEASUREMENT, err))
        return false;
    FOR_EACH (group, runs.runs[OLD]->groups) {
        const case_group *other = find_group(runs.runs[NEW], group->family, group->floors);
        const char *name =
            format_string("batch size of %s at N = %s", group->family, format_count(group->floors));
        if (other && group->rows.count > 0 && other->rows.count > 0 &&
            !check_same_setting(runs, name, format_batch_size(group), format_batch_size(other),
                                err))
            return false;
    }
    return true;
}

bool compare_runs(run_pair runs, double threshold, comparison *result, error *err)
{
    const run_result *old = runs.runs[OLD], *new = runs.runs[NEW];
    if (old->is_fuzz || new->is_fuzz)
        return FAIL(err, "%s is from bench fuzz and holds no timings",
                    runs.paths[old->is_fuzz ? OLD : NEW]);
    if (old->partial || new->partial)
        return FAIL(err, "%s is partial: its run ended early; run it again, to its end",
                    runs.paths[old->partial ? OLD : NEW]);
    /* The solver that never changes is the best unit, if both runs have it. */
    const bool has_default = find_solver(old, BASELINE_SOLVER) && find_solver(new, BASELINE_SOLVER);
    *result = (comparison){.old_path = runs.paths[OLD],
                           .new_path = runs.paths[NEW],
                           .threshold = threshold,
                           .new_mismatches = new->mismatches,
                           .sizes = describe_sizes(new),
                           .baseline = has_default ? BASELINE_SOLVER
                                                   : get_baseline(new->baseline ? new : old)};
    error difference;
    if (!check_comparable(runs, &difference)) {
        APPEND(result->notes, format_string("No row was compared; %s.", difference.message));
        return new->mismatches > 0 || FAIL(err, "%s", difference.message);
    }
    const pair_list pairs = match_rows(old, new, result);
    if (pairs.count == 0)
        return new->mismatches > 0 || FAIL(err,
                                           "%s and %s have no rows in common; both need %s and "
                                           "another solver, on the same family and N",
                                           result->old_path, result->new_path, result->baseline);
    rate_rows_and_solvers(pairs, get_max_load(runs), result);
    add_method_notes(runs, pairs, result);
    add_difference_notes(old, new, result);
    FOR_EACH (solver, old->solvers)
        if (is_dropped(old, new, solver->name))
            APPEND(result->dropped, solver->name);
    return true;
}
