#include "bench/harness/statistics/analysis.h"

#include "bench/harness/statistics/decision.h"
#include "bench/harness/statistics/series.h"

#include <math.h>
#include <string.h>

static const double MIN_CLOCK_READINGS = 20; /* that a call should last */
static const double MAX_SETTLED_WIDTH = 1.1; /* high over low, so about 5% either way */

/* With a NULL `b`, the time of `a` itself. */
static estimate compute_time_ratio(const case_group *group, const timing_row *a,
                                   const timing_row *b)
{
    const bool has_layouts = group->layout_count > 1;
    mean_term terms[] = {{a->real, 1, .has_layouts = has_layouts},
                         {b ? b->real : a->real, -1, .has_layouts = has_layouts}};
    return compute_estimate(multiply_means((term_list){terms, b ? 2 : 1}));
}

static void analyse_layouts(timing_row *row)
{
    for (size_t layout = 0; layout < CODE_LAYOUT_COUNT; layout++) {
        double time = 0;
        for (size_t i = layout; i < row->real.count; i += CODE_LAYOUT_COUNT)
            time += row->real.items[i] * CODE_LAYOUT_COUNT / (double)row->real.count;
        row->best_layout_time = layout ? fmin(row->best_layout_time, time) : time;
        row->worst_layout_time = layout ? fmax(row->worst_layout_time, time) : time;
    }
}

static void analyse_row(const run_result *run, const case_group *group, timing_row *row)
{
    const timing_row *baseline = find_row(group, get_baseline(run)),
                     *unit = baseline ? baseline : group->rows.items;
    const solver_result *solver = find_solver(run, row->solver);
    const double cases = (double)group->timed_cases, counted = (double)group->counted_cases;
    row->time = compute_time_ratio(group, row, NULL);
    const estimate paired =
        group->rows.count > 1 ? compute_time_ratio(group, unit, row) : row->time;
    row->paired_error = isnan(paired.high) ? 0 : paired.high / paired.value - 1;
    if (solver && solver->layout_count > 1 && group->layout_count > 1 &&
        row->real.count % CODE_LAYOUT_COUNT == 0)
        analyse_layouts(row);
    row->mean_time = row->time.value;
    row->cpu_time = compute_mean(row->cpu);
    row->floors_per_second = (double)group->timed_floors / cases / row->time.value * 1e9;
    row->speedup = baseline ? compute_time_ratio(group, baseline, row) : (estimate){NAN, NAN, NAN};
    row->is_imprecise = row->time.value * fmin(group->batch ? (double)group->batch : cases,
                                               cases / (double)row->real.count) <
                        MIN_CLOCK_READINGS * run->context.clock_cost;
    double slowest = 0;
    FOR_EACH (sample, row->real)
        slowest = fmax(slowest, *sample);
    row->tail = slowest / compute_median(row->real.items, row->real.count);
    row->visited_floors = (double)group->visited_floors / counted;
    row->levels = (double)group->levels / counted;
    row->time_per_visited_floor = row->time.value / row->visited_floors;
}

static void analyse_group(const run_result *run, const case_group *group)
{
    const timing_row *best = group->rows.items;
    FOR_EACH (row, group->rows) {
        analyse_row(run, group, row);
        best = row->time.value < best->time.value ? row : best;
    }
    FOR_EACH (row, group->rows) {
        row->tied_with = (string_list){0};
        FOR_EACH (other, group->rows)
            if (other != row && is_tie(compute_time_ratio(group, row, other)))
                APPEND(row->tied_with, other->solver);
        const estimate ratio_to_best = compute_time_ratio(group, row, best);
        row->fastest = row == best || is_tie(ratio_to_best);
        row->may_be_fastest = !row->fastest && !(ratio_to_best.low > 1);
    }
}

/* The row of `solver`, if `group` has both it and a different row for the baseline. */
static timing_row *find_candidate_row(const run_result *run, const case_group *group,
                                      const char *solver)
{
    timing_row *baseline = find_row(group, run->baseline), *row = find_row(group, solver);
    return baseline && row != baseline ? row : NULL;
}

static void rate_against_baseline(run_result *run, uint32_t look)
{
    run->geomeans.count = 0;
    size_t row_count = 0;
    FOR_EACH (group, run->groups)
        row_count += MAX(group->rows.count, 1) - 1;
    FOR_EACH (solver, run->solvers) {
        term_list terms = {};
        FOR_EACH (group, run->groups) {
            timing_row *row = find_candidate_row(run, group, solver->name);
            if (!row)
                continue;
            add_relative_time(&terms, group, row->real, find_row(group, run->baseline)->real, 1, 0);
            row->change =
                classify_slowdown(multiply_means((term_list){terms.items + terms.count - 2, 2}),
                                  get_row_threshold(run), row_count, look);
        }
        if (terms.count == 0)
            continue;
        const factor mean = raise_factor(multiply_means(terms), 2 / (double)terms.count);
        APPEND(run->geomeans, (change){.name = solver->name,
                                       .speedup = compute_estimate(raise_factor(mean, -1)),
                                       .kind = classify_slowdown(mean, get_threshold(run),
                                                                 run->solvers.count - 1, look)});
    }
}

/* Fits `solver` on the family of group `first`, unless an earlier group has that row too. */
static void fit_growth(run_result *run, size_t first, const char *solver)
{
    const char *family = run->groups.items[first].family;
    number_list sizes = {0}, times = {0};
    for (size_t i = 0; i < run->groups.count; i++) {
        const case_group *group = &run->groups.items[i];
        const timing_row *row = strcmp(group->family, family) == 0 ? find_row(group, solver) : NULL;
        if (!row)
            continue;
        if (i < first)
            return;
        APPEND(sizes, log((double)group->floors));
        APPEND(times, log(row->time.value));
    }
    const double exponent = fit_slope(sizes, times);
    if (!isnan(exponent))
        APPEND(run->growth, (growth){.solver = solver, .family = family, .exponent = exponent});
}

void analyse_timings(run_result *run)
{
    for (size_t i = 0; i < run->groups.count; i++)
        if (run->groups.items[i].rows.count > 0)
            analyse_group(run, &run->groups.items[i]);
    run->growth.count = 0;
    analyse_series(run);
    if (run->baseline)
        rate_against_baseline(run, FINAL_LOOK);
    for (size_t i = 0; i < run->groups.count; i++)
        FOR_EACH (row, run->groups.items[i].rows)
            fit_growth(run, i, row->solver);
}

void analyse_stored_timings(run_result *run)
{
    FOR_EACH (group, run->groups) {
        FOR_EACH (row, group->rows) {
            const double scale = row->time.value / compute_mean(row->real);
            for (size_t i = 0; i < row->real.count && scale > 0; i++)
                row->real.items[i] *= scale;
        }
    }
    analyse_timings(run);
}

static bool is_pending(change_kind kind)
{
    return kind >= CHANGE_UNCLEAR && kind != CHANGE_SLOWER;
}

/* A solver whose geometric mean is slower has failed, whatever its pending rows show, unless later
 * rows can still change that mean. */
static bool are_verdicts_final(const run_result *run, const case_group *group, bool has_later_rows)
{
    FOR_EACH (mean, run->geomeans) {
        const timing_row *row = find_candidate_row(run, group, mean->name);
        if (row && (has_later_rows || mean->kind != CHANGE_SLOWER) &&
            (is_pending(row->change) || is_pending(mean->kind)))
            return false;
    }
    return true;
}

static bool is_group_settled(const run_result *run, const case_group *group, bool has_later_rows)
{
    const bool has_speedups = group->rows.count > 1 && find_row(group, get_baseline(run));
    if (run->is_gate && run->baseline && has_speedups)
        return are_verdicts_final(run, group, has_later_rows);
    bool is_narrow = true;
    FOR_EACH (row, group->rows) {
        const estimate figure = has_speedups ? row->speedup : row->time;
        is_narrow &= figure.high < MAX_SETTLED_WIDTH * figure.low;
    }
    return is_narrow;
}

bool are_groups_settled(run_result *run, size_t first_group, uint32_t look, bool has_later_rows)
{
    analyse_timings(run);
    if (run->baseline)
        rate_against_baseline(run, look);
    bool is_settled = true;
    for (size_t i = first_group; i < run->groups.count; i++)
        is_settled &= is_group_settled(run, &run->groups.items[i], has_later_rows);
    return is_settled;
}
