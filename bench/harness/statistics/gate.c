#include "bench/harness/statistics/gate.h"

static gate_obstacle find_obstacle(const run_result *run)
{
    const solver_result *baseline = find_solver(run, run->baseline);
    if (baseline && baseline->finding.verdict != VERDICT_AC)
        return (gate_obstacle){.kind = OBSTACLE_BASELINE_FAILED};
    FOR_EACH (group, run->groups) {
        const char *missing = find_row(group, run->baseline) ? NULL : run->baseline;
        FOR_EACH (solver, run->solvers)
            if (!missing && solver->finding.verdict == VERDICT_AC && !solver->is_optional &&
                !find_row(group, solver->name))
                missing = solver->name;
        if (group->rows.count > 0 && missing)
            return (gate_obstacle){.kind = OBSTACLE_MISSING_ROW,
                                   .solver = missing,
                                   .family = group->family,
                                   .floors = group->floors};
    }
    FOR_EACH (entry, run->series.entries)
        if (entry->is_broken)
            return (gate_obstacle){.kind = OBSTACLE_BROKEN_BUILD, .solver = entry->name};
    return (gate_obstacle){.kind = run->geomeans.count ? OBSTACLE_NONE : OBSTACLE_NO_CANDIDATE};
}

gate_input summarize_run(const run_result *run)
{
    gate_input input = {.is_partial = run->partial, .has_mismatch = run->mismatches > 0};
    if (!run->baseline || run->is_fuzz)
        return input;
    input.checks_speed = run->is_gate;
    input.obstacle = find_obstacle(run);
    input.rows = list_row_changes(run);
    input.geomeans = run->geomeans;
    size_t failed_count = 0;
    FOR_EACH (solver, run->solvers)
        failed_count += solver->finding.verdict != VERDICT_AC;
    /* If only the baseline is wrong, the code under test is not at fault. */
    if (run->is_gate && input.obstacle.kind == OBSTACLE_BASELINE_FAILED)
        input.has_mismatch = failed_count > 1;
    return input;
}

gate_input summarize_comparison(const comparison *result)
{
    return (gate_input){.has_mismatch = result->new_mismatches > 0,
                        .checks_speed = true,
                        .allows_unclear = result->allows_unclear,
                        .obstacle.kind =
                            result->dropped.count ? OBSTACLE_DROPPED_SOLVER : OBSTACLE_NONE,
                        .rows = result->rows,
                        .geomeans = result->geomeans};
}

static outcome get_change_outcome(const gate_input *input, change_kind kind)
{
    if (!input->checks_speed || kind < CHANGE_UNCLEAR ||
        (kind == CHANGE_UNCLEAR && input->allows_unclear))
        return OUTCOME_PASS;
    return kind == CHANGE_SLOWER ? OUTCOME_FAIL : OUTCOME_UNDECIDED;
}

gate_decision evaluate_gate(gate_input input)
{
    gate_decision decision = {.obstacle = input.obstacle};
    FOR_EACH (row, input.rows)
        decision.row_counts[row->kind]++;
    FOR_EACH (geomean, input.geomeans)
        decision.geomean_counts[geomean->kind]++;
    outcome speed = OUTCOME_PASS;
    for (change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
        decision.change_outcomes[kind] = get_change_outcome(&input, kind);
        if (decision.row_counts[kind] + decision.geomean_counts[kind] > 0 &&
            decision.change_outcomes[kind] != OUTCOME_PASS && speed != OUTCOME_FAIL) {
            speed = decision.change_outcomes[kind];
            decision.deciding_kind = kind;
        }
    }
    if (input.is_partial) {
        decision.reason = REASON_PARTIAL;
        decision.outcome = OUTCOME_UNDECIDED;
    } else if (input.has_mismatch) {
        decision.reason = REASON_MISMATCH;
        decision.outcome = OUTCOME_FAIL;
    } else if (input.checks_speed && input.obstacle.kind != OBSTACLE_NONE &&
               speed != OUTCOME_FAIL) {
        decision.reason = REASON_OBSTACLE;
        decision.outcome = OUTCOME_UNDECIDED;
    } else {
        decision.reason = speed == OUTCOME_PASS ? REASON_NONE : REASON_SPEED;
        decision.outcome = speed;
    }
    return decision;
}
