/* A gate's decision in words: against a run's --baseline, or between two runs. */
#include "bench/report/tables/sections.h"

#include <math.h>

enum { MAX_VISIBLE_ROWS = 19, MAX_NAMED_ROWS = 10 };

static const field baseline_columns[] = {
    {"name", MEMBER(change, name), "name"},
    {"speedup", MEMBER(change, speedup.value), "speed-up", UNIT_FACTOR},
    {"interval", MEMBER(change, speedup), "95% interval", UNIT_ROUNDED},
    {"verdict", MEMBER_AS(FIELD_CHANGE, change, kind), "verdict"},
    {},
};

const char *get_outcome_name(outcome value)
{
    return value == OUTCOME_PASS ? "PASS" : value == OUTCOME_FAIL ? "FAIL" : "UNDECIDED";
}

static change_list label_geomeans(change_list geomeans)
{
    change_list labelled = {};
    FOR_EACH (mean, geomeans) {
        APPEND(labelled, *mean);
        labelled.items[labelled.count - 1].name = format_string("%s, geometric mean", mean->name);
    }
    return labelled;
}

const char *describe_gate_scope(const char *sizes, change_list rows, change_list geomeans,
                                const gate_decision *decision)
{
    const change_list lists[] = {label_geomeans(geomeans), rows};
    string_list names = {};
    for (size_t i = 0; i < COUNT_OF(lists) && decision->reason == REASON_SPEED; i++)
        FOR_EACH (row, lists[i])
            if (decision->change_outcomes[row->kind] == decision->outcome)
                APPEND(names, row->name);
    const char *listed =
        join_strings((string_list){names.items, MIN(names.count, MAX_NAMED_ROWS)}, "; ");
    return format_string(
        "%s%s",
        names.count ? format_string(" (%s%s)", listed, names.count > MAX_NAMED_ROWS ? "; ..." : "")
                    : "",
        sizes ? format_string("; %s", sizes) : "");
}

/* As a ratio of times. A comparison has an interval only for its slowdown. */
static estimate get_effect(const change *row)
{
    return row->old_speedup != 0
               ? (estimate){1 + row->slowdown.value, 1 + row->slowdown.low, 1 + row->slowdown.high}
               : (estimate){1 / row->speedup.value, 1 / row->speedup.high, 1 / row->speedup.low};
}

/* The largest slowdown comes first. */
static change_list sort_by_effect(change_list rows)
{
    change_list sorted = {};
    FOR_EACH (row, rows) {
        APPEND(sorted, *row);
        for (change *at = &sorted.items[sorted.count - 1];
             at > sorted.items && get_effect(row).value > fmax(get_effect(at - 1).value, 0); at--) {
            at[0] = at[-1];
            at[-1] = *row;
        }
    }
    return sorted;
}

/* Each solver's geometric mean, the rows that changed, and all rows. */
static void add_change_tables(report *r, const char *against, const field *columns,
                              change_list rows, change_list geomeans)
{
    rows = sort_by_effect(rows);
    geomeans = sort_by_effect(geomeans);
    change_list changed = {};
    FOR_EACH (row, rows)
        if (row->kind != CHANGE_SAME &&
            (get_effect(row).low > 1 || get_effect(row).high < 1 || row->kind == CHANGE_GONE))
            APPEND(changed, *row);
    if (geomeans.count > 0)
        APPEND(r->tables,
               make_table(format_string("Against %s", against), columns, ROWS(geomeans)));
    if (changed.count > 0)
        APPEND(r->tables, make_table("Rows that changed", columns, ROWS(changed)));
    table all = make_table("All rows", columns, ROWS(rows));
    all.is_detail = changed.count > 0 || rows.count > MAX_VISIBLE_ROWS;
    all.is_folded = true;
    if (rows.count > changed.count)
        APPEND(r->tables, all);
}

static void add_change_check(report *r, const change *row, const gate_decision *decision,
                             const char *message, const char *details)
{
    const outcome result = decision->change_outcomes[row->kind];
    if (result == OUTCOME_PASS)
        APPEND(r->checks,
               (check){.name = row->name, .seconds = row->seconds, .notes = CELLS(details)});
    else
        APPEND(r->checks, (check){.name = row->name,
                                  .seconds = row->seconds,
                                  .failure = change_names[row->kind],
                                  .message = message,
                                  .details = details,
                                  .is_error = result == OUTCOME_UNDECIDED});
}

static void add_baseline_checks(report *r, change_list rows, const gate_decision *decision)
{
    FOR_EACH (row, rows) {
        const char *details =
            format_string("%s: speed-up %s (%s) over %s", change_names[row->kind],
                          format_number(row->speedup.value, UNIT_FACTOR),
                          format_interval(row->speedup, UNIT_ROUNDED), r->run->baseline);
        add_change_check(r, row, decision, details, details);
    }
}

/* NULL if there is none. */
static const char *describe_obstacle(gate_obstacle obstacle, const char *baseline)
{
    if (obstacle.kind == OBSTACLE_MISSING_ROW)
        return format_string("%s has no timing on %s at N = %s", obstacle.solver, obstacle.family,
                             format_count(obstacle.floors));
    if (obstacle.kind == OBSTACLE_BROKEN_BUILD)
        return format_string("%s does not build", obstacle.solver);
    if (obstacle.kind == OBSTACLE_BASELINE_FAILED)
        return format_string("the baseline %s failed", baseline);
    return obstacle.kind == OBSTACLE_NONE
               ? NULL
               : format_string("no solver was timed beside %s", baseline);
}

static const char *describe_baseline_gate(report *r, const run_result *run,
                                          const gate_decision *decision)
{
    const char *slower =
        format_string("slower than %s by more than %g%%%s", run->baseline, 100 * run->threshold,
                      run->has_row_threshold
                          ? format_string(" overall, or %g%% on a row", 100 * run->row_threshold)
                          : "");
    if (decision->reason == REASON_OBSTACLE)
        return describe_obstacle(decision->obstacle, run->baseline);
    if (decision->reason != REASON_SPEED)
        return decision->reason == REASON_NONE ? format_string("no solver %s", slower) : NULL;
    size_t count = 0;
    for (change_kind kind = 0; kind < CHANGE_KINDS; kind++)
        if (decision->change_outcomes[kind] == decision->outcome)
            count += decision->row_counts[kind] + decision->geomean_counts[kind];
    if (decision->outcome == OUTCOME_FAIL)
        return format_string("%s %s", format_quantity(count, "result"), slower);
    add_note(r, "The timings are too noisy for the gate to decide. Give it more --time, a quieter "
                "machine or a wider --threshold.");
    return format_string("%s may be %s", format_quantity(count, "result"), slower);
}

const char *add_baseline_verdicts(report *r, const run_result *run, const gate_decision *decision)
{
    const change_list rows = list_row_changes(run), geomeans = label_geomeans(run->geomeans);
    add_baseline_checks(r, rows, decision);
    add_baseline_checks(r, geomeans, decision);
    add_change_tables(r, run->baseline, baseline_columns, rows, geomeans);
    if (decision->row_counts[CHANGE_ACCEPTABLE] + decision->geomean_counts[CHANGE_ACCEPTABLE] > 0)
        APPEND(r->notes,
               format_string("An acceptable result is shown to be at most %g%% slower than %s%s.",
                             100 * get_threshold(run), run->baseline,
                             run->has_row_threshold
                                 ? format_string(", or %g%% for a row", 100 * run->row_threshold)
                                 : ""));
    const char *obstacle = describe_obstacle(decision->obstacle, run->baseline);
    if (obstacle && run->is_gate)
        APPEND(r->checks, (check){.name = "baseline",
                                  .failure = "undecided",
                                  .message = obstacle,
                                  .details = obstacle,
                                  .is_error = true});
    else if (obstacle)
        add_note(r, format_string("Verdicts are missing: %s.", obstacle));
    return run->is_gate ? describe_baseline_gate(r, run, decision) : NULL;
}

static const char *describe_comparison(const comparison *result, const gate_decision *decision)
{
    static const char *const doubts[CHANGE_KINDS] = {
        [CHANGE_UNCLEAR] = "may be past the threshold; make both again, with more --time",
        [CHANGE_LIKELY_SLOWER] = "likely past the threshold; make both again, with more --time",
        [CHANGE_TOO_FEW] = "with too few samples; run both with more cases",
        [CHANGE_UNDER_LOAD] = "slower, but under load the gate cannot tell why",
        [CHANGE_GONE] = "gone; run both with the same families and sizes",
    };
    const char *rows = format_quantity(result->rows.count, "row"),
               *slower = format_string("slower by more than %g%%", 100 * result->threshold);
    if (decision->reason == REASON_MISMATCH)
        return format_string("the new run has %s",
                             format_quantity(result->new_mismatches, "mismatch"));
    if (decision->reason == REASON_OBSTACLE)
        return format_string("the new run lacks %s; run both with the same solvers",
                             join_strings(result->dropped, ", "));
    if (decision->reason == REASON_NONE)
        return format_string("none of %s %s", rows, slower);
    const change_kind kind = decision->deciding_kind;
    const char *predicate = kind == CHANGE_SLOWER ? slower : doubts[kind];
    if (decision->row_counts[kind] > 0)
        return format_string("%zu of %s %s", decision->row_counts[kind], rows, predicate);
    string_list solvers = {};
    FOR_EACH (mean, result->geomeans)
        if (mean->kind == kind)
            APPEND(solvers, mean->name);
    return format_string("the geometric mean of %s %s", join_strings(solvers, ", "), predicate);
}

/* Returns the details of the check. */
static const char *add_comparison_check(report *r, const change *row, const gate_decision *decision)
{
    const char *message =
        format_string("%s time, relative to %s", format_number(row->slowdown.value, UNIT_PERCENT),
                      r->comparison->baseline);
    const char *details =
        format_string("%s: %s (%s): %s", row->name, message,
                      format_interval(row->slowdown, UNIT_PERCENT), change_names[row->kind]);
    add_change_check(r, row, decision, message, details);
    return details;
}

report report_comparison(const comparison *result, gate_decision decision)
{
    report r = {.title = "bench compare",
                .verdict = format_string(
                    "%s: %s%s", get_outcome_name(decision.outcome),
                    describe_comparison(result, &decision),
                    describe_gate_scope(result->sizes, result->rows, result->geomeans, &decision)),
                .scope = format_string("bench compare %s %s", result->old_path, result->new_path),
                .outcome = decision.outcome,
                .is_comment = true,
                .records = make_records(change_fields, ROWS(result->rows)),
                .comparison = result};
    const change_list geomeans = label_geomeans(result->geomeans);
    FOR_EACH (row, result->rows)
        add_comparison_check(&r, row, &decision);
    FOR_EACH (mean, geomeans) /* CSV has records only for the rows */
        APPEND(r.run_notes, add_comparison_check(&r, mean, &decision));
    APPEND(r.checks, (check){.name = "answers",
                             .failure = result->new_mismatches ? "WA" : NULL,
                             .message = r.verdict,
                             .details = r.verdict});
    APPEND(r.checks, (check){.name = "solvers",
                             .failure = result->dropped.count ? "dropped" : NULL,
                             .message = r.verdict,
                             .details = r.verdict,
                             .is_error = true});
    add_change_tables(&r, result->old_path, change_fields, result->rows, geomeans);
    APPEND(r.notes, format_string("Each speed-up is over %s in the same run, so that the machine's "
                                  "own speed cancels.",
                                  result->baseline));
    if (decision.row_counts[CHANGE_UNCLEAR] + decision.geomean_counts[CHANGE_UNCLEAR] > 0)
        add_note(&r, "An unclear row may be slower than the threshold allows, or only noisy. More "
                     "--time would tell.");
    add_notes(&r, result->notes);
    return r;
}
