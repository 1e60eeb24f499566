/* Times one row, a slice at a time, and keeps its samples. */
#ifndef LIFT_ROW_TIMER_H
#define LIFT_ROW_TIMER_H

#include "bench/harness/timing/rows.h"
#include "bench/harness/timing/slice.h"

enum { FIRST_WARMUP_CASES = 16 }; /* which load a process's code pages, whatever the size */

typedef struct answer_cache {
    int32_t *items; /* released with free */
    size_t count;
} answer_cache;

/* One solver on the row. */
typedef struct solver_samples {
    timing_row row;
    timer_sample round_sum, total_sum;
    uint64_t slowest_batch; /* by time per case */
    double slowest_time;
} solver_samples;

typedef struct row_timer {
    const row_plan *plan;
    case_group *group;
    bool counts_work;
    uint64_t first_batch, batch_count; /* this shard's part of the plan */
    uint64_t period;     /* after so many calls the same cases recur, in another process */
    uint64_t call_count; /* in all rounds */
    double call_seconds; /* of the fastest solver, in the last slice */
    answer_cache expected, warmup_expected;
    solver_samples solvers[MAX_SOLVERS];
    struct {
        uint64_t calls, cases, floors, warmup_cases;
        double seconds; /* of the fastest solver */
    } round;
} row_timer;

#define ENDLESS_PERIOD UINT64_MAX

/* Times one slice, which ends before the round has `max_round_calls`. */
[[nodiscard]] bool time_next_slice(worker_pool *pool, row_timer *row, uint64_t max_round_calls,
                                   error *err);

/* Gives the row's group a sample for each solver, and starts the next round. */
void finish_round(const session *s, row_timer *row);

#endif
