/* A BFS with a known extra cost, for measuring the timing method. The macros change only data, so
 * every build has the same code:
 *
 *   EXTRA_FRACTION   it spins for that fraction of each call's time
 *   USES_CHILD       a child process does the spinning, and the caller yields meanwhile
 *
 * With -fopenmp, it solves the cases on all cores. */
#include "array_bfs.h"

#include <lift.h>

#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifndef EXTRA_FRACTION
#define EXTRA_FRACTION 0
#endif
#ifndef USES_CHILD
#define USES_CHILD 0
#endif

enum { MAX_FLOORS = 1024 };

static volatile struct {
    double extra_fraction;
    int uses_child, keeps_data_section;
} settings = {EXTRA_FRACTION, USES_CHILD, 1};

static double read_seconds(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void spin(clockid_t clock, double seconds)
{
    for (const double end = read_seconds(clock) + seconds; read_seconds(clock) < end;)
        continue;
}

static void spin_in_child(double seconds)
{
    static _Atomic double *pending;
    if (!pending) {
        pending =
            mmap(NULL, sizeof *pending, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        for (const pid_t parent = getpid(), child = fork(); child == 0; sched_yield()) {
            if (getppid() != parent)
                _exit(0);
            if (*pending > 0) {
                spin(CLOCK_THREAD_CPUTIME_ID, *pending);
                *pending = 0;
            }
        }
    }
    for (*pending = seconds; *pending > 0;)
        sched_yield();
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    (void)scratch;
    const double start = read_seconds(CLOCK_MONOTONIC);
#ifdef _OPENMP
#pragma omp parallel for
#endif
    for (size_t i = 0; i < count; i++) {
        uint32_t queue[MAX_FLOORS];
        uint8_t visited[MAX_FLOORS];
        answers[i] =
            array_bfs(cases[i].k, cases[i].floors, cases[i].from, cases[i].to, visited, queue);
    }
    const double end = read_seconds(CLOCK_MONOTONIC),
                 extra = settings.extra_fraction * (end - start);
    if (settings.uses_child)
        spin_in_child(extra);
    while (read_seconds(CLOCK_MONOTONIC) < end + extra)
        continue;
}

static size_t get_scratch_bytes(uint32_t floors)
{
    (void)floors;
    return 0;
}

const lift_solver lift_plugin = {LIFT_ABI,   "timed-bfs",       "a BFS with a known extra cost",
                                 MAX_FLOORS, get_scratch_bytes, solve};
