/* Times the rows of one size in rounds. A round starts a fresh process for each solver, and gives
 * each row one sample. docs/benchmarking.md explains the method. */
#ifndef LIFT_ROUNDS_H
#define LIFT_ROUNDS_H

#include "bench/harness/timing/row_timer.h"

typedef LIST_OF(row_timer) row_timer_list;

/* Adds a group to the session's result for each of the plan's rows. */
[[nodiscard]] bool time_in_rounds(worker_pool *pool, size_plan plan, const timing_options *options,
                                  row_timer_list *rows, error *err);

#endif
