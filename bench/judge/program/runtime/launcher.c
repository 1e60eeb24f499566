/* A small process that forks the program once for each request. Linked into a C or C++ program, it
 * saves loading the program for every run. Linked into bench, it starts any other program without
 * the memory of a large parent, which wait4 would count as the child's.
 *
 * A program may define its own `read` or `wait`, which would replace the C library's here too. So
 * this file makes bare system calls. */
#include "protocol.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The C library has to take part in a fork, and glibc has a second name for it. */
#ifdef __GLIBC__
pid_t library_fork(void) __asm__("__fork");
#else
#define library_fork fork
#endif

static void reply(launch_reply message)
{
    syscall(SYS_write, CONTROL_DESCRIPTOR, &message, sizeof message);
}

/* Returns the variable's value, and hides it from the program's own children. */
static const char *take_mode(char **environment)
{
    for (; *environment; environment++) {
        const char *wanted = LAUNCH_VARIABLE, *text = *environment;
        while (*wanted && *wanted == *text)
            wanted++, text++;
        if (!*wanted) {
            **environment = '_';
            return text;
        }
    }
    return 0;
}

static void prepare_child(launch_request request)
{
    syscall(SYS_setpgid, 0, 0);
    syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    const int64_t file_size[] = {request.output_bytes, request.output_bytes};
    syscall(SYS_prlimit64, 0, RLIMIT_FSIZE, file_size, 0);
    if (request.keep_messages)
        syscall(SYS_dup3, MESSAGES_DESCRIPTOR, STDERR_FILENO, 0);
    for (int descriptor = CONTROL_DESCRIPTOR; descriptor < TRACE_DESCRIPTOR; descriptor++)
        syscall(SYS_close, descriptor);
}

static void await_child(pid_t child)
{
    /* Until it is reaped, the child keeps its number, so the signal cannot reach a stranger's
     * group. */
    siginfo_t ignored;
    while (syscall(SYS_waitid, P_PID, child, &ignored, WEXITED | WNOWAIT, 0) < 0 && errno == EINTR)
        continue;
    if (syscall(SYS_getpgid, child) == child) /* in a sandbox it stays in this group */
        syscall(SYS_kill, -child, SIGKILL);
    int status = 0;
    struct rusage used = {0};
    syscall(SYS_wait4, child, &status, 0, &used);
    if (syscall(SYS_wait4, -1, 0, WNOHANG, 0) >= 0) {
        reply((launch_reply){.kind = LAUNCH_STRAYS});
        while (syscall(SYS_wait4, -1, 0, 0, 0) > 0)
            continue;
    }
    const int64_t seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
    reply((launch_reply){LAUNCH_ENDED, status,
                         seconds * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec,
                         used.ru_maxrss});
}

/* Runs before the program's own constructors, so each child starts afresh. */
__attribute__((constructor(102))) static void serve(int count, char **words, char **environment)
{
    const char *mode = take_mode(environment);
    if (!mode)
        return;
    syscall(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); /* orphans come here, not to init */
    reply((launch_reply){.kind = LAUNCH_READY});
    launch_request request;
    for (pid_t child;
         syscall(SYS_read, CONTROL_DESCRIPTOR, &request, sizeof request) == sizeof request &&
         (child = library_fork()) >= 0;) {
        if (child > 0) {
            await_child(child);
            continue;
        }
        prepare_child(request);
        errno = 0;
        if (*mode == *LAUNCH_MAIN)
            return;
        if (count > 1)
            syscall(SYS_execve, words[1], words + 1, environment);
        _exit(EXEC_FAILED);
    }
    _exit(0);
}
