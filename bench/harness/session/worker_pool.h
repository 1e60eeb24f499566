/* One thread's workers, which share a batch. Each starts when it is first called. A failed call is
 * triaged, and the batch is then loaded again. */
#ifndef LIFT_WORKER_POOL_H
#define LIFT_WORKER_POOL_H

#include "bench/harness/session/session.h"

/* Starts with its session set, and the rest zero. */
typedef struct worker_pool {
    session *session;
    batch batch;
    case_source source; /* of the batch */
    uint64_t load_count;
    solver_mask failed; /* in this pool's calls */
    worker_process reference, workers[MAX_SOLVERS][BUILD_VARIANT_COUNT];
    uint64_t layout;                      /* of the plugins that start next */
    case_list history;                    /* recent calls, in case a solver keeps state */
    void (*before_triage)(void *context); /* optional; it may wait for other pools */
    void *context;
} worker_pool;

[[nodiscard]] bool pool_load(worker_pool *pool, case_source source, error *err);

/* Writes the expected answers of the request's range. Adds to `work` unless that is NULL. */
[[nodiscard]] bool pool_compute_expected(worker_pool *pool, call_request range, lift_work *work,
                                         error *err);

/* `request` comes from make_request. `result` is all zeros if the solver has already failed. */
[[nodiscard]] bool pool_call(worker_pool *pool, size_t solver, build_variant variant,
                             const call_request *request, call_result *result, error *err);

/* Appends the batch to the history. */
void pool_extend_history(worker_pool *pool);

/* The next calls get fresh processes. */
void pool_stop_workers(worker_pool *pool);

void pool_free(worker_pool *pool);

#endif
