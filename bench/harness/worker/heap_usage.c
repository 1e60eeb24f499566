#include "bench/harness/worker/heap_usage.h"

#include "support/files.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    NOISE_PAGES = 8,
    PEAK_RESOLUTION = 1 << 20 /* the kernel's record of the peak is approximate */
};

typedef struct memory_usage {
    int64_t anonymous; /* exact */
    int64_t peak;      /* approximate, and without code pages */
} memory_usage;

static int64_t parse_bytes(const char *text, const char *label)
{
    const char *line = strstr(text, label);
    return line ? strtoll(line + strlen(label), NULL, 10) * 1024 : 0;
}

static memory_usage read_memory_usage(void)
{
    char status[8192] = "", maps[2048] = "";
    file_read_start("/proc/self/status", status, sizeof status);
    file_read_start("/proc/self/smaps_rollup", maps, sizeof maps);
    return (memory_usage){.anonymous = parse_bytes(maps, "\nAnonymous:"),
                          .peak =
                              parse_bytes(status, "\nVmHWM:") - parse_bytes(status, "\nRssFile:")};
}

/* Small blocks then stay resident once freed, so they are counted exactly. Large ones show in the
 * peak. Returns whether the peak was reset. */
static bool reset_peak(void)
{
    prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
    malloc_trim(0);
    mallopt(M_TRIM_THRESHOLD, INT32_MAX);
    mallopt(M_MMAP_THRESHOLD, 2 * PEAK_RESOLUTION);
    const int file = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    const bool is_reset = file >= 0 && write(file, "5", 1) == 1;
    if (file >= 0)
        close(file);
    return is_reset;
}

size_t measure_heap_usage(const lift_solver *solver, const solver_call *call)
{
    const bool has_peak = reset_peak();
    const memory_usage before = read_memory_usage();
    solver->solve(call->cases.items, call->cases.count, call->answers, call->scratch);
    const memory_usage after = read_memory_usage();
    const int64_t retained = after.anonymous - before.anonymous, peak = after.peak - before.peak;
    const int64_t bytes = has_peak && peak > retained + PEAK_RESOLUTION / 2 ? peak : retained;
    return bytes > NOISE_PAGES * sysconf(_SC_PAGESIZE) ? (size_t)bytes : 0;
}
