/* The seccomp filter. A call that is not listed here goes to the parent. */
#include "bench/judge/sandbox/sandbox_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

/* They reach only the caller's own memory, descriptors and children, or Landlock checks them. */
static const char harmless[] =
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close "
    "close_range dup dup2 dup3 pipe pipe2 sendfile splice tee copy_file_range fsync fdatasync "
    "ftruncate fallocate fadvise64 readahead flock umask getcwd chdir fchdir getdents "
    "getdents64 stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 "
    "readlink readlinkat getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr memfd_create "
    "brk mmap munmap mremap mprotect madvise mincore msync mlock munlock membarrier mbind "
    "get_mempolicy set_mempolicy pkey_alloc pkey_free pkey_mprotect map_shadow_stack "
    "fork vfork execve execveat exit exit_group wait4 waitid pidfd_open arch_prctl prctl "
    "personality set_tid_address set_robust_list rseq futex futex_waitv restart_syscall "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait "
    "sigaltstack signalfd signalfd4 pause alarm setitimer getitimer timer_create timer_settime "
    "timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime "
    "nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times poll ppoll "
    "select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 "
    "eventfd eventfd2 sendto sendmsg recvfrom recvmsg shutdown getsockname getpeername getsockopt "
    "setsockopt getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid "
    "getresuid getresgid getgroups setuid setgid setresuid setresgid capget getrlimit setrlimit "
    "getrusage getpriority getcpu getrandom sysinfo uname sched_yield sched_getaffinity "
    "sched_getparam sched_getscheduler sched_getattr sched_get_priority_max "
    "sched_get_priority_min riscv_flush_icache riscv_hwprobe";

/* A filter cannot see their arguments. Runtimes try them, and do without. */
static const char absent[] = "clone3 openat2 io_uring_setup";

/* They succeed and do nothing, so that one signal to the group ends every process. */
static const char ignored[] = "setsid setpgid";

const file_call file_calls[] = {
    {"open", CALL_OPENS, -1, 0, 1},
    {"openat", CALL_OPENS, 0, 1, 2},
    {"creat", CALL_WRITES, -1, 0, -1},
    {"mkdir", CALL_WRITES, -1, 0, -1},
    {"mkdirat", CALL_WRITES, 0, 1, -1},
    {"mknod", CALL_WRITES, -1, 0, -1},
    {"mknodat", CALL_WRITES, 0, 1, -1},
    {"rmdir", CALL_WRITES, -1, 0, -1},
    {"unlink", CALL_WRITES, -1, 0, -1},
    {"unlinkat", CALL_WRITES, 0, 1, -1},
    {"rename", CALL_WRITES, -1, 0, -1},
    {"renameat", CALL_WRITES, 0, 1, -1},
    {"renameat2", CALL_WRITES, 0, 1, -1},
    {"link", CALL_WRITES, -1, 0, -1},
    {"linkat", CALL_WRITES, 0, 1, -1},
    {"symlink", CALL_WRITES, -1, 1, -1},
    {"symlinkat", CALL_WRITES, 1, 2, -1},
    {"chmod", CALL_SETS_MODE, -1, 0, 1},
    {"fchmod", CALL_SETS_MODE, 0, -1, 1},
    {"fchmodat", CALL_SETS_MODE, 0, 1, 2},
    {"chown", CALL_SETS_OTHER, -1, 0, -1},
    {"lchown", CALL_SETS_OTHER, -1, 0, -1},
    {"fchown", CALL_SETS_OTHER, 0, -1, -1},
    {"fchownat", CALL_SETS_OTHER, 0, 1, -1},
    {"utime", CALL_SETS_OTHER, -1, 0, -1},
    {"utimes", CALL_SETS_OTHER, -1, 0, -1},
    {"utimensat", CALL_SETS_OTHER, 0, 1, -1},
    {"setxattr", CALL_SETS_OTHER, -1, 0, -1},
    {"fsetxattr", CALL_SETS_OTHER, 0, -1, -1},
    {0},
};

#define BITS(argument, mask, value) SCMP_CMP(argument, SCMP_CMP_MASKED_EQ, mask, value)

/* A name that this architecture lacks is left out. */
static bool add(scmp_filter_ctx filter, uint32_t action, const char *names,
                const struct scmp_arg_cmp *condition)
{
    const string_list each = split_string(names, " ");
    for (size_t i = 0; i < each.count; i++) {
        const int number = seccomp_syscall_resolve_name(each.items[i]);
        if (number >= 0 && seccomp_rule_add_array(filter, action, number, !!condition, condition))
            return false;
    }
    return true;
}

static bool add_conditional_calls(scmp_filter_ctx filter)
{
    const unsigned escapes = CLONE_PARENT | CLONE_NEWUSER, request_mask = 0xffffffff;
    const struct {
        const char *names;
        struct scmp_arg_cmp condition;
    } rows[] = {
        {"clone", BITS(0, escapes, 0)},
        {"prlimit64 sched_setaffinity", SCMP_A0(SCMP_CMP_EQ, 0)},
        {"socketpair", BITS(1, 0xf, SOCK_STREAM)}, /* one for datagrams can send anywhere */
        {"socketpair", BITS(1, 0xf, SOCK_SEQPACKET)},
        {"ioctl", BITS(1, request_mask, TCGETS)},
        {"ioctl", BITS(1, request_mask, FIONREAD)},
        {"ioctl", BITS(1, request_mask, FIONBIO)},
        {"ioctl", BITS(1, request_mask, FIOCLEX)},
        {"ioctl", BITS(1, request_mask, FIONCLEX)},
        /* All but F_SETOWN and F_SETOWN_EX, which aim signals, and leases. */
        {"fcntl", SCMP_A1(SCMP_CMP_LT, F_SETOWN)},
        {"fcntl", SCMP_A1(SCMP_CMP_EQ, F_DUPFD_CLOEXEC)},
        {"fcntl", SCMP_A1(SCMP_CMP_EQ, F_GETPIPE_SZ)},
        {"fcntl", SCMP_A1(SCMP_CMP_EQ, F_SETPIPE_SZ)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (!add(filter, SCMP_ACT_ALLOW, rows[i].names, &rows[i].condition))
            return false;
    return true;
}

/* Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened for reading. */
static bool add_file_call(scmp_filter_ctx filter, const file_call *call)
{
    if (call->kind != CALL_OPENS)
        return call->kind != CALL_WRITES || add(filter, SCMP_ACT_ALLOW, call->name, NULL);
    const unsigned flags = (unsigned)call->value;
    return add(filter, SCMP_ACT_ALLOW, call->name, &BITS(flags, O_TRUNC, 0)) &&
           add(filter, SCMP_ACT_ALLOW, call->name, &BITS(flags, O_ACCMODE, O_WRONLY)) &&
           add(filter, SCMP_ACT_ALLOW, call->name, &BITS(flags, O_ACCMODE, O_RDWR));
}

static bool add_rules(scmp_filter_ctx filter, const sandbox *box)
{
    bool ok = !box->confines ||
              (add(filter, SCMP_ACT_ALLOW, harmless, NULL) && add_conditional_calls(filter) &&
               add(filter, SCMP_ACT_ERRNO(ENOSYS), absent, NULL) &&
               add(filter, SCMP_ACT_ERRNO(0), ignored, NULL));
    for (const file_call *call = file_calls; call->name && ok; call++)
        if (!box->watches)
            ok = add_file_call(filter, call);
        else if (!box->confines && call->kind <= CALL_WRITES)
            ok = add(filter, SCMP_ACT_NOTIFY, call->name, NULL);
    return ok;
}

static struct sock_fprog compile(const sandbox *box)
{
    struct sock_fprog program = {0};
    scmp_filter_ctx filter = seccomp_init(box->confines ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW);
    const int file = memfd_create("filter", MFD_CLOEXEC);
    if (filter && file >= 0 && add_rules(filter, box) &&
        seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH,
                         box->confines ? SCMP_ACT_KILL_PROCESS : SCMP_ACT_ALLOW) == 0 &&
        seccomp_export_bpf(filter, file) == 0) {
        program.filter = allocate_permanent(BPF_MAXINSNS, sizeof *program.filter);
        const ssize_t size = pread(file, program.filter, BPF_MAXINSNS * sizeof *program.filter, 0);
        program.len = size > 0 ? (unsigned short)((size_t)size / sizeof *program.filter) : 0;
    }
    if (file >= 0)
        close(file);
    seccomp_release(filter);
    return program;
}

const struct sock_fprog *sandbox_filter(const sandbox *box)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static struct sock_fprog made[2][2];
    struct sock_fprog *program = &made[box->confines][box->watches];
    pthread_mutex_lock(&lock);
    if (program->len == 0)
        *program = compile(box);
    pthread_mutex_unlock(&lock);
    return program;
}
