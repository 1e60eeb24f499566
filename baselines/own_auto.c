/* The `auto` of whichever liblift this is linked with, as a plugin. */
#include <lift.h>

static const lift_solver *linked;

__attribute__((constructor)) static void find(void)
{
    linked = lift_solver_find("auto");
}

static size_t scratch_bytes(uint32_t floors)
{
    return linked->scratch_bytes(floors);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    linked->solve(cases, count, answers, scratch);
}

const lift_solver lift_plugin = {LIFT_ABI, "old", "another build's auto", 0, scratch_bytes, solve};
