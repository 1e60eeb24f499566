/* Right. */
#include "common.h"

int main(void)
{
    while (read_case())
        printf("%d\n", bfs());
}
