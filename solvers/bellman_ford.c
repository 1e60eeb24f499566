/* The reference: relax every move until nothing changes. It takes O(floors x depth) time, and
 * shares no code with the solvers that it checks. */
#include "lift.h"

#define NEVER INT32_MAX

static size_t scratch_bytes(uint32_t floors)
{
    return ((size_t)floors / 16 + 1) * 16 * sizeof(int32_t);
}

static int32_t fewest_presses(lift_case building, int32_t *presses)
{
    const int64_t floors = building.floors;
    for (int64_t floor = 0; floor < floors; floor++)
        presses[floor] = NEVER;
    presses[building.from] = 0;

    for (bool changed = true; changed;) {
        changed = false;
        for (int64_t floor = 0; floor < floors; floor++) {
            if (presses[floor] == NEVER)
                continue;
            const int32_t one_more = presses[floor] + 1;
            const int64_t up = floor + building.k[floor], down = floor - building.k[floor];
            if (up < floors && one_more < presses[up]) {
                presses[up] = one_more;
                changed = true;
            }
            if (down >= 0 && one_more < presses[down]) {
                presses[down] = one_more;
                changed = true;
            }
        }
    }
    return presses[building.to] == NEVER ? LIFT_UNREACHABLE : presses[building.to];
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    for (size_t i = 0; i < count; i++)
        answers[i] = fewest_presses(cases[i], scratch);
}

const lift_solver lift_bellman_ford = {
    LIFT_ABI, "bellman-ford", "the reference: relaxes every move until nothing changes",
    0,        scratch_bytes,  solve,
};
