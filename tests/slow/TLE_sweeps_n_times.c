/* Bellman-Ford with no early exit. */
#include "tall.h"

static void solve(void)
{
    for (int round = 1; round < n; round++)
        sweep(1);
}
