/* `bench --profile`: solvers in a loop in their workers, sampled by a timer or by another tool. */
#ifndef LIFT_PROFILE_H
#define LIFT_PROFILE_H

#include "bench/harness/timing/timing.h"
#include "bench/result/profile_result.h"

/* The solvers alternate for options->seconds in all. */
[[nodiscard]] bool run_profile(solver_list configs, const timing_options *options, uint64_t seed,
                               profile_result *result, error *err);

#endif
