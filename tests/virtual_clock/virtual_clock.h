/* Virtual time for tests of the judge's limits, so that neither the machine nor its load affects a
 * verdict. runtime.c is linked into the program, and records its time. preload.c is preloaded into
 * bench, and reports that time in place of the kernel's. There is one clock, so bench must run with
 * --threads 1. The clock occupies the trace file, so there must be no guided search. */
#ifndef LIFT_VIRTUAL_CLOCK_H
#define LIFT_VIRTUAL_CLOCK_H

#include <stdint.h>

/* Of the current run. */
typedef struct virtual_clock {
    volatile int64_t cpu_nanoseconds;
    _Atomic int64_t pending_sleep_nanoseconds;
} virtual_clock;

enum { NANOSECONDS_PER_SECOND = 1000000000 };

#endif
