/* Compares the speed-ups of two stored runs. docs/ci.md explains the method. */
#ifndef LIFT_COMPARE_H
#define LIFT_COMPARE_H

#include "bench/result/workload.h"

/* `runs` has the old run first, and both have been analysed. Fails if they cannot be compared,
 * unless the new run has mismatches, which decide the result by themselves. */
[[nodiscard]] bool compare_runs(run_pair runs, double threshold, comparison *result, error *err);

#endif
