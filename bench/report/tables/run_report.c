/* Timing and fuzz results as reports. */
#include "bench/report/tables/sections.h"

#include <inttypes.h>
#include <string.h>

/* Consecutive lines become "mine.c:88-95". */
static const char *describe_unreached(const solver_result *solver)
{
    const source_line_list lines = solver->unreached;
    string_list ranges = {0};
    for (size_t first = 0, end = 1; first < lines.count; first = end++) {
        const source_line start = lines.items[first];
        while (end < lines.count && lines.items[end].number == start.number + end - first &&
               strcmp(lines.items[end].file, start.file) == 0)
            end++;
        APPEND(ranges, format_string("%s:%" PRIu64 "%s", start.file, start.number,
                                     end - first > 1
                                         ? format_string("-%" PRIu64, lines.items[end - 1].number)
                                         : ""));
    }
    return lines.count
               ? format_string(
                     "These lines of %s never ran, so the pass says nothing about them: %s.",
                     solver->name, join_strings(ranges, ", "))
               : format_string("Every line of %s ran.", solver->name);
}

static void add_solvers(report *r, const run_result *run)
{
    LIST_OF(run_record) records = {};
    FOR_EACH (solver, run->solvers) {
        const finding *failure = &solver->finding;
        const bool has_failed = failure->verdict != VERDICT_AC,
                   has_run = solver->cases > 0 || has_failed;
        if (has_run || run->mismatches == 0)
            APPEND(records,
                   (run_record){.solver = *solver,
                                .verdict = has_run ? verdict_codes[failure->verdict] : "not run"});
        check answers = make_check(solver->name, failure);
        answers.seconds = run->is_fuzz ? run->seconds / (double)run->solvers.count : 0;
        if (has_run)
            APPEND(r->checks, answers);
        if (has_failed)
            APPEND(r->failures,
                   (shown_failure){.headlines = CELLS(format_headline(solver->name, failure)),
                                   .finding = *failure});
        else if (solver->is_traced)
            add_note(r, describe_unreached(solver));
    }
    if (run->mismatches > 0 && r->failures.count == 0) {
        const char *count = format_quantity(run->mismatches, "mismatch");
        APPEND(r->checks,
               (check){.name = "answers", .failure = "WA", .message = count, .details = count});
    }
    if (!run->is_fuzz)
        return;
    APPEND(r->tables, make_table("Solvers", solver_fields, ROWS(records)));
    r->records = make_records(solver_fields, ROWS(records));
    if (run->mismatches == 0)
        add_note(r, format_string("Covered, at N up to %s: %s.", format_count(run->max_floors),
                                  run->coverage ? run->coverage : ""));
}

static const char *describe_verification(const run_result *run)
{
    if (run->certified == 0)
        return "Every answer was compared with Bellman-Ford's.";
    if (run->certified == run->cases)
        return "Every answer was certified, that is, checked against a proof.";
    return format_string("%s checked against Bellman-Ford, and %s against a proof.",
                         format_quantity(run->cases - run->certified, "case"),
                         format_count(run->certified));
}

static const char *describe_totals(const run_result *run)
{
    string_list parts = {};
    if (run->cases > 0 || run->mismatches == 0)
        APPEND(parts, format_quantity(run->cases, "case"));
    APPEND(parts, format_quantity(run->mismatches, "mismatch"));
    APPEND(parts, format_string("seed %" PRIu64, run->identity.seed));
    if (run->cases > 0)
        APPEND(parts, format_string("digest %016" PRIx64, run->digest));
    if (run->shard.count > 1)
        APPEND(parts,
               format_string("shard %" PRIu64 "/%" PRIu64, run->shard.index, run->shard.count));
    return join_strings(parts, ", ");
}

report report_run(const run_result *run, gate_decision decision)
{
    report r = {.title = run->is_fuzz ? "bench fuzz" : "bench",
                .command = run->command,
                .scope = run->unseeded_command,
                .outcome = decision.outcome,
                .seconds = run->seconds,
                .is_comment = run->baseline != NULL,
                .run = run};
    add_solvers(&r, run);
    if (!run->is_fuzz)
        add_timing_tables(&r, run);
    const bool has_series = run->series.entries.count > 0 && !run->is_fuzz;
    if (has_series)
        add_series_table(&r, run);
    const char *gate = run->baseline && !run->is_fuzz && (run->is_gate || !has_series)
                           ? add_baseline_verdicts(&r, run, &decision)
                           : NULL;
    const char *label = get_outcome_name(decision.outcome);
    if (decision.reason == REASON_PARTIAL) {
        label = run->mismatches > 0 ? "FAIL" : "PARTIAL";
        add_failed_check(&r, "whole run", "partial",
                         "The run is partial: it ended early, and this is what it finished.", true);
    }
    if (run->cases > 0)
        add_note(&r, describe_verification(run));
    add_notes(&r, run->notes);
    APPEND(r.notes, format_string("%s, %s, %s; %s.", run->context.cpu, run->context.isa,
                                  run->context.compiler, format_seconds(run->seconds)));
    r.summary =
        format_string("%s: %s", label, gate ? gate : format_quantity(run->mismatches, "mismatch"));
    r.verdict = gate ? format_string("%s%s; %s", r.summary,
                                     describe_gate_scope(describe_sizes(run), list_row_changes(run),
                                                         run->geomeans, &decision),
                                     describe_totals(run))
                     : format_string("%s: %s", label, describe_totals(run));
    return r;
}
