/* Has room for 100 jumps. What lies beyond happens to be unused. */
#include "common.h"

int main(void)
{
    static struct {
        int jumps[101], unused[ROOM];
    } building;
    read_case();
    for (volatile int i = 1; i <= n; i++)
        building.jumps[i] = k[i];
    k[a] = building.jumps[a];
    printf("%d\n", bfs());
}
