/* The parent's answers to the calls that the filter hands over. The caller can change a path after
 * it has been read here, so a call with one goes on only if Landlock will check it. */
#include "bench/judge/sandbox/sandbox_calls.h"

#include "bench/judge/support/process_checks.h"
#include "support/files.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <seccomp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GO_ON = -1, MOST_KEPT = 32, LONGEST = PATH_MAX + 64 }; /* other answers are an errno */

typedef struct seccomp_notif request;

static void keep(string_list *list, const char *text)
{
    if (list->count < MOST_KEPT && !contains_string(*list, text))
        APPEND(*list, format_string("%s", text));
}

static int refuse(sandbox *box, const char *act, const char *object, bool is_read)
{
    char note[512];
    snprintf(note, sizeof note, "It tried to %s%.400s, which the sandbox stopped.%s", act, object,
             is_read ? " To let it, use --allow." : "");
    keep(&box->refused, note);
    return EPERM;
}

/* What follows `folder` in `path`, or NULL if that is elsewhere. */
static const char *below(const char *folder, const char *path)
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(folder, path, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

static bool is_within(string_list folders, const char *path)
{
    for (size_t i = 0; i < folders.count; i++)
        if (below(folders.items[i], path))
            return true;
    return false;
}

/* The call's file, by a path that is good in this process. */
static bool read_path(const request *asked, const file_call *call, char path[LONGEST])
{
    char name[PATH_MAX] = {0};
    if (call->path >= 0 && asked->data.args[call->path]) {
        snprintf(path, LONGEST, "/proc/%u/mem", asked->pid);
        const int memory = open(path, O_RDONLY | O_CLOEXEC);
        if (memory < 0)
            return false;
        const ssize_t got =
            pread(memory, name, sizeof name - 1, (off_t)asked->data.args[call->path]);
        close(memory);
        if (got <= 0)
            return false;
    }
    const int folder = call->folder < 0 ? AT_FDCWD : (int)asked->data.args[call->folder];
    if (*name == '/')
        snprintf(path, LONGEST, "%s", name);
    else if (folder == AT_FDCWD)
        snprintf(path, LONGEST, "/proc/%u/cwd/%s", asked->pid, name);
    else
        snprintf(path, LONGEST, "/proc/%u/fd/%d%s%s", asked->pid, folder, *name ? "/" : "", name);
    return true;
}

/* As realpath, but what does not exist is kept as it was written. */
static void resolve(char *path, char real[LONGEST])
{
    char *end = path + strlen(path);
    for (bool found = false; !found;) {
        const char kept = *end;
        *end = '\0';
        found = realpath(end == path ? "/" : path, real) || end == path;
        char *slash = strrchr(path, '/');
        *end = kept;
        end = found ? end : slash ? slash : path;
    }
    const size_t length = end == path ? 0 : strlen(real);
    snprintf(real + length, LONGEST - length, "%s", end);
}

/* Runtimes look around the system, and at themselves, and do without what they cannot have. */
static bool is_routine(const sandbox *box, const char *path)
{
    static const char *const places[] = {"/sys", "/dev", "/run", "/var/run"};
    const char *rest = below("/proc", path);
    if (!rest)
        return is_within((string_list){(const char **)places, COUNT_OF(places)}, path);
    const pid_t process = (pid_t)strtol(rest, NULL, 10);
    return process <= 0 || process == box->root || process_is_descendant(process, box->root);
}

static void watch_file(sandbox *box, char *path, bool writes)
{
    char real[LONGEST] = "";
    if (!below("/proc", path) || !strstr(path, "/cwd/"))
        if (is_routine(box, path) && !below("/dev/shm", path))
            return;
    resolve(path, real);
    const char *own = below(box->writable.items[0], real);
    const bool exists = path_exists(real);
    if (own && writes)
        keep(&box->written, own);
    else if (!writes && !exists && (own || !is_within(box->readable, real)))
        keep(&box->missing, own ? own : real);
    else if (box->confines && !is_within(box->writable, real) &&
             (writes || !is_within(box->readable, real)))
        refuse(box, writes ? "write " : "read ", real, !writes);
}

/* Landlock lets a file's owner change its mode, times and so on. A linker needs to set the mode, so
 * that is done here, on a file held open. The others succeed in its own folder, and do nothing. */
static int set_attribute(sandbox *box, const char *path, const mode_t *mode)
{
    const int file = open(path, O_PATH | O_CLOEXEC);
    if (file < 0)
        return errno;
    char held[64], real[PATH_MAX] = {0};
    snprintf(held, sizeof held, "/proc/self/fd/%d", file);
    int answer = 0;
    if (readlink(held, real, sizeof real - 1) < 0 || !is_within(box->writable, real))
        answer = refuse(box, "change the attributes of ", real, false);
    else if (mode && chmod(held, (*mode & 0777) | (path_is_directory(held) ? S_IRWXU : 0)) != 0)
        answer = errno;
    close(file);
    return answer;
}

static int answer_file_call(sandbox *box, const request *asked, const file_call *call)
{
    char path[LONGEST];
    const bool has_path = read_path(asked, call, path);
    const mode_t value = call->value < 0 ? 0 : (mode_t)asked->data.args[call->value];
    if (call->kind > CALL_WRITES)
        return has_path ? set_attribute(box, path, call->kind == CALL_SETS_MODE ? &value : NULL)
                        : EPERM;
    const mode_t access = value & O_ACCMODE;
    const bool opens_to_write = access == O_WRONLY || access == O_RDWR;
    if (has_path && !(value & O_PATH))
        watch_file(box, path, call->kind == CALL_WRITES || opens_to_write || value & O_TRUNC);
    return box->confines && value & O_TRUNC && !opens_to_write ? EACCES : GO_ON;
}

/* A group or "every process" would take in the launcher. */
static int answer_signal(sandbox *box, const request *asked, const char *act)
{
    const pid_t target = (pid_t)asked->data.args[0];
    char as_thread[64];
    snprintf(as_thread, sizeof as_thread, "/proc/%d/task/%u", target, asked->pid);
    if (target > 0 && (path_exists(as_thread) || process_is_descendant(target, box->root)))
        return GO_ON;
    if (target > 0 && kill(target, 0) != 0 && errno == ESRCH)
        return ESRCH;
    return refuse(box, act, " a process outside its run", false);
}

static bool is_one_of(const char *name, const char *names)
{
    char word[64];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(names, word);
}

static int answer_call(sandbox *box, const request *asked, const char *name)
{
    for (const file_call *call = file_calls; call->name; call++)
        if (strcmp(call->name, name) == 0)
            return answer_file_call(box, asked, call);
    if (is_one_of(name, " kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo "))
        return answer_signal(box, asked, "signal");
    if (is_one_of(name, " prlimit64 sched_setaffinity sched_setscheduler sched_setparam "))
        return answer_signal(box, asked, "control");
    if (is_one_of(name, " ioctl "))
        return ENOTTY;
    if (is_one_of(name, " fcntl "))
        return EINVAL;
    /* The C library asks a name service this way, to learn the user's name. */
    if (is_one_of(name, " socket ") && asked->data.args[0] == AF_UNIX &&
        asked->data.args[1] == (SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK))
        return EPERM;
    if (is_one_of(name, " socket socketpair connect bind "))
        return refuse(box, "open a socket", "", false);
    return refuse(box, "make the system call ", name, false);
}

void sandbox_answer(sandbox *box)
{
    request asked = {0};
    if (ioctl(box->listener, SECCOMP_IOCTL_NOTIF_RECV, &asked) != 0)
        return; /* the caller has died */
    char *name = seccomp_syscall_resolve_num_arch(asked.data.arch, asked.data.nr);
    const int answer = name ? answer_call(box, &asked, name) : ENOSYS;
    free(name);
    struct seccomp_notif_resp reply = {asked.id, 0, answer == GO_ON ? 0 : -answer,
                                       answer == GO_ON ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0};
    ioctl(box->listener, SECCOMP_IOCTL_NOTIF_SEND, &reply);
}
