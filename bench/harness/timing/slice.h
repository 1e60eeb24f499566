/* A slice: each solver in turn makes the same consecutive calls, the first of which warm it up. */
#ifndef LIFT_SLICE_H
#define LIFT_SLICE_H

#include "bench/harness/session/worker_pool.h"

typedef struct slice_request {
    call_request calls; /* on the pool's whole batch, whose warm-up cases have expected answers */
    solver_mask solvers;
    bool has_expected; /* for the timed cases too */
} slice_request;

typedef struct slice_result {
    solver_mask solvers;              /* that took part and passed */
    call_result results[MAX_SOLVERS]; /* their wall time excludes what other processes used */
    lift_work work;
} slice_result;

[[nodiscard]] bool run_slice(worker_pool *pool, const slice_request *request, slice_result *result,
                             error *err);

/* Loads the cases, and runs them as a slice of one call. */
[[nodiscard]] bool run_single_call(worker_pool *pool, case_source source, call_mode mode,
                                   solver_mask solvers, slice_result *result, error *err);

#endif
