/* Right, with an awkward name and no final newline. It reads a file only away from the judge. */
#include "common.h"

int main(void)
{
#ifndef ONLINE_JUDGE
    if (!freopen("local.txt", "r", stdin))
        return 1;
#endif
    read_case();
    printf("%d", bfs());
}
