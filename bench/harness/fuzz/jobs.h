/* Numbered jobs on several threads, each with its own worker pool. */
#ifndef LIFT_JOBS_H
#define LIFT_JOBS_H

#include "bench/harness/session/worker_pool.h"

typedef struct job_list {
    bool (*run)(worker_pool *pool, const void *context, uint64_t index, error *err);
    const void *context;
    uint64_t count;
    solver_mask targets;
    bool is_unsharded; /* every shard runs every job */
    unsigned thread_count;
    const char *stage; /* for the progress listener */
} job_list;

/* Runs this shard's jobs, until the session's deadline or until no target is active. Without a
 * deadline, a solver's finding comes from the first job that it fails, on any number of threads. */
[[nodiscard]] bool run_jobs(session *s, job_list jobs, uint64_t *started_count, error *err);

#endif
