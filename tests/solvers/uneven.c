/* A right solver that is slower the more jumps of a call's first building follow a pattern that no
 * family makes. Only a search that follows the time gets far along it. */
#include "made_up_clock.h"

#include <lift.h>

static size_t scratch_bytes(uint32_t floors)
{
    return lift_solver_find("textbook")->scratch_bytes(floors);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    lift_solver_find("textbook")->solve(cases, count, answers, scratch);
    unsigned matches = 0, steps = 8000;
    for (uint32_t i = 0; count > 0 && i < cases->floors; i++)
        matches += cases->k[i] == 1 + i * i * i % 37 % 3;
    for (unsigned i = 0; i < matches && i < 22; i++)
        steps += steps / 3;
    if (spend)
        spend(steps);
}

const lift_solver lift_plugin = {LIFT_ABI, "uneven", "", 0, scratch_bytes, solve};
