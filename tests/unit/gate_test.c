#include "bench/harness/statistics/gate.h"
#include "unit.h"

/* Each gate has two rows, whose verdicts are `kinds`. */
static const struct {
    gate_input input;
    change_kind kinds[2];
    outcome expected;
    int expected_reason;
} gates[] = {
    {{.checks_speed = true}, {CHANGE_FASTER, CHANGE_ACCEPTABLE}, OUTCOME_PASS, REASON_NONE},
    {{.checks_speed = true}, {CHANGE_SAME, CHANGE_UNCLEAR}, OUTCOME_UNDECIDED, REASON_SPEED},
    {{.checks_speed = true}, {CHANGE_GONE, CHANGE_SLOWER}, OUTCOME_FAIL, REASON_SPEED},
    {{.checks_speed = true, .allows_unclear = true},
     {CHANGE_SAME, CHANGE_UNCLEAR},
     OUTCOME_PASS,
     REASON_NONE},
    {{.checks_speed = true, .obstacle.kind = OBSTACLE_MISSING_ROW},
     {CHANGE_SAME, CHANGE_SAME},
     OUTCOME_UNDECIDED,
     REASON_OBSTACLE},
    {{.checks_speed = true, .obstacle.kind = OBSTACLE_MISSING_ROW},
     {CHANGE_SAME, CHANGE_SLOWER},
     OUTCOME_FAIL,
     REASON_SPEED},
    {{.obstacle.kind = OBSTACLE_MISSING_ROW},
     {CHANGE_UNCLEAR, CHANGE_SLOWER},
     OUTCOME_PASS,
     REASON_NONE},
    {{.checks_speed = true, .has_mismatch = true},
     {CHANGE_SAME, CHANGE_UNCLEAR},
     OUTCOME_FAIL,
     REASON_MISMATCH},
    {{.is_partial = true, .has_mismatch = true},
     {CHANGE_SAME, CHANGE_SAME},
     OUTCOME_UNDECIDED,
     REASON_PARTIAL},
};

START_TEST(rows_and_geometric_means_decide_alike)
{
    change changes[] = {{.kind = gates[_i].kinds[0]}, {.kind = gates[_i].kinds[1]}};
    gate_input with_rows = gates[_i].input, with_geomeans = gates[_i].input;
    with_rows.rows = with_geomeans.geomeans =
        (change_list){.items = changes, .count = COUNT_OF(changes)};
    const gate_decision decisions[] = {evaluate_gate(with_rows), evaluate_gate(with_geomeans)};
    for (size_t i = 0; i < COUNT_OF(decisions); i++) {
        ck_assert_int_eq(decisions[i].outcome, gates[_i].expected);
        ck_assert_int_eq(decisions[i].reason, gates[_i].expected_reason);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, rows_and_geometric_means_decide_alike, 0, COUNT_OF(gates));
}
