/* A solver as a plugin. Try `bench fuzz --plugin plugin.c`, then `bench --plugin plugin.c`. */
#include <lift.h>
#include <string.h>

/* Enough for any case of up to that many floors: a distance and a place in the queue for each. */
static size_t scratch_bytes(uint32_t floors)
{
    return 2 * sizeof(uint32_t) * floors;
}

static int32_t fewest_presses(lift_case c, int32_t *presses, uint32_t *queue)
{
    memset(presses, 0xff, c.floors * sizeof *presses); /* scratch may hold anything */
    presses[c.from] = 0;
    queue[0] = c.from;
    for (uint32_t head = 0, tail = 1; head < tail && presses[c.to] < 0; head++) {
        /* Floors count from 0, so a move below ground wraps to above the roof. */
        const uint32_t here = queue[head], moves[] = {here + c.k[here], here - c.k[here]};
        for (int i = 0; i < 2; i++) {
            if (moves[i] < c.floors && presses[moves[i]] < 0) {
                presses[moves[i]] = presses[here] + 1;
                queue[tail++] = moves[i];
            }
        }
    }
    return presses[c.to];
}

/* The cases of one call may differ in size. */
static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    for (size_t i = 0; i < count; i++)
        answers[i] = fewest_presses(cases[i], scratch, (uint32_t *)scratch + cases[i].floors);
}

const lift_solver lift_plugin = {.abi = LIFT_ABI,
                                 .name = "example",
                                 .summary = "BFS with a distance array",
                                 .scratch_bytes = scratch_bytes,
                                 .solve = solve};
