/* `bench`: cross-checks and times solvers on generated cases, or on the user's own. */
#ifndef LIFT_TIMING_H
#define LIFT_TIMING_H

#include "bench/harness/session/session.h"
#include "bench/harness/timing/rows.h"

/* The result's baseline and gate are already set. */
[[nodiscard]] bool run_timing(const run_options *run, const timing_options *options,
                              run_result *result, error *err);

/* The same within a session. */
[[nodiscard]] bool time_all_sizes(session *s, const timing_options *options, error *err);

#endif
