/* Waits for a sleeping child where there is no route, using no CPU time. */
#include "common.h"

#include <sys/wait.h>
#include <unistd.h>

/* The child sleeps only after both processes have left fork. A signal inside fork deadlocks
 * AddressSanitizer, and the virtual clock has no timeout that would end that. */
static void sleep_in_child(void)
{
    int ends[2];
    char byte = 0;
    if (pipe(ends) != 0)
        return;
    if (fork() == 0)
        _exit(read(ends[0], &byte, 1) == 1 && sleep(600));
    if (write(ends[1], &byte, 1) == 1)
        wait(NULL);
}

int main(void)
{
    while (read_case()) {
        if (bfs() < 0)
            sleep_in_child();
        printf("%d\n", answer());
        fflush(stdout);
    }
}
