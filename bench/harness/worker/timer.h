/* Times calls: wall time, CPU time and, where the kernel offers them, hardware counters. */
#ifndef LIFT_TIMER_H
#define LIFT_TIMER_H

#include "bench/harness/worker/guard_pages.h"

/* Nanoseconds and events, less the cost of measuring them. */
typedef struct timer_sample {
    double wall, cpu;
    double off_cpu; /* the part of `wall` in which the calling thread is known not to have run */
    double cycles, branch_misses;
    double counted_cases; /* a multiplexed counter may miss a whole call */
} timer_sample;

/* Belongs to the thread that opened it. Its counters include the threads that start later. */
typedef struct timer {
    int cycle_counter, miss_counter; /* descriptors, or -1 */
    bool has_precise_cpu_clock;
    timer_sample overhead;
} timer;

timer timer_open(void);
void timer_close(const timer *t);

/* `cpu` is that of the calling thread. */
timer_sample time_call(const timer *t, const lift_solver *solver, const solver_call *call);

void add_sample(timer_sample *sum, timer_sample sample);

/* As the kernel gives it. With more events than counters, each runs for only part of the time. */
typedef struct counter_reading {
    uint64_t count, enabled, running;
} counter_reading;

/* The events between two readings, scaled to the whole time. NAN if the counter never ran. */
double count_events(counter_reading before, counter_reading after);

#endif
