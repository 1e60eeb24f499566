/* For a program built with -fsanitize-coverage=trace-pc: each basic block costs a fixed CPU time.
 */
#include "bench/judge/program/runtime/protocol.h"
#include "virtual_clock.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { BLOCK_NANOSECONDS = 10 };

static virtual_clock *get_clock(void)
{
    static virtual_clock *shared;
    if (!shared)
        shared =
            mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, TRACE_DESCRIPTOR, 0);
    if (shared == MAP_FAILED)
        abort();
    return shared;
}

void spend_cpu_time(long nanoseconds)
{
    get_clock()->cpu_nanoseconds += nanoseconds;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the compiler calls it */
void __sanitizer_cov_trace_pc(void)
{
    spend_cpu_time(BLOCK_NANOSECONDS);
}

static int sleep_nanoseconds(int64_t duration)
{
    get_clock()->pending_sleep_nanoseconds = duration;
    while (get_clock()->pending_sleep_nanoseconds > 0)
        sched_yield();
    return 0;
}

int usleep(unsigned microseconds)
{
    return sleep_nanoseconds((int64_t)microseconds * 1000);
}

unsigned sleep(unsigned seconds)
{
    return (unsigned)sleep_nanoseconds((int64_t)seconds * NANOSECONDS_PER_SECOND);
}
