/* A time limit that keeps the given programs' scores, with a margin on both sides. */
#ifndef LIFT_TIME_LIMIT_H
#define LIFT_TIME_LIMIT_H

#include "bench/judge/testset/trials.h"

/* The limit nearest to `usual` that leaves a margin to both times, or 0 if none does. */
double separating_limit(double passing_seconds, double failing_seconds, double usual);

/* Fills in the suite's proposal from the chosen files, and makes it the suite's limit unless the
 * options give one. Programs that ran out of time run again, for longer. */
bool propose_time_limit(const judge_options *options, const trial_grid *grid, error *err);

#endif
