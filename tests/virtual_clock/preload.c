/* Replaces every source of time in bench. Wall time advances only while the program sleeps. */
#include "bench/judge/program/runtime/protocol.h"
#include "virtual_clock.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = 25000000 }; /* the most that the runner counts for one poll */

static int trace_file;
static _Atomic int is_terminating;
static virtual_clock *shared;
static _Atomic int64_t wall_nanoseconds = NANOSECONDS_PER_SECOND;

__attribute__((constructor)) static void create_clock(void)
{
    unsetenv("LD_PRELOAD"); /* compilers keep the real clock */
    trace_file = (int)syscall(SYS_memfd_create, "clock", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, trace_file, 0);
    if (shared == MAP_FAILED || ftruncate(trace_file, sizeof(trace)) != 0)
        abort();
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc reserves its own */
int memfd_create(const char *name, unsigned flags)
{
    return strcmp(name, "trace") == 0 ? fcntl(trace_file, F_DUPFD_CLOEXEC, 0)
                                      : (int)syscall(SYS_memfd_create, name, flags);
}

/* A launch_request starts a run. */
ssize_t send(int socket, const void *buffer, size_t size, int flags)
{
    is_terminating = 0;
    shared->cpu_nanoseconds = 0;
    shared->pending_sleep_nanoseconds = 0;
    return sendto(socket, buffer, size, flags, NULL, 0);
}

ssize_t recv(int socket, void *buffer, size_t size, int flags)
{
    const ssize_t received = recvfrom(socket, buffer, size, flags, NULL, NULL);
    if (received == sizeof(launch_reply))
        ((launch_reply *)buffer)->cpu_microseconds = shared->cpu_nanoseconds / 1000;
    return received;
}

/* Stops the clock, so that no timeout expires while a program handles the signal. */
int kill(pid_t process, int signal)
{
    is_terminating = 1;
    return (int)syscall(SYS_kill, process, signal);
}

int poll(struct pollfd *sources, nfds_t count, int milliseconds)
{
    const int64_t pending = is_terminating ? 0 : shared->pending_sleep_nanoseconds;
    const int real_milliseconds = pending > 0 ? 0 : milliseconds;
    const struct timespec timeout = {real_milliseconds / 1000, real_milliseconds % 1000 * 1000000L};
    const int ready_count = ppoll(sources, count, milliseconds < 0 ? NULL : &timeout, NULL);
    if (ready_count == 0 && pending > 0) {
        const int64_t step = pending < TICK_NANOSECONDS ? pending : TICK_NANOSECONDS;
        wall_nanoseconds += step;
        shared->pending_sleep_nanoseconds -= step;
    }
    return ready_count;
}

/* The CPU clock of another process has a negative ID. bench's own CPU time is 0. */
int clock_gettime(clockid_t clock, struct timespec *time)
{
    const int64_t nanoseconds = clock < 0                  ? shared->cpu_nanoseconds
                                : clock == CLOCK_MONOTONIC ? wall_nanoseconds
                                                           : 0;
    *time = (struct timespec){nanoseconds / NANOSECONDS_PER_SECOND,
                              nanoseconds % NANOSECONDS_PER_SECOND};
    return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
