#include "array_bfs.h"

#include <lift.h>

static size_t scratch_bytes(uint32_t floors)
{
    return (size_t)floors * (sizeof(uint32_t) + 1);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    for (const lift_case *c = cases; c < cases + count; c++)
        *answers++ = array_bfs(c->k, c->floors, c->from, c->to,
                               (uint8_t *)scratch + c->floors * sizeof(uint32_t), scratch);
}

const lift_solver lift_plugin = {LIFT_ABI, "array-bfs",   "a good programmer's BFS",
                                 0,        scratch_bytes, solve};
