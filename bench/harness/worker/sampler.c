#include "bench/harness/worker/sampler.h"

#include "support/process.h"

#include <dlfcn.h>
#include <link.h>
#include <signal.h>
#include <time.h>
#include <ucontext.h>

enum { PERIOD_NANOSECONDS = 499'000 };

/* Global, for the signal handler. */
static struct {
    struct dl_find_object object;
    sample_buffer *samples;
    timer_t timer;
    long remaining_nanoseconds; /* of the period, since a request may be shorter than that */
} sampler;

static bool is_in_object(uintptr_t address)
{
    return address >= (uintptr_t)sampler.object.dlfo_map_start &&
           address < (uintptr_t)sampler.object.dlfo_map_end;
}

/* In a leaf function of another library, such as memset, the caller's line gets the sample. */
[[gnu::no_sanitize_address]] static void record_sample(int, siginfo_t *, void *context)
{
    const mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
#ifdef __x86_64__
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives registers as integers */
    const uintptr_t caller = *(const uintptr_t *)registers->gregs[REG_RSP],
                    counter = (uintptr_t)registers->gregs[REG_RIP];
#else
    const uintptr_t caller = registers->regs[30], counter = registers->pc;
#endif
    const uintptr_t address = is_in_object(counter) ? counter : caller - 1;
    const uint32_t index = sampler.samples->count++;
    if (index < MAX_SAMPLES)
        sampler.samples->offsets[index] =
            is_in_object(address) ? (uint32_t)(address - sampler.object.dlfo_link_map->l_addr) : 0;
}

/* The CPU clock reaches every thread, but fires only at scheduler ticks. */
bool sampler_start(const lift_solver *solver, sample_buffer *samples, error *err)
{
    const struct itimerspec period = {.it_interval.tv_nsec = PERIOD_NANOSECONDS,
                                      .it_value.tv_nsec = sampler.remaining_nanoseconds > 0
                                                              ? sampler.remaining_nanoseconds
                                                              : PERIOD_NANOSECONDS};
    const struct sigaction action = {.sa_sigaction = record_sample,
                                     .sa_flags = SA_SIGINFO | SA_RESTART};
    samples->count = 0;
    sampler.samples = samples;
    return (_dl_find_object((void *)solver, &sampler.object) == 0 &&
            sigaction(SIGPROF, &action, NULL) == 0 &&
            timer_create(has_started_tasks() ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC,
                         &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGPROF},
                         &sampler.timer) == 0 &&
            timer_settime(sampler.timer, 0, &period, NULL) == 0) ||
           FAIL_ERRNO(err, "start", "the profiler's timer");
}

void sampler_stop(void)
{
    struct itimerspec remaining = {};
    timer_gettime(sampler.timer, &remaining);
    sampler.remaining_nanoseconds = remaining.it_value.tv_nsec;
    timer_delete(sampler.timer);
}
