/* Does to itself and its own folder what it may not do to others, and then answers the sample. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
    int status = 0;
    struct stat made;
    const pid_t child = fork();
    if (child == 0)
        pause();
    signal(SIGUSR1, SIG_IGN);
    if (raise(SIGUSR1) || kill(child, SIGKILL) || wait(&status) != child || !WIFSIGNALED(status))
        return 1;
    if (mkdir("a", 0700) || creat("a/b", 0600) < 0 || rename("a/b", "a/c") || chmod("a/c", 0750) ||
        stat("a/c", &made) || (made.st_mode & 0777) != 0750)
        return 2;
    puts("3");
    return 0;
}
