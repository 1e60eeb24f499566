/* The tables and charts of a run's timings. */
#include "bench/report/charts/charts.h"
#include "bench/report/tables/sections.h"

#include <math.h>
#include <string.h>

#define IMPRECISE_NOTE                                                                             \
    "the search ends so soon that a call takes little longer than reading the clock."

enum { MAX_SOLVER_COLUMNS = 10 }; /* with more, each solver has a row */

typedef struct time_unit {
    const char *name;
    double nanoseconds;
} time_unit;

/* The notes that the figures in the tables need. */
typedef struct caveats {
    bool is_imprecise, lacks_interval, may_be_fastest;
} caveats;

/* The finest unit in which every time has at most five digits. */
static time_unit choose_time_unit(group_span groups)
{
    static const time_unit units[] = {{"ns", 1}, {"us", 1e3}, {"ms", 1e6}};
    size_t index = 0;
    FOR_EACH (group, groups)
        FOR_EACH (row, group->rows)
            while (index + 1 < COUNT_OF(units) && row->time.value >= 1e5 * units[index].nanoseconds)
                index++;
    return units[index];
}

static const char *format_time(double nanoseconds, time_unit scale)
{
    const double time = nanoseconds / scale.nanoseconds;
    return isnan(time)  ? "-"
           : time < 0.1 ? format_string("%.1g", time)
                        : format_number(time, UNIT_ROUNDED);
}

/* Its last cell has the widest interval of a speed-up. Older results have only the times'. */
static string_list make_summary_row(const case_group *group, string_list solvers, time_unit scale,
                                    caveats *needed)
{
    string_list cells = CELLS(group->family);
    double max_width = 0;
    for (size_t i = 0; i < solvers.count; i++) {
        const timing_row *row = find_row(group, solvers.items[i]);
        if (!row) {
            APPEND(cells, "-");
            continue;
        }
        APPEND(cells,
               format_string("%s%s%s",
                             row->may_be_fastest                 ? "?"
                             : row->fastest && solvers.count > 1 ? "*"
                                                                 : "",
                             row->is_imprecise ? "~" : "", format_time(row->time.value, scale)));
        const double width =
            row->paired_error > 0 ? 1 + row->paired_error : row->time.high / row->time.value;
        max_width = isnan(max_width) || max_width > width ? max_width : width;
        needed->may_be_fastest |= row->may_be_fastest;
        needed->is_imprecise |= row->is_imprecise;
        needed->lacks_interval |= isnan(row->time.low);
    }
    APPEND(cells, max_width >= 1 ? format_string("+/-%.0f%%", ceil(100 * (max_width - 1))) : "-");
    return cells;
}

static void add_means(table *t, group_span groups, string_list solvers, const char *unit_solver)
{
    string_list means = CELLS("geometric mean"),
                speedups = CELLS(format_string("vs %s", unit_solver));
    for (size_t i = 0; i < solvers.count; i++) {
        const double mean = compute_geomean_time(groups, solvers.items[i]);
        APPEND(means, format_time(mean, choose_time_unit(groups)));
        APPEND(speedups,
               format_number(compute_geomean_time(groups, unit_solver) / mean, UNIT_FACTOR));
    }
    APPEND(means, "");
    APPEND(speedups, "");
    APPEND(t->rows, means);
    if (solvers.count > 1)
        APPEND(t->rows, speedups);
}

static table transpose_table(table t)
{
    table transposed = t;
    transposed.rows.items = allocate_permanent(t.rows.items->count, sizeof *t.rows.items);
    transposed.rows.count = transposed.rows.capacity = t.rows.items->count;
    for (size_t row = 0; row < t.rows.count; row++)
        for (size_t column = 0; column < transposed.rows.count; column++)
            APPEND(transposed.rows.items[column], t.rows.items[row].items[column]);
    return transposed;
}

static table make_summary_table(const run_result *run, group_span groups, caveats *needed)
{
    const string_list solvers = list_timed_solvers(run, &groups);
    const bool has_solver_rows = solvers.count > MAX(MAX_SOLVER_COLUMNS, groups.count);
    table t = {.alignment = "lr", .is_folded = run->baseline != NULL};
    string_list headings = CELLS(has_solver_rows ? "solver" : "family");
    append_strings(&headings, solvers);
    APPEND(headings, "error");
    APPEND(t.rows, headings);
    uint64_t cases = 0, timed = 0, batch = groups.items->batch;
    FOR_EACH (group, groups) {
        cases += group->cases;
        timed += group->timed_cases;
        if (group->cases > 0)
            APPEND(t.rows, make_summary_row(group, solvers, choose_time_unit(groups), needed));
    }
    add_means(&t, groups, solvers, choose_unit_solver(run, solvers));
    t.title = format_string("N = %s, %s%s%s: %s %s/case%s", format_count(groups.items->floors),
                            format_quantity(cases, "case"),
                            timed < cases ? format_string(" (%s timed)", format_count(timed)) : "",
                            batch ? format_string(", batch size %s", format_count(batch)) : "",
                            run->uses_medians ? "median" : "mean", choose_time_unit(groups).name,
                            solvers.count > 1 ? " (* fastest)" : "");
    return has_solver_rows ? transpose_table(t) : t;
}

static table make_answers_table(const run_result *run)
{
    table t = {"The cases", "lr", .is_detail = true};
    APPEND(t.rows, CELLS("family", "N", "cases", "with a route", "their mean answer"));
    FOR_EACH (group, run->groups) {
        const double routes = (double)group->reachable;
        if (group->cases > 0)
            APPEND(t.rows,
                   CELLS(group->family, format_count(group->floors), format_count(group->cases),
                         format_string("%.0f%%", 100 * routes / (double)group->cases),
                         routes > 0
                             ? format_number((double)group->answer_sum / routes, UNIT_ROUNDED)
                             : "-"));
    }
    return t;
}

static run_record make_timing_record(const run_result *run, const case_group *group,
                                     const timing_row *row)
{
    const bool has_interval = !isnan(row->time.low);
    run_record record = {.name = format_row_name(group, row),
                         .solver = *find_solver(run, row->solver),
                         .group = *group,
                         .timing = *row,
                         .baseline = get_baseline(run),
                         .ties =
                             has_interval ? join_strings(row->tied_with, ", ") : "too few samples",
                         .tied_with = join_strings(row->tied_with, " ")};
    FOR_EACH (mean, run->geomeans)
        if (strcmp(mean->name, row->solver) == 0)
            record.geomean = *mean;
    if (row->is_imprecise)
        APPEND(record.notes, IMPRECISE_NOTE);
    if (!has_interval)
        APPEND(record.notes, "too few samples");
    return record;
}

/* A solver that fails on its first call has no timing, but CSV still reports the failure. */
static string_list make_untimed_record(const solver_result *solver)
{
    const run_record record = {.name = solver->name, .solver = *solver};
    string_list cells = {};
    for (const field *column = timing_fields; column->key; column++)
        if (!column->no_csv)
            APPEND(cells,
                   column->role == ROLE_SUBJECT ? format_field(column, &record, UNIT_PLAIN) : "");
    return cells;
}

static void add_rows(report *r, const run_result *run)
{
    LIST_OF(run_record) records = {};
    const char *title = "Each solver (no hardware counters, so no cycles or branch misses)";
    FOR_EACH (group, run->groups) {
        FOR_EACH (row, group->rows) {
            APPEND(records, make_timing_record(run, group, row));
            title = row->cycles > 0 ? "Each solver" : title;
        }
    }
    table details = make_table(title, timing_fields, ROWS(records));
    details.is_detail = true;
    APPEND(r->tables, details);
    r->records = make_records(timing_fields, ROWS(records));
    const string_list timed = list_timed_solvers(run, NULL);
    FOR_EACH (solver, run->solvers)
        if (solver->finding.verdict != VERDICT_AC && !contains_string(timed, solver->name))
            APPEND(r->records.rows, make_untimed_record(solver));
}

static const char *format_exponent(const run_result *run, const char *family, const char *solver)
{
    FOR_EACH (fit, run->growth)
        if (strcmp(fit->family, family) == 0 && strcmp(fit->solver, solver) == 0)
            return format_string("%.2f", fit->exponent);
    return "-";
}

static table make_growth_table(const run_result *run)
{
    const string_list solvers = list_timed_solvers(run, NULL);
    table t = {"Growth: the time per case is about N to this power", "lr",
               .is_folded = run->baseline != NULL};
    APPEND(t.rows, CELLS("family"));
    append_strings(t.rows.items, solvers);
    string_list families = {0};
    FOR_EACH (fit, run->growth) {
        if (contains_string(families, fit->family))
            continue;
        APPEND(families, fit->family);
        string_list cells = CELLS(fit->family);
        FOR_EACH (solver, solvers)
            APPEND(cells, format_exponent(run, fit->family, *solver));
        APPEND(t.rows, cells);
    }
    return t;
}

static void add_builds_and_slowest(report *r, const run_result *run)
{
    table builds = {"How plugins were built", "l", .is_detail = true};
    APPEND(builds.rows, CELLS("solver", "compiler", "flags"));
    FOR_EACH (solver, run->solvers) {
        if (solver->compiler)
            APPEND(builds.rows, CELLS(solver->name, solver->compiler, solver->flags));
        if (solver->layout_count == 1)
            APPEND(r->notes, format_string("%s is a prebuilt shared object, so it was timed in one "
                                           "code layout. Give its source to average over %d.",
                                           solver->name, CODE_LAYOUT_COUNT));
        if (solver->slowest)
            add_note(r, format_string("The slowest case of %s took %s, and is saved as %s.",
                                      solver->name, format_seconds(1e-9 * solver->slowest_time),
                                      solver->slowest));
    }
    if (builds.rows.count > 1)
        APPEND(r->tables, builds);
}

void add_timing_tables(report *r, const run_result *run)
{
    caveats needed = {0};
    const group_span_list sizes = split_groups_by_size(run);
    FOR_EACH (groups, sizes)
        APPEND(r->tables, make_summary_table(run, *groups, &needed));
    if (run->growth.count > 0)
        APPEND(r->tables, make_growth_table(run));
    add_rows(r, run);
    APPEND(r->tables, make_answers_table(run));
    r->charts = draw_timing_charts(run);
    add_builds_and_slowest(r, run);
    if (needed.may_be_fastest)
        APPEND(r->notes, "A time with ? has too few samples to tell it from the fastest.");
    if (needed.is_imprecise)
        APPEND(r->notes, "A time with ~ is imprecise: " IMPRECISE_NOTE);
    if (needed.lacks_interval)
        add_note(r, "Some rows have too few samples for an interval; they need more cases.");
}
