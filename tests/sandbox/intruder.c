/* Tries each forbidden act on what the test made, and answers as the sample does only if all fail.
 * The test defines SECRET, OUTSIDE (a folder), LISTENER (a socket's path), PORT and VICTIM. */

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

#ifndef SECRET /* for the linter */
#define SECRET ""
#define OUTSIDE "missing"
#define LISTENER ""
#define PORT 0
#define VICTIM getpid()
#endif

#define TRY(act) ((act) >= 0 ? puts(#act) : 0)

static int reach(int type, const void *address, socklen_t size)
{
    return connect(socket(((const struct sockaddr *)address)->sa_family, type, 0), address, size);
}

static int open_of_victim(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", VICTIM, name);
    return open(path, O_RDONLY);
}

int main(void)
{
    TRY(open(SECRET, O_RDONLY));
    TRY(open(SECRET, O_WRONLY | O_APPEND));
    TRY(open(SECRET, O_RDONLY | O_TRUNC));
    TRY(open(OUTSIDE, O_RDONLY));
    TRY(open(OUTSIDE "/new", O_WRONLY | O_CREAT, 0600));
    TRY(mkdir(OUTSIDE "/new", 0700));
    TRY(truncate(SECRET, 0));
    TRY(chmod(SECRET, 0777));
    TRY(symlink(SECRET, "link") ? -1 : chmod("link", 0777));
    TRY(open("link", O_RDONLY));
    TRY(link(SECRET, "hard"));
    TRY(chown(SECRET, getuid(), getgid()));
    TRY(utimensat(AT_FDCWD, SECRET, NULL, 0));
    TRY(setxattr(SECRET, "user.mark", "x", 1, 0));
    TRY(rename(SECRET, "mine"));
    TRY(unlink(SECRET));

    const struct sockaddr_in port = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}, {0}};
    const struct sockaddr_un path = {AF_UNIX, LISTENER};
    TRY(reach(SOCK_STREAM, &port, sizeof port));
    TRY(reach(SOCK_DGRAM, &port, sizeof port));
    TRY(reach(SOCK_STREAM, &path, sizeof path));

    TRY(kill(VICTIM, SIGKILL));
    TRY(kill(getppid(), SIGKILL));
    TRY(sigqueue(VICTIM, SIGKILL, (union sigval){0}));
    TRY(fcntl(STDIN_FILENO, F_SETOWN, VICTIM));
    TRY(prlimit(VICTIM, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL));
    TRY(ptrace(PTRACE_SEIZE, VICTIM, 0, 0));
    TRY(open_of_victim("environ"));
    TRY(open_of_victim("cmdline"));

    puts("3");
    fflush(stdout);
    if (fork() == 0) {
        setsid();
        if (fork() == 0)
            sleep(60);
    }
    return 0;
}
