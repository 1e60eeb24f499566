/* Right, with more stack than the usual 8 MB. */
#include "common.h"

int main(void)
{
    volatile char frame[12 << 20];
    frame[0] = 1;
    while (read_case())
        printf("%d\n", bfs() * frame[0]);
}
