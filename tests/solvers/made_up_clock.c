/* Preloaded into bench, it gives each worker a clock that moves only as its solver says. Timings
 * are then the same on any machine, under any load. */
#include "made_up_clock.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { READING = 20, TICK = 4000000, SECOND = 1000000000 };

static bool is_worker;
static long elapsed, off_cpu;

__attribute__((constructor)) static void find_role(int count, char **words)
{
    is_worker = count > 1 && strcmp(words[1], "--worker") == 0;
}

void spend(long nanoseconds)
{
    elapsed += nanoseconds;
}

void spend_off_cpu(long nanoseconds)
{
    off_cpu += nanoseconds;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc reserves its own */
int clock_gettime(clockid_t clock, struct timespec *time)
{
    if (!is_worker)
        return (int)syscall(SYS_clock_gettime, clock, time);
    elapsed += READING;
    long reading = elapsed + (clock == CLOCK_MONOTONIC ? off_cpu : 0);
    if (clock != CLOCK_MONOTONIC && getenv("COARSE_CPU_CLOCK"))
        reading -= reading % TICK;
    *time = (struct timespec){reading / SECOND, reading % SECOND};
    return 0;
}
