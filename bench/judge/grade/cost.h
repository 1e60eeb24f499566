/* What a right program costs, on hard cases that are the same for every program and seed. */
#ifndef LIFT_COST_H
#define LIFT_COST_H

#include "bench/judge/verdict/submission.h"

/* Sets the result's cost, but for its rank. A failure on a hard case becomes the finding; after a
 * user's own tests, which alone decide the verdict, it becomes a note. */
bool measure_cost(submission *s);

#endif
