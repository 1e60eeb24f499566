/* Plain array BFS. Speed-ups are stated against it, so it is never tuned and never slowed. */
#include "solver.h"

#include <string.h>

static size_t scratch_bytes(uint32_t floors)
{
    return round_to_lines((size_t)floors * (sizeof(uint32_t) + 1));
}

static int32_t solve_case(const lift_case *building, void *scratch)
{
    const uint32_t *k = building->k;
    const uint32_t floors = building->floors, to = building->to;
    uint32_t *restrict queue = scratch;
    uint8_t *restrict visited = (uint8_t *)scratch + floors * sizeof *queue;

    memset(visited, 0, floors);
    visited[building->from] = 1;
    queue[0] = building->from;
    uint32_t head = 0, tail = 1;
    int32_t presses = 0;
    while (head < tail) {
        presses++;
        const uint32_t last = tail;
        while (head < last) {
            const uint32_t floor = queue[head++];
            const uint32_t above = floor + k[floor], below = floor - k[floor];
            if (above == to || below == to)
                return presses;
            if (above < floors && !visited[above]) {
                visited[above] = 1;
                queue[tail++] = above;
            }
            if (below < floors && !visited[below]) {
                visited[below] = 1;
                queue[tail++] = below;
            }
        }
    }
    return LIFT_UNREACHABLE;
}

DEFINE_SOLVER(lift_textbook, "textbook", "plain array BFS, the unit of speed", scratch_bytes,
              solve_case);
