#include "bench/judge/support/process_checks.h"

#include "support/clock.h"
#include "support/files.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* The maximum over its threads, since Java's first thread only waits for the others. */
static double get_queued_seconds(pid_t process)
{
    char path[64], fields[128], *second;
    snprintf(path, sizeof path, "/proc/%d/task/*/schedstat", process);
    glob_t threads = {0};
    double max_seconds = 0;
    glob(path, GLOB_NOSORT, NULL, &threads);
    for (size_t i = 0; i < threads.gl_pathc; i++)
        if (file_read_start(threads.gl_pathv[i], fields, sizeof fields) &&
            (second = strchr(fields, ' ')))
            max_seconds = fmax(max_seconds, 1e-9 * strtod(second, NULL));
    globfree(&threads);
    return max_seconds;
}

static void add_usage(pid_t process, void *context)
{
    process_usage *sum = context;
    sum->processes++;
    sum->resident_bytes += get_resident_bytes(process);
    sum->queued_seconds = fmax(sum->queued_seconds, get_queued_seconds(process));
    clockid_t clock;
    if (clock_getcpuclockid(process, &clock) == 0)
        sum->cpu_seconds += read_clock(clock);
}

process_usage process_descendants_usage(pid_t parent)
{
    process_usage sum = {0};
    visit_descendants(parent, add_usage, &sum);
    return sum;
}

bool process_is_descendant(pid_t process, pid_t ancestor)
{
    while (process > 1)
        if ((process = get_parent_pid(process)) == ancestor)
            return true;
    return false;
}

bool require_ulimit(int resource, double amount, error *err)
{
    struct rlimit limit = {.rlim_max = RLIM_INFINITY};
    getrlimit((unsigned)resource, &limit);
    const double hard_limit = (double)limit.rlim_max;
    const ulimit_spec *spec = ulimits;
    while (spec->resource != resource)
        spec++;
    return amount <= hard_limit ||
           FAIL(
               err,
               "'ulimit -H%c' is %s here, but the judge's limits need %s; raise it, or lower those",
               spec->option, spec->format(hard_limit), spec->format(amount));
}
