/* Does not handle A = B. */
#include "common.h"

int main(void)
{
    while (read_case())
        printf("%d\n", bfs() > 0 ? answer() : -1);
}
