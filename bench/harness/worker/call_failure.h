/* How a solver failed in one call. */
#ifndef LIFT_CALL_FAILURE_H
#define LIFT_CALL_FAILURE_H

#include "bench/result/run_result.h"

#define UNWRITTEN_ANSWER (-0x5a5a5a5a)

typedef enum failure_kind {
    FAILURE_NONE,
    FAILURE_WRONG_ANSWER,
    FAILURE_INVALID_CERTIFICATE, /* of the reference */
    FAILURE_CHANGED_INPUT,
    FAILURE_SCRATCH_CANARY,
    FAILURE_ANSWERS_CANARY,
    FAILURE_LEAK,
    FAILURE_UNINITIALIZED,
    FAILURE_SANITIZER,
    FAILURE_TIMEOUT,
    FAILURE_CRASH,
    FAILURE_JUMPS_OVERFLOW, /* this and the rest are crashes on a guard page */
    FAILURE_JUMPS_UNDERFLOW,
    FAILURE_SCRATCH_OVERFLOW,
    FAILURE_ANSWERS_OVERFLOW,
    FAILURE_ANSWERS_UNDERFLOW,
    FAILURE_CASES_OVERFLOW,
} failure_kind;

typedef enum call_step {
    STEP_NONE, /* none of the solver's code is running, so a crash is an error of the harness */
    STEP_LOAD,
    STEP_SCRATCH_BYTES,
    STEP_SOLVE,
    STEP_SOLVE_AGAIN,  /* the last case alone, at the same address, with K[A] changed */
    STEP_BETWEEN_CALLS /* STEP_NONE, once the solver has started threads, which may still run */
} call_step;

typedef struct call_failure {
    failure_kind kind;
    call_step step;
    int wait_status;             /* of a crash */
    double timeout;              /* that expired */
    size_t call_start, call_end; /* the failed call's cases, within the request */
    size_t case_index; /* of the first wrong answer, among the cases that the solver got */
    size_t wrong_count;
    int32_t answer, expected;
} call_failure;

verdict get_failure_verdict(const call_failure *failure);

/* Follows the solver's name: "answered 2 for case 1, but the correct answer is 3". */
const char *describe_failure(const call_failure *failure);

bool is_same_failure(const call_failure *a, const call_failure *b);

/* K[A] for STEP_SOLVE_AGAIN. It turns an answer of 1 into -1, and any other but 0 into 1. */
uint32_t get_changed_jump(const lift_case *building);

#endif
