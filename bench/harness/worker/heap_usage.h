/* The memory that a solver allocates for itself. Runs in a fresh worker. */
#ifndef LIFT_HEAP_USAGE_H
#define LIFT_HEAP_USAGE_H

#include "bench/harness/worker/guard_pages.h"

/* Makes the call, and returns its peak resident bytes beyond the cases and the scratch; 0 if that
 * is only a few pages. */
size_t measure_heap_usage(const lift_solver *solver, const solver_call *call);

#endif
