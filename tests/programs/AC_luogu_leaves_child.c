/* Right, but leaves a child that has left its process group. */
#include "common.h"

#include <unistd.h>

int main(void)
{
    if (fork() == 0) {
        setsid();
        sleep(600);
        return 0;
    }
    read_case();
    printf("%d\n", bfs());
}
