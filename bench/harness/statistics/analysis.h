/* From a run's samples to its figures. docs/benchmarking.md explains the method. */
#ifndef LIFT_ANALYSIS_H
#define LIFT_ANALYSIS_H

#include "bench/result/run_result.h"

/* Computes each row's times, speed-up, ties and verdict, and each solver's growth and geometric
 * mean. It can be called again after more samples. */
void analyse_timings(run_result *run);

/* The same for a run from a file. Its samples are first scaled to match each row's time. That
 * converts the medians of release 1.0, and lets a user edit a time to test their gate. */
void analyse_stored_timings(run_result *run);

/* Analyses the run as an interim look of decision.h. Returns whether more samples of the groups
 * from `first_group` on would add little: their intervals are narrow, or in a gate their verdicts
 * are final. */
bool are_groups_settled(run_result *run, size_t first_group, uint32_t look, bool has_later_rows);

#endif
