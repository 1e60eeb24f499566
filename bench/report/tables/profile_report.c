/* The hottest lines of one solver, or of several side by side. */
#include "bench/report/tables/sections.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINES = 15 };
static const double MIN_FRACTION = 0.005;

static double get_case_time(const solver_profile *solver)
{
    return 1e9 * solver->seconds / (double)solver->answered_cases;
}

static const hot_line *find_line(const solver_profile *solver, const hot_line *line, bool is_only)
{
    FOR_EACH (other, solver->lines)
        if (strcmp(is_only ? other->location : other->key, is_only ? line->location : line->key) ==
            0)
            return other;
    return NULL;
}

static int compare_by_fraction(const void *one, const void *other)
{
    const double a = ((const hot_line *)one)->fraction, b = ((const hot_line *)other)->fraction;
    return (a < b) - (a > b);
}

/* A line has its location in the last solver that has it, and its largest fraction of the slowest
 * solver's time. */
static solver_profile merge_lines(const profile_result *result)
{
    solver_profile merged = {};
    double max_time = 0;
    FOR_EACH (solver, result->solvers)
        max_time = fmax(max_time, get_case_time(solver));
    FOR_EACH (solver, result->solvers) {
        FOR_EACH (line, solver->lines) {
            hot_line *known = (hot_line *)find_line(&merged, line, result->solvers.count == 1),
                     scaled = *line;
            scaled.fraction = fmax(line->fraction * get_case_time(solver) / max_time,
                                   known ? known->fraction : 0);
            if (known)
                *known = scaled;
            else
                APPEND(merged.lines, scaled);
        }
    }
    if (merged.lines.count > 0)
        qsort(merged.lines.items, merged.lines.count, sizeof(hot_line), compare_by_fraction);
    return merged;
}

static table make_line_table(const profile_result *result)
{
    const bool is_only = result->solvers.count == 1;
    table t = {.title = "Hottest lines, in ns/case", .alignment = is_only ? "lrr" : "l"};
    string_list headings = CELLS("line"), totals = CELLS("all");
    FOR_EACH (solver, result->solvers) {
        APPEND(headings, solver->name);
        APPEND(totals, format_number(get_case_time(solver), UNIT_ROUNDED));
        t.alignment = is_only ? t.alignment : format_string("%sr", t.alignment);
    }
    t.alignment = format_string("%sl", t.alignment);
    append_strings(&headings, is_only ? CELLS("fraction", "source") : CELLS("source"));
    append_strings(&totals, is_only ? CELLS("100%", "") : CELLS(""));
    APPEND(t.rows, headings);
    const solver_profile merged = merge_lines(result);
    FOR_EACH (line, merged.lines) {
        if (t.rows.count > MAX_LINES || line->fraction < MIN_FRACTION)
            break;
        string_list cells = CELLS(line->location);
        FOR_EACH (solver, result->solvers) {
            const hot_line *own = find_line(solver, line, is_only);
            APPEND(cells,
                   own ? format_number(own->fraction * get_case_time(solver), UNIT_ROUNDED) : "-");
        }
        if (is_only)
            APPEND(cells, format_string("%.1f%%", 100 * line->fraction));
        APPEND(cells, line->text);
        APPEND(t.rows, cells);
    }
    APPEND(t.rows, totals);
    return t;
}

report report_profile(const profile_result *result)
{
    report r = {.title = "bench --profile", .outcome = OUTCOME_PASS, .notes = result->notes};
    FOR_EACH (solver, result->solvers) {
        if (solver->failure) {
            r.outcome = OUTCOME_FAIL;
            r.verdict = format_string("FAIL: %s %s", solver->name, solver->failure);
            return r;
        }
    }
    APPEND(r.tables, make_line_table(result));
    FOR_EACH (solver, result->solvers) {
        if (r.verdict)
            APPEND(r.notes, r.verdict);
        r.verdict = format_string(
            "%s answered %s correctly in %s, looping over %s: %s/case, %s, in process %d",
            solver->name, format_quantity(solver->answered_cases, "case"),
            format_seconds(solver->seconds), format_count(result->distinct_cases),
            format_seconds(1e-9 * get_case_time(solver)),
            format_quantity(solver->sample_count, "sample"), solver->pid);
    }
    return r;
}
