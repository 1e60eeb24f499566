/* The fuzzer's search over whole calls. It is cut into numbered jobs, each a search of its own in
 * fresh workers, so that a job is the same on any thread and in any shard. */
#ifndef LIFT_CALL_SEARCH_H
#define LIFT_CALL_SEARCH_H

#include "bench/harness/fuzz/check.h"
#include "bench/harness/fuzz/corpus.h"

typedef struct search_config {
    uint64_t case_count;            /* of all jobs together */
    number_span sizes;              /* if there are any, no others are used */
    uint32_t max_floors;            /* of a building */
    uint32_t max_jumps;             /* of a call */
    uint64_t max_instrumented_cost; /* of a call that goes to the instrumented build too */
    double late_time;               /* from which a costly call ends at the deadline */
    solver_mask targets;
    bool is_plugin;
    call_archive *archive; /* or NULL */
    const corpus *corpus;
} search_config;

uint64_t count_search_jobs(const search_config *config);

/* `context` is a search_config. */
[[nodiscard]] bool run_search_job(worker_pool *pool, const void *context, uint64_t index,
                                  error *err);

#endif
