/* Finds and saves the case on which each solver took longest. */
#ifndef LIFT_SLOWEST_CASE_H
#define LIFT_SLOWEST_CASE_H

#include "bench/harness/timing/rounds.h"

/* Times the cases of the row's slowest batch one by one. A case that beats the solver's record in
 * the session's result replaces slowest[solver]. */
[[nodiscard]] bool find_slowest_cases(worker_pool *pool, const row_timer *row, case_list *slowest,
                                      error *err);

/* Names the file after its contents. */
[[nodiscard]] bool save_slow_cases(case_span cases, const char *directory, const char **path,
                                   error *err);

#endif
