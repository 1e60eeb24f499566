#include "bench/report/schema.h"

#define RECORD(member) MEMBER(run_record, member)
#define RECORD_AS(type, member) MEMBER_AS(type, run_record, member)
#define DERIVED .role = ROLE_DERIVED
#define COLUMN .role = ROLE_COLUMN
#define SUBJECT .role = ROLE_SUBJECT
#define NO_CSV .no_csv = true
#define SPARSE .is_sparse = true
#define OPTIONAL .is_optional = true

const field finding_fields[] = {
    {"verdict", MEMBER_AS(FIELD_VERDICT, finding, verdict)},
    {"cause", MEMBER_AS(FIELD_LINES, finding, cause)},
    {"counterexample", MEMBER_AS(FIELD_LINES, finding, counterexample)},
    {"printed", MEMBER_AS(FIELD_LINES, finding, printed)},
    {"expected", MEMBER_AS(FIELD_LINES, finding, expected)},
    {"route", MEMBER_AS(FIELD_LINES, finding, route)},
    {"shown_case", MEMBER(finding, shown_case)},
    {"shown_input", MEMBER_AS(FIELD_LINES, finding, shown_input)},
    {"messages", MEMBER_AS(FIELD_LINES, finding, messages)},
    {"saved", MEMBER_AS(FIELD_LINES, finding, saved)},
    {"rerun", MEMBER_AS(FIELD_LINES, finding, rerun)},
    {"may_shrink_further", MEMBER(finding, may_shrink_further), OPTIONAL},
    {},
};

static const field series_fields[] = {
    {"solver", MEMBER(series_entry, name)},
    {"subject", MEMBER_AS(FIELD_LINES, series_entry, subject)},
    {"does_not_build", MEMBER(series_entry, is_broken), OPTIONAL},
    {"build_error", MEMBER_AS(FIELD_LINES, series_entry, build_error)},
    {"speedup", MEMBER(series_entry, speedup.value), DERIVED},
    {"speedup_low", MEMBER(series_entry, speedup.low), DERIVED},
    {"speedup_high", MEMBER(series_entry, speedup.high), DERIVED},
    {"step", MEMBER(series_entry, step.value), DERIVED},
    {"verdict", MEMBER_AS(FIELD_CHANGE, series_entry, change), OPTIONAL, DERIVED},
    {},
};

const field run_fields[] = {
    {"command", MEMBER(run_result, command)},
    {"workload", MEMBER(run_result, workload)},
    {"coverage", MEMBER_AS(FIELD_LINES, run_result, coverage)},
    {"baseline", MEMBER_AS(FIELD_LINES, run_result, baseline)},
    {"seed", MEMBER_AS(FIELD_DECIMAL, run_result, identity.seed)},
    {"shard", MEMBER(run_result, shard.index)},
    {"shards", MEMBER(run_result, shard.count)},
    {"cases", MEMBER(run_result, cases)},
    {"certified", MEMBER(run_result, certified)},
    {"largest_n", MEMBER(run_result, max_floors)},
    {"mismatches", MEMBER(run_result, mismatches)},
    {"digest", MEMBER_AS(FIELD_HEX, run_result, digest)},
    {"seconds", MEMBER(run_result, seconds)},
    {"notes", MEMBER(run_result, notes)},
    {"partial", MEMBER(run_result, partial), OPTIONAL},
    {"own_input", MEMBER(run_result, has_input), OPTIONAL},
    {"series", MEMBER_LIST(run_result, series.entries, series_fields), OPTIONAL},
    {"history", MEMBER(run_result, series.is_history), OPTIONAL},
    {"unordered", MEMBER(run_result, unordered)},
    {},
};

const field context_fields[] = {
    {"date", MEMBER(run_context, date)},
    {"cpu", MEMBER(run_context, cpu)},
    {"num_cpus", MEMBER(run_context, cores)},
    {"compiler", MEMBER(run_context, compiler)},
    {"flags", MEMBER(run_context, flags)},
    {"isa", MEMBER(run_context, isa)},
    {"version", MEMBER(run_context, version)},
    {"clock_cost_ns", MEMBER(run_context, clock_cost)},
    {"load", MEMBER(run_context, load), OPTIONAL},
    {},
};

const field solver_fields[] = {
    {"solver", RECORD(solver.name), "solver"},
    {"cases", RECORD(solver.cases), "cases", UNIT_COUNT},
    {"calls", RECORD(solver.call_count), NO_CSV, OPTIONAL},
    {"verdict", RECORD(verdict), "verdict", COLUMN},
    {"cause", RECORD_AS(FIELD_LINES, solver.finding.cause), COLUMN},
    {"counterexample", RECORD_AS(FIELD_LINES, solver.finding.counterexample), COLUMN},
    {"saved", RECORD_AS(FIELD_LINES, solver.finding.saved), COLUMN},
    {"compiler", RECORD_AS(FIELD_LINES, solver.compiler), NO_CSV},
    {"flags", RECORD_AS(FIELD_LINES, solver.flags), NO_CSV},
    {"layouts", RECORD(solver.layout_count), NO_CSV, OPTIONAL},
    {"optional", RECORD(solver.is_optional), NO_CSV, OPTIONAL},
    {"traced", RECORD(solver.is_traced), NO_CSV, OPTIONAL},
    {"unreached", RECORD(solver.unreached), NO_CSV, OPTIONAL},
    {"slowest", RECORD_AS(FIELD_LINES, solver.slowest), NO_CSV},
    {"slowest_time", RECORD(solver.slowest_time), NO_CSV, OPTIONAL},
    {},
};

const field group_fields[] = {
    {"family", MEMBER(case_group, family)},
    {"n", MEMBER(case_group, floors)},
    {"cases", MEMBER(case_group, cases)},
    {"reachable", MEMBER(case_group, reachable)},
    {"answer_sum", MEMBER_AS(FIELD_DECIMAL, case_group, answer_sum)},
    {"timed_cases", MEMBER(case_group, timed_cases)},
    {"timed_floors", MEMBER(case_group, timed_floors)},
    {"batch", MEMBER(case_group, batch), OPTIONAL},
    {"chunk_cases", MEMBER(case_group, sample_cases), OPTIONAL},
    {"layouts", MEMBER(case_group, layout_count), OPTIONAL},
    {"counted_cases", MEMBER(case_group, counted_cases), OPTIONAL},
    {"visited_floor_sum", MEMBER(case_group, visited_floors), OPTIONAL},
    {"level_sum", MEMBER(case_group, levels), OPTIONAL},
    {},
};

const field timing_fields[] = {
    {"name", RECORD(name), "name", SUBJECT},
    {"solver", RECORD(timing.solver), NO_CSV},
    {"solver", RECORD(solver.name), SUBJECT},
    {"family", RECORD(group.family)},
    {"n", RECORD(group.floors)},
    {"iterations", RECORD(group.timed_cases), DERIVED},
    {"samples", RECORD(timing.real)}, /* in CSV, their count */
    {"cpu_samples", RECORD(timing.cpu), NO_CSV},
    {"real_time", RECORD(timing.time.value), "time", UNIT_NANOSECONDS},
    {"time_interval", RECORD(timing.time), "95% interval", UNIT_NANOSECONDS, NO_CSV, COLUMN},
    {"real_time_low", RECORD(timing.time.low), DERIVED},
    {"real_time_high", RECORD(timing.time.high), DERIVED},
    {"cpu_time", RECORD(timing.cpu_time), "CPU time", UNIT_NANOSECONDS, DERIVED},
    {"best_layout_time", RECORD(timing.best_layout_time), "best layout", UNIT_NANOSECONDS, NO_CSV,
     SPARSE, OPTIONAL, DERIVED},
    {"worst_layout_time", RECORD(timing.worst_layout_time), "worst layout", UNIT_NANOSECONDS,
     NO_CSV, SPARSE, OPTIONAL, DERIVED},
    {"paired_error", RECORD(timing.paired_error), NO_CSV, OPTIONAL, DERIVED},
    {"mean_time", RECORD(timing.mean_time), NO_CSV, DERIVED},
    {"speedup", RECORD(timing.speedup.value), "speed-up", UNIT_FACTOR, DERIVED},
    {"interval", RECORD(timing.speedup), "95% interval", UNIT_ROUNDED, NO_CSV, COLUMN},
    {"speedup_low", RECORD(timing.speedup.low), DERIVED},
    {"speedup_high", RECORD(timing.speedup.high), DERIVED},
    {"floors_per_second", RECORD(timing.floors_per_second), "floors/s", UNIT_MILLIONS, DERIVED},
    {"scratch_bytes", RECORD(timing.scratch_bytes), "scratch", UNIT_BYTES},
    {"cycles", RECORD(timing.cycles), "cycles", UNIT_ROUNDED, SPARSE, OPTIONAL},
    {"branch_misses", RECORD(timing.branch_misses), "branch misses", UNIT_ROUNDED, SPARSE,
     OPTIONAL},
    {"own_bytes", RECORD(timing.own_bytes), "own memory", UNIT_BYTES, SPARSE, OPTIONAL},
    {"tail", RECORD(timing.tail), "slowest/median", UNIT_FACTOR, SPARSE, OPTIONAL, DERIVED},
    {"visited_floors", RECORD(timing.visited_floors), "visited", UNIT_ROUNDED, SPARSE, DERIVED},
    {"levels", RECORD(timing.levels), "levels", UNIT_ROUNDED, SPARSE, DERIVED},
    {"time_per_visited_floor", RECORD(timing.time_per_visited_floor), "ns/visited", UNIT_ROUNDED,
     SPARSE, DERIVED},
    {"fastest", RECORD(timing.fastest), NO_CSV, DERIVED},
    {"may_be_fastest", RECORD(timing.may_be_fastest), NO_CSV, DERIVED},
    {"brief", RECORD(timing.is_imprecise), NO_CSV, DERIVED},
    {"ties", RECORD(ties), "tied with", NO_CSV, COLUMN},
    {"tied_with", RECORD(timing.tied_with), NO_CSV, DERIVED},
    {"tied_with", RECORD(tied_with), COLUMN},
    /* `verdict` is about the speed in JSON, but about the answers in CSV. */
    {"verdict", RECORD_AS(FIELD_CHANGE, timing.change), NO_CSV, OPTIONAL, DERIVED},
    {"verdict", RECORD_AS(FIELD_VERDICT, solver.finding.verdict), SUBJECT},
    {"cause", RECORD_AS(FIELD_LINES, solver.finding.cause), SUBJECT},
    {"counterexample", RECORD_AS(FIELD_LINES, solver.finding.counterexample), SUBJECT},
    {"saved", RECORD_AS(FIELD_LINES, solver.finding.saved), SUBJECT},
    {"notes", RECORD(notes), COLUMN},
    {"baseline", RECORD(baseline), COLUMN},
    {"speed_verdict", RECORD_AS(FIELD_CHANGE, timing.change), COLUMN},
    {"geomean", RECORD(geomean.speedup.value), OPTIONAL, COLUMN},
    {"geomean_low", RECORD(geomean.speedup.low), OPTIONAL, COLUMN},
    {"geomean_high", RECORD(geomean.speedup.high), OPTIONAL, COLUMN},
    {"geomean_verdict", RECORD_AS(FIELD_CHANGE, geomean.kind), COLUMN},
    {"batch", RECORD(group.batch), OPTIONAL, DERIVED},
    {},
};

static const field growth_fields[] = {
    {"solver", MEMBER(growth, solver)},
    {"family", MEMBER(growth, family)},
    {"exponent", MEMBER(growth, exponent)},
    {},
};

static const field geomean_fields[] = {
    {"solver", MEMBER(change, name)},
    {"geomean", MEMBER(change, speedup.value)},
    {"geomean_low", MEMBER(change, speedup.low)},
    {"geomean_high", MEMBER(change, speedup.high)},
    {"verdict", MEMBER_AS(FIELD_CHANGE, change, kind)},
    {},
};

const field run_timing_fields[] = {
    {"geomeans", MEMBER_LIST(run_result, geomeans, geomean_fields), DERIVED},
    {"growth", MEMBER_LIST(run_result, growth, growth_fields), DERIVED},
    {},
};

const field change_fields[] = {
    {"name", MEMBER(change, name), "name"},
    {"old_speedup", MEMBER(change, old_speedup), "old speed-up", UNIT_FACTOR},
    {"new_speedup", MEMBER(change, speedup.value), "new speed-up", UNIT_FACTOR},
    {"slowdown", MEMBER(change, slowdown.value), "change in time", UNIT_PERCENT},
    {"interval", MEMBER(change, slowdown), "95% interval", UNIT_PERCENT, NO_CSV, COLUMN},
    {"slowdown_low", MEMBER(change, slowdown.low)},
    {"slowdown_high", MEMBER(change, slowdown.high)},
    {"verdict", MEMBER_AS(FIELD_CHANGE, change, kind), "verdict"},
    {},
};

const field comparison_fields[] = {
    {"old", MEMBER(comparison, old_path)},
    {"new", MEMBER(comparison, new_path)},
    {"baseline", MEMBER_AS(FIELD_LINES, comparison, baseline)},
    {"sizes", MEMBER_AS(FIELD_LINES, comparison, sizes)},
    {"threshold", MEMBER(comparison, threshold)},
    {"mismatches", MEMBER(comparison, new_mismatches)},
    {"dropped", MEMBER(comparison, dropped)},
    {"notes", MEMBER(comparison, notes)},
    {"rows", MEMBER_LIST(comparison, rows, change_fields)},
    {"geomeans", MEMBER_LIST(comparison, geomeans, change_fields)},
    {},
};

const field entry_fields[] = {
    {"name", MEMBER(listing_entry, name), "name"},
    {"summary", MEMBER(listing_entry, summary), "summary"},
    {},
};

const field listing_fields[] = {
    {"solvers", MEMBER_LIST(name_listing, solvers, entry_fields), .heading = "Solvers"},
    {"families", MEMBER_LIST(name_listing, families, entry_fields), .heading = "Families"},
    {"extremes", MEMBER_LIST(name_listing, extremes, entry_fields), .heading = "Extremes"},
    {"isas", MEMBER_LIST(name_listing, instruction_sets, entry_fields),
     .heading = "Instruction sets"},
    {"isa", MEMBER_AS(FIELD_LINES, name_listing, instruction_set)},
    {},
};
