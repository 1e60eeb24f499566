#include "support/machine.h"

#include "support/files.h"
#include "support/text.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/times.h>
#include <unistd.h>

enum { KIB = 1024, SMALL_FILE = 16384 };

/* The rest of the line after `key`, or "". */
static const char *read_value(const char *path, const char *key)
{
    char contents[SMALL_FILE];
    const char *found =
        file_read_start(path, contents, sizeof contents) ? strstr(contents, key) : NULL;
    if (!found)
        return "";
    found += strlen(key);
    return format_string("%.*s", (int)strcspn(found, "\n"), found);
}

static double read_number(const char *path, const char *key, double fallback)
{
    const char *text = read_value(path, key);
    char *end;
    const double number = strtod(text, &end);
    return end == text ? fallback : number;
}

static double read_setting(const char *directory, const char *name, double fallback)
{
    return read_number(path_join(directory, name), "", fallback);
}

/* The kernel reclaims cached files before an allocation fails. The two lists exclude tmpfs and
 * shared memory, which it cannot reclaim. */
static double get_free_bytes(const char *directory, const char *limit, const char *usage,
                             const char *prefix)
{
    const char *stat = path_join(directory, "memory.stat");
    const double cache = read_number(stat, format_string("\n%sactive_file ", prefix), 0) +
                         read_number(stat, format_string("\n%sinactive_file ", prefix), 0);
    return read_setting(directory, limit, INFINITY) -
           fmax(read_setting(directory, usage, 0) - cache, 0);
}

/* No quota is "max" in version 2, and -1 in version 1. A fraction of a core gets a thread. */
static double count_quota_cores(double quota, double period)
{
    return quota > 0 && period > 0 ? ceil(quota / period) : INFINITY;
}

/* A directory has the files of version 2 or of version 1, and a missing file sets no limit. */
static cgroup_limits read_group_limits(const char *directory)
{
    const char *cpu_max = path_join(directory, "cpu.max");
    return (cgroup_limits){
        fmin(count_quota_cores(read_number(cpu_max, "", 0), read_number(cpu_max, " ", 0)),
             count_quota_cores(read_setting(directory, "cpu.cfs_quota_us", 0),
                               read_setting(directory, "cpu.cfs_period_us", 0))),
        fmin(
            get_free_bytes(directory, "memory.max", "memory.current", ""),
            get_free_bytes(directory, "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"))};
}

/* Each is mounted in /sys/fs/cgroup under its name. Version 2 names none. */
static const char *const controllers[] = {"", "cpu", "memory"};

/* The process's group, from lines like "4:cpu,cpuacct:/jobs/7", or "". */
static const char *find_cgroup(const char *root, const char *controller)
{
    char contents[SMALL_FILE], *rest = contents;
    file_read_start(path_join(root, "proc/self/cgroup"), contents, sizeof contents);
    for (char *line; (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        char *names = strsep(&line, ":");
        while (line && names)
            if (strcmp(strsep(&names, ","), controller) == 0)
                return format_string("%s", line);
    }
    return "";
}

/* Every group from the process's own up to the root can set a limit. */
cgroup_limits read_cgroup_limits(const char *root)
{
    cgroup_limits min = {INFINITY, INFINITY};
    for (size_t i = 0; i < COUNT_OF(controllers); i++) {
        const char *name = controllers[i], *group = find_cgroup(root, name);
        for (int length = (int)strlen(group); length >= 0; length--) {
            if (group[length] != '/' && group[length] != '\0')
                continue;
            const cgroup_limits own = read_group_limits(
                format_string("%s/sys/fs/cgroup/%s%.*s", root, name, length, group));
            min = (cgroup_limits){fmin(min.cores, own.cores), fmin(min.free_bytes, own.free_bytes)};
        }
    }
    return min;
}

static double get_ulimit_free_bytes(unsigned resource, const char *used_key)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return INFINITY;
    return (double)limit.rlim_cur - KIB * read_number("/proc/self/status", used_key, 0);
}

size_t get_available_memory(void)
{
    double min = KIB * read_number("/proc/meminfo", "MemAvailable:", 0x1p40);
    min = fmin(min, read_cgroup_limits("/").free_bytes);
    min = fmin(min, get_ulimit_free_bytes(RLIMIT_AS, "VmSize:"));
    min = fmin(min, get_ulimit_free_bytes(RLIMIT_DATA, "VmData:"));
    return (size_t)fmax(min, 0);
}

bool require_memory(size_t bytes, const char *job, error *err)
{
    const size_t available = get_available_memory();
    return bytes <= available || FAIL(err, "%s needs %s of memory, but only %s is available", job,
                                      format_bytes((double)bytes), format_bytes((double)available));
}

cpu_set_t set_thread_cores(const cpu_set_t *cores)
{
    cpu_set_t previous = {};
    sched_getaffinity(0, sizeof previous, &previous);
    sched_setaffinity(0, sizeof *cores, cores);
    return previous;
}

unsigned get_core_count(void)
{
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (unsigned)fmin((double)cores, read_cgroup_limits("/").cores) : 1;
}

double get_foreign_cpu_time(void)
{
    enum { COLUMNS = 7, IDLE = 3, WAITING = 4 };
    double busy = 0;
    char *rest = (char *)read_value("/proc/stat", "cpu ");
    for (int column = 0; column < COLUMNS; column++)
        busy += strtod(rest, &rest) * (column != IDLE && column != WAITING);
    struct tms own = {0};
    times(&own);
    busy -= (double)(own.tms_utime + own.tms_stime + own.tms_cutime + own.tms_cstime);
    return busy / (double)sysconf(_SC_CLK_TCK) / (double)sysconf(_SC_NPROCESSORS_ONLN);
}

const char *get_cpu_name(void)
{
    const char *name = read_value("/proc/cpuinfo", "model name\t: ");
    return *name ? name : "unknown CPU";
}
