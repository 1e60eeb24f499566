/* Checks on the processes that the judge starts. */
#ifndef LIFT_PROCESS_CHECKS_H
#define LIFT_PROCESS_CHECKS_H

#include "support/process.h"

typedef struct process_usage {
    double cpu_seconds;
    double queued_seconds; /* the longest time that any thread has spent in the run queue */
    size_t resident_bytes, processes;
} process_usage;

/* The current usage of the descendants of `parent`. */
process_usage process_descendants_usage(pid_t parent);

bool process_is_descendant(pid_t process, pid_t ancestor);

/* Fails if the hard limit on RLIMIT_STACK, _FSIZE, _AS, _DATA or _CPU is below `amount`. */
[[nodiscard]] bool require_ulimit(int resource, double amount, error *err);

#endif
