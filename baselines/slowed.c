/* `textbook` as a plugin, made slower by a known share or in a known way. The gates are measured on
 * it. */
#include <lift.h>

#include <time.h>

#ifndef SHARE
#define SHARE 0 /* of its time that is added to every call */
#endif
#ifndef STALL_EVERY
#define STALL_EVERY 0 /* calls; the stalls add 10 microseconds a call */
#endif

static double seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static size_t scratch_bytes(uint32_t floors)
{
    return lift_solver_find("textbook")->scratch_bytes(floors);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    static unsigned calls;
    const double started = seconds();
    lift_solver_find("textbook")->solve(cases, count, answers, scratch);
    const double solved = seconds();
    while (seconds() < solved + SHARE * (solved - started))
        continue;
    if (++calls != STALL_EVERY)
        return;
    calls = 0;
    for (const double end = cpu_seconds() + 1e-5 * STALL_EVERY; cpu_seconds() < end;)
        continue;
}

const lift_solver lift_plugin = {LIFT_ABI, "slowed",      "textbook, slowed by a known share",
                                 0,        scratch_bytes, solve};
