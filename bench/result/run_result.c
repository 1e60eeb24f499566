#include "bench/result/run_result.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const change_names[CHANGE_KINDS] = {"",
                                                "same",
                                                "faster",
                                                "acceptable",
                                                "unclear",
                                                "likely slower",
                                                "SLOWER",
                                                "too few samples",
                                                "cannot tell",
                                                "gone"};

const char *get_baseline(const run_result *run)
{
    return run->baseline ? run->baseline : BASELINE_SOLVER;
}

double get_threshold(const run_result *run)
{
    return run->is_gate ? run->threshold : TIE_FRACTION;
}

solver_result *find_solver(const run_result *run, const char *name)
{
    FOR_EACH (solver, run->solvers)
        if (strcmp(solver->name, name) == 0)
            return solver;
    return NULL;
}

case_group *find_group(const run_result *run, const char *family, uint64_t floors)
{
    FOR_EACH (group, run->groups)
        if (group->floors == floors && strcmp(group->family, family) == 0)
            return group;
    return NULL;
}

timing_row *find_row(const case_group *group, const char *solver)
{
    for (size_t i = 0; group && i < group->rows.count; i++)
        if (strcmp(group->rows.items[i].solver, solver) == 0)
            return &group->rows.items[i];
    return NULL;
}

const char *format_row_name(const case_group *group, const timing_row *row)
{
    return format_string("%s/%s/%" PRIu64, row->solver, group->family, group->floors);
}

double get_row_threshold(const run_result *run)
{
    return run->has_row_threshold ? run->row_threshold : get_threshold(run);
}

/* An entry with no speed-up goes last. */
static int compare_by_speed(const void *one, const void *other)
{
    const double a = fmax(((const series_entry *)one)->speedup.value, 0),
                 b = fmax(((const series_entry *)other)->speedup.value, 0);
    return (a < b) - (a > b);
}

series_entry_list sort_series(const build_series *series)
{
    series_entry_list sorted = {};
    FOR_EACH (entry, series->entries)
        APPEND(sorted, *entry);
    if (!series->is_history && sorted.count > 0)
        qsort(sorted.items, sorted.count, sizeof *sorted.items, compare_by_speed);
    return sorted;
}

change_list list_row_changes(const run_result *run)
{
    change_list changes = {};
    FOR_EACH (solver, run->solvers) {
        FOR_EACH (group, run->groups) {
            const timing_row *row = find_row(group, solver->name);
            if (row && row->change != CHANGE_UNRATED)
                APPEND(changes,
                       (change){.name = format_row_name(group, row),
                                .kind = row->change,
                                .speedup = row->speedup,
                                .seconds = 1e-9 * row->time.value * (double)group->timed_cases});
        }
    }
    return changes;
}

size_t count_answer_bins(const case_group *group)
{
    size_t count = 2;
    while (count < ANSWER_BINS && (uint64_t)1 << (count - 2) < group->floors)
        count++;
    return count;
}

const char *strip_seed_option(const char *command, uint64_t seed)
{
    const char *option = format_string(" --seed %" PRIu64, seed);
    return command && has_suffix(command, option)
               ? format_string("%.*s", (int)(strlen(command) - strlen(option)), command)
               : command;
}

group_span_list split_groups_by_size(const run_result *run)
{
    group_span_list sizes = {};
    FOR_EACH (group, run->groups) {
        if (sizes.count == 0 || group->floors != group[-1].floors)
            APPEND(sizes, (group_span){.items = group});
        sizes.items[sizes.count - 1].count++;
    }
    return sizes;
}

string_list list_timed_solvers(const run_result *run, const group_span *groups)
{
    const group_span span = groups ? *groups : (group_span){run->groups.items, run->groups.count};
    string_list names = {};
    FOR_EACH (solver, run->solvers)
        FOR_EACH (group, span)
            if (find_row(group, solver->name) && !contains_string(names, solver->name))
                APPEND(names, solver->name);
    return names;
}

double compute_geomean_time(group_span groups, const char *solver)
{
    double sum = 0, count = 0;
    FOR_EACH (group, groups) {
        const timing_row *row = find_row(group, solver);
        if (group->rows.count > 0) {
            sum += row ? log(row->time.value) : NAN;
            count++;
        }
    }
    return exp(sum / count);
}

const char *choose_unit_solver(const run_result *run, string_list solvers)
{
    const char *baseline = get_baseline(run);
    return solvers.count == 0 || contains_string(solvers, baseline) ? baseline : solvers.items[0];
}

const char *describe_sizes(const run_result *run)
{
    const group_span_list sizes = split_groups_by_size(run);
    string_list parts = {};
    FOR_EACH (size, sizes)
        APPEND(parts,
               format_string("N = %s%s", format_count(size->items->floors),
                             size->items->batch ? format_string(", batch size %s",
                                                                format_count(size->items->batch))
                                                : ""));
    return join_strings(parts, " and ");
}
