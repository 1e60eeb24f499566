/* What this machine lets the process use. */
#ifndef LIFT_MACHINE_H
#define LIFT_MACHINE_H

#include "support/errors.h"

#include <sched.h>
#include <stddef.h>

/* What the process's control groups allow. Either may be infinite. */
typedef struct cgroup_limits {
    double cores, free_bytes;
} cgroup_limits;

/* `root` is the directory that contains proc and sys. */
cgroup_limits read_cgroup_limits(const char *root);

/* The cores that the process may run on, or fewer if its control groups have a quota. */
unsigned get_core_count(void);

/* Restricts the calling thread to `cores`, and returns those that it had. */
cpu_set_t set_thread_cores(const cpu_set_t *cores);

/* The minimum over the machine, the process's control groups and its ulimits. */
size_t get_available_memory(void);

/* Fails, with both amounts, if `job` needs more memory than is free. */
[[nodiscard]] bool require_memory(size_t bytes, const char *job, error *err);

/* The CPU time that all processes but this one and its finished children have used so far, as
 * seconds of all cores together. */
double get_foreign_cpu_time(void);

const char *get_cpu_name(void);

#endif
