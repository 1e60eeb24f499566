/* Putting a child into its sandbox. */
#include "bench/judge/sandbox/sandbox_calls.h"

#include "support/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Older headers lack the later rights. */
enum {
    FIRST_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    RIGHT_TO_MOVE = 1 << 13,     /* version 2 */
    RIGHT_TO_TRUNCATE = 1 << 14, /* version 3 */
    TO_READ =
        LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    ON_FILES = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
               LANDLOCK_ACCESS_FS_WRITE_FILE | RIGHT_TO_TRUNCATE,
};

#define WAY_OUT "; to run programs with all of your rights, add --no-sandbox"

static long landlock_version(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool sandbox_available(error *err)
{
    return landlock_version() > 0 ||
           FAIL(err, "the sandbox needs Landlock (Linux 5.13), which is missing or off" WAY_OUT);
}

/* A path that is not there needs no rule. */
static bool add_rule(int rules, const char *path, uint64_t rights)
{
    struct stat status;
    const int file = open(path, O_PATH | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT || errno == EACCES;
    const bool is_folder = fstat(file, &status) == 0 && S_ISDIR(status.st_mode);
    const struct landlock_path_beneath_attr rule = {is_folder ? rights : rights & ON_FILES, file};
    const bool ok =
        syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
    close(file);
    return ok;
}

static bool make_rules(sandbox *box)
{
    const long version = landlock_version();
    const uint64_t all =
        FIRST_RIGHTS | (version >= 2 ? RIGHT_TO_MOVE : 0) | (version >= 3 ? RIGHT_TO_TRUNCATE : 0);
    const struct landlock_ruleset_attr handled = {.handled_access_fs = all};
    box->rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool ok = box->rules >= 0 && add_rule(box->rules, "/dev/null", all);
    for (size_t i = 0; i < box->readable.count && ok; i++)
        ok = add_rule(box->rules, box->readable.items[i], TO_READ);
    for (size_t i = 0; i < box->writable.count && ok; i++)
        ok = add_rule(box->rules, box->writable.items[i], all);
    return ok;
}

static bool has_filter(const sandbox *box)
{
    return box->confines || box->watches;
}

/* Before the fork. */
static bool prepare(sandbox *box, error *err)
{
    box->rules = -1;
    if (!has_filter(box))
        return true;
    if (box->confines && !sandbox_available(err))
        return false;
    sandbox_allow_system(box);
    if (sandbox_filter(box)->len == 0 && box->confines)
        return FAIL(err, "the sandbox needs seccomp with notifications" WAY_OUT);
    if ((!box->confines || make_rules(box)) &&
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, box->channel) == 0) {
        box->filter = sandbox_filter(box);
        return true;
    }
    error_format(err, "cannot set up the sandbox: %s" WAY_OUT, strerror(errno));
    if (box->rules >= 0)
        close(box->rules);
    return false;
}

/* Root keeps only its way past permission bits, which Landlock still checks. */
static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct had[2] = {{0}}, kept[2] = {{0}};
    if (syscall(SYS_capget, &header, had) != 0)
        return false;
    kept[0].effective = kept[0].permitted = had[0].permitted & 1U << CAP_DAC_OVERRIDE;
    return syscall(SYS_capset, &header, kept) == 0;
}

/* An errno from the child, or else its listener. */
typedef struct handover {
    int failure;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message;
} handover;

static void handover_start(handover *h)
{
    *h = (handover){.data = {&h->failure, sizeof h->failure},
                    .message = {.msg_iov = &h->data,
                                .msg_iovlen = 1,
                                .msg_control = h->control,
                                .msg_controllen = sizeof h->control}};
}

/* In the child. */
static bool enter(const void *context)
{
    const sandbox *box = context;
    if (!has_filter(box))
        return true;
    const bool ok =
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
        (!box->confines || (add_rule(box->rules, "/proc/self", TO_READ) && drop_capabilities() &&
                            syscall(SYS_landlock_restrict_self, box->rules, 0) == 0));
    /* Without the second flag, older kernels slow the program down to guard it against others. */
    const unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    const int listener =
        ok ? (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, box->filter) : -1;
    handover h;
    handover_start(&h);
    struct cmsghdr *rights = (struct cmsghdr *)(void *)h.control;
    rights->cmsg_len = CMSG_LEN(sizeof listener);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(rights), &listener, sizeof listener);
    if (listener < 0) {
        h.failure = errno;
        h.message.msg_controllen = 0;
    }
    return sendmsg(box->channel[1], &h.message, MSG_NOSIGNAL) > 0 &&
           (listener >= 0 || !box->confines);
}

/* In the parent, after the fork. */
static bool attach(sandbox *box, pid_t child, error *err)
{
    if (!has_filter(box))
        return true;
    box->root = child;
    close(box->channel[1]);
    if (box->rules >= 0)
        close(box->rules);
    handover h;
    handover_start(&h);
    ssize_t got = 0;
    while (child > 0 && (got = recvmsg(box->channel[0], &h.message, MSG_CMSG_CLOEXEC)) < 0 &&
           errno == EINTR)
        continue;
    close(box->channel[0]);
    const struct cmsghdr *rights = got > 0 ? CMSG_FIRSTHDR(&h.message) : NULL;
    if (rights)
        memcpy(&box->listener, CMSG_DATA(rights), sizeof box->listener);
    return child > 0 && (rights || !box->confines ||
                         FAIL(err, "cannot set up the sandbox: %s" WAY_OUT,
                              strerror(h.failure ? h.failure : EMFILE)));
}

pid_t sandbox_start(sandbox *box, command to_run, error *err)
{
    if (!prepare(box, err))
        return -1;
    string_list inherited = sandbox_environment(box);
    APPEND(inherited, NULL);
    to_run.inherited = (char **)inherited.items;
    to_run.confine = enter;
    to_run.context = box;
    const pid_t child = process_start(&to_run, err);
    if (attach(box, child, err))
        return child;
    if (child > 0)
        process_kill(child);
    return -1;
}

bool sandbox_wait(sandbox *box, int descriptor, int milliseconds)
{
    struct pollfd sources[] = {{descriptor, POLLIN, 0},
                               {box->listener ? box->listener : -1, POLLIN, 0}};
    const double deadline = get_monotonic_time() + 1e-3 * milliseconds;
    while (poll(sources, COUNT_OF(sources), milliseconds) > 0) {
        if (sources[1].revents & POLLIN)
            sandbox_answer(box);
        else if (sources[1].revents)
            sources[1].fd = -1; /* every process has ended */
        if (sources[0].revents || get_monotonic_time() > deadline)
            return sources[0].revents;
    }
    return false;
}

void sandbox_close(sandbox *box)
{
    if (box->listener)
        close(box->listener);
    box->listener = 0;
}
