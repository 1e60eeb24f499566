/* Right, with a global that has the name of a system call. */
#include "common.h"

int fork[ROOM];

int main(void)
{
    read_case();
    printf("%d\n", search(n, fork, ROOM));
}
