/* Times are seconds. A deadline is a time on the clock of get_monotonic_time, or INFINITY. */
#ifndef LIFT_CLOCK_H
#define LIFT_CLOCK_H

#include "support/interrupt.h"

#include <math.h>
#include <time.h>

/* 0 if the clock no longer exists, like that of a process that has exited. */
static inline double read_clock(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static inline double get_monotonic_time(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

static inline bool should_stop(double deadline)
{
    return is_interrupted() || get_monotonic_time() >= deadline;
}

#endif
