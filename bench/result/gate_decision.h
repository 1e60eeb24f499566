/* What evaluate_gate decides about a run or a comparison. Reports only put it into words. */
#ifndef LIFT_GATE_DECISION_H
#define LIFT_GATE_DECISION_H

#include "bench/result/run_result.h"

/* Each has its own exit code. The zero value is not a pass. */
typedef enum outcome { OUTCOME_UNDECIDED, OUTCOME_FAIL, OUTCOME_PASS } outcome;

/* Why some solver has no verdict on its speed. */
typedef struct gate_obstacle {
    enum {
        OBSTACLE_NONE,
        OBSTACLE_BASELINE_FAILED,
        OBSTACLE_MISSING_ROW,
        OBSTACLE_NO_CANDIDATE,
        OBSTACLE_BROKEN_BUILD,
        OBSTACLE_DROPPED_SOLVER
    } kind;
    const char *solver, *family; /* these and `floors` identify a missing row */
    uint64_t floors;
} gate_obstacle;

typedef struct gate_decision {
    outcome outcome;
    enum { REASON_NONE, REASON_PARTIAL, REASON_MISMATCH, REASON_OBSTACLE, REASON_SPEED } reason;
    change_kind deciding_kind; /* of REASON_SPEED */
    gate_obstacle obstacle;    /* set even if another reason takes precedence */
    size_t row_counts[CHANGE_KINDS], geomean_counts[CHANGE_KINDS];
    outcome change_outcomes[CHANGE_KINDS]; /* of a single row or geometric mean */
} gate_decision;

#endif
