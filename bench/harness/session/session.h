/* One run of bench or bench fuzz: its solvers' state, and its result so far. */
#ifndef LIFT_SESSION_H
#define LIFT_SESSION_H

#include "bench/harness/triage/triage.h"

#include <pthread.h>

typedef struct run_options {
    solver_list solvers;
    unsigned min_level, max_level;
    uint64_t seed;
    shard shard;
    unsigned thread_count;
    triage_options triage;
} run_options;

/* Bit i stands for solver i. */
typedef uint64_t solver_mask;
#define ALL_SOLVERS UINT64_MAX

static inline solver_mask get_solver_bit(size_t index)
{
    return (solver_mask)1 << index;
}

typedef struct session {
    const run_options *options;
    solver_state solvers[MAX_SOLVERS]; /* in the order of options->solvers and result->solvers */
    size_t solver_count;
    solver_mask plugins;
    _Atomic solver_mask failed; /* these have left the run; all have once the reference fails */
    _Atomic solver_mask race_checked; /* these have had a call under ThreadSanitizer */
    run_result *result;
    double start_time;
    _Atomic double deadline; /* triage extends it */
    pthread_mutex_t lock;    /* on the result and the progress listener */
} session;

/* Completes `identity` from the options. Set result->is_fuzz first. */
session session_start(const run_options *options, workload_identity identity, run_result *result);

/* The solvers that have not failed. */
solver_mask get_active_solvers(const session *s);

/* Adds cases that `solvers` have answered to the result, and to `group` unless that is NULL. */
void session_add_cases(session *s, case_span cases, const int32_t *expected, solver_mask solvers,
                       case_group *group);

/* A solver's first failure becomes its finding, and it leaves the run. */
[[nodiscard]] bool session_add_failure(session *s, const failed_call *call, error *err);

/* Returns false if `is_complete` is, and leaves that error. Also fails if nothing was checked, or
 * if a solver that the user named got no case. */
[[nodiscard]] bool session_finish(session *s, bool is_complete, error *err);

#endif
