/* Right, through files. */
#include "common.h"

int main(void)
{
    if (!freopen("lift.in", "r", stdin) || !freopen("lift.out", "w", stdout))
        return 1;
    read_case();
    printf("%d\n", bfs());
}
