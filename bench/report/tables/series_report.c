/* The table of --history or --define. */
#include "bench/report/tables/sections.h"

#include <math.h>

static const char *describe_entry(const run_result *run, const series_entry *entry)
{
    const solver_result *solver = find_solver(run, entry->name);
    if (!solver)
        return "does not build";
    if (solver->finding.verdict != VERDICT_AC)
        return verdict_meanings[solver->finding.verdict];
    if (isnan(entry->speedup.value))
        return "not timed on every family and size";
    if (entry->change == CHANGE_UNRATED)
        return run->series.is_history ? "" : "best";
    if (entry->change == CHANGE_SAME)
        return run->series.is_history ? "" : "cannot be told from the best";
    return entry->change == CHANGE_SLOWER && !run->series.is_history ? "slower"
                                                                     : change_names[entry->change];
}

void add_series_table(report *r, const run_result *run)
{
    const bool is_history = run->series.is_history;
    table t = {.title = is_history
                            ? "History: speed-up over the first commit, and over the one before"
                            : "Ranking: speed-up over the best",
               .alignment = is_history ? "lrrrll" : "rlrrl"};
    APPEND(t.rows, is_history
                       ? CELLS("commit", "speed-up", "step", "95% interval", "verdict", "subject")
                       : CELLS("rank", "solver", "speed-up", "95% interval", "verdict"));
    const series_entry_list entries = sort_series(&run->series);
    FOR_EACH (entry, entries) {
        if (entry->is_broken)
            add_note(r,
                     format_string("%s was not timed: %s", entry->name,
                                   entry->build_error ? entry->build_error : "it does not build."));
        const char *speedup = format_number(entry->speedup.value, UNIT_FACTOR),
                   *interval = format_interval(entry->step, UNIT_ROUNDED);
        const char *rank = isnan(entry->speedup.value) ? "-" : format_count(t.rows.count);
        APPEND(t.rows,
               is_history
                   ? CELLS(entry->name, speedup, format_number(entry->step.value, UNIT_FACTOR),
                           interval, describe_entry(run, entry), entry->subject)
                   : CELLS(rank, entry->name, speedup, interval, describe_entry(run, entry)));
    }
    APPEND(r->tables, t);
    APPEND(r->notes,
           "These speed-ups are geometric means. A difference is marked if it is over 1%, and "
           "significant after Bonferroni's correction.");
}
