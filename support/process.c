/* Finding, starting and ending child processes. */
#include "support/process.h"

#include "support/files.h"
#include "support/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* As fork, with default signal handling and no core dumps in the child. */
static pid_t process_fork(error *err)
{
    fflush(NULL); /* or a child that calls exit would write the parent's buffers again */
    const pid_t parent = getpid(), child = fork();
    if (child < 0)
        error_from_errno(err, "start", "a process");
    if (child >= 0)
        setpgid(child, 0); /* in both, since either may run first */
    if (child != 0)
        return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    static const int handled[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < COUNT_OF(handled); i++)
        signal(handled[i], SIG_DFL);
    signal(SIGTTOU, SIG_IGN); /* its group is in the background, but may print */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return 0;
}

int process_kill(pid_t child)
{
    process_signal_descendants(child, SIGKILL);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

const char *describe_wait_status(int status)
{
    if (WIFSIGNALED(status))
        return format_string("was killed by signal %d (%s)", WTERMSIG(status),
                             strsignal(WTERMSIG(status)));
    return format_string("exited with code %d", WEXITSTATUS(status));
}

static const char *resolve_executable(const char *path)
{
    return access(path, X_OK) == 0 && !path_is_directory(path) ? path_make_absolute(path) : NULL;
}

const char *find_executable(const char *name)
{
    if (strchr(name, '/'))
        return resolve_executable(name);
    const char *search_path = getenv("PATH"), *found = NULL;
    const string_list directories = split_string(search_path ? search_path : "/usr/bin:/bin", ":");
    for (size_t i = 0; i < directories.count && !found; i++)
        found = resolve_executable(path_join(directories.items[i], name));
    return found;
}

bool has_started_tasks(void)
{
    struct rusage reaped = {};
    getrusage(RUSAGE_CHILDREN, &reaped);
    return !__libc_single_threaded || reaped.ru_minflt > 0 ||
           waitid(P_ALL, 0, &(siginfo_t){}, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

bool run_interruptibly(void (*compute)(void *context), void *context, error *err)
{
    const pid_t child = process_fork(err);
    if (child == 0) {
        compute(context);
        _exit(EXIT_SUCCESS);
    }
    siginfo_t exited = {};
    while (child > 0 && !is_interrupted() &&
           waitid(P_PID, (id_t)child, &exited, WEXITED | WNOHANG | WNOWAIT) == 0 && !exited.si_pid)
        nanosleep(&(struct timespec){.tv_nsec = 1'000'000}, NULL);
    const int status = child > 0 ? process_kill(child) : 0;
    if (is_interrupted())
        return FAIL(err, "interrupted");
    return child > 0 && (status == 0 || FAIL(err, "a child process %s; memory may have run out",
                                             describe_wait_status(status)));
}

static char own_executable[32];

/* Valgrind and QEMU redirect opening /proc/self/exe to the guest program, but not executing it. */
static void open_own_executable(void)
{
    const int descriptor = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        strcpy(own_executable, "/proc/self/exe"); /* it may be executable but not readable */
        return;
    }
    snprintf(own_executable, sizeof own_executable, "/proc/self/fd/%d",
             fcntl(descriptor, F_DUPFD_CLOEXEC, MAX_DESCRIPTORS));
    close(descriptor);
}

const char *get_own_executable(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_own_executable);
    return own_executable;
}

static bool is_overridden(string_list settings, const char *inherited)
{
    for (size_t i = 0; i < settings.count; i++)
        if (strncmp(settings.items[i], inherited, strcspn(inherited, "=") + 1) == 0)
            return true;
    return false;
}

/* `first`, then those of `rest` that it does not override, then NULL. */
static char **make_vector(string_list first, char **rest)
{
    size_t count = first.count;
    for (size_t i = 0; rest && rest[i]; i++)
        count++;
    char **vector = allocate(count + 1, sizeof *vector), **end = vector + first.count;
    if (first.count)
        memcpy(vector, first.items, first.count * sizeof *vector);
    for (; rest && *rest; rest++)
        if (!is_overridden(first, *rest))
            *end++ = *rest;
    return vector;
}

static void close_from(int first)
{
    if (syscall(SYS_close_range, first, ~0U, 0) != 0)
        for (long i = first, end = sysconf(_SC_OPEN_MAX); i < end; i++)
            close((int)i);
}

/* Other threads may hold locks, so this makes system calls only. */
static void exec_child(const command *spec, char **argv, char **environment)
{
    int duplicates[MAX_DESCRIPTORS];
    for (int i = 0; i < spec->descriptor_count; i++)
        duplicates[i] = fcntl(spec->descriptors[i], F_DUPFD_CLOEXEC, MAX_DESCRIPTORS);
    process_raise_limits(spec->stack_bytes); /* the shell's soft limits do not apply */
    if (spec->confine && !spec->confine(spec->context))
        _exit(127);
    for (int i = 0; i < spec->descriptor_count; i++)
        dup2(duplicates[i], i);
    if (spec->confine) /* confinement does not cover descriptors that are already open */
        close_from(spec->descriptor_count);
    /* The same addresses make a run repeatable, and older sanitizers need them on newer kernels. */
    if (!spec->uses_aslr)
        personality((unsigned long)personality(0xffffffff) | ADDR_NO_RANDOMIZE);
    if (!spec->directory || chdir(spec->directory) == 0)
        execve(argv[0], argv, environment);
    if (spec->exec_fallback)
        spec->exec_fallback(argv);
    _exit(127);
}

pid_t process_start(const command *spec, error *err)
{
    char **argv = make_vector(spec->argv, NULL),
         **environment =
             make_vector(spec->environment, spec->inherited ? spec->inherited : environ);
    const pid_t child = process_fork(err);
    if (child == 0)
        exec_child(spec, argv, environment);
    free(argv);
    free(environment);
    return child;
}
