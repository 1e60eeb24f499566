/* The one decision on whether a run or a comparison passes. docs/ci.md states the rules. */
#ifndef LIFT_GATE_H
#define LIFT_GATE_H

#include "bench/result/gate_decision.h"

typedef struct gate_input {
    bool is_partial;
    bool has_mismatch; /* a wrong answer that fails the gate */
    bool checks_speed; /* otherwise the verdicts on speed are only informative */
    bool allows_unclear;
    gate_obstacle obstacle;
    change_list rows, geomeans;
} gate_input;

/* `run` has been analysed. */
gate_input summarize_run(const run_result *run);
gate_input summarize_comparison(const comparison *result);

gate_decision evaluate_gate(gate_input input);

#endif
