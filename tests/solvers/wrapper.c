/* A right solver for tests of the harness: a built-in one under another name, abi, limit or
 * speed. */
#include "made_up_clock.h"

#include <lift.h>
#include <stdio.h>

#ifndef NAME
#define NAME "wrapper"
#endif
#ifndef WRAPPED
#define WRAPPED "queue"
#endif
#ifndef ABI
#define ABI LIFT_ABI
#endif
#ifndef MOST_FLOORS
#define MOST_FLOORS 0
#endif
#ifndef COST
#define COST 1000 /* made-up nanoseconds for cases[i]; it may use `calls` too */
#endif
#ifndef CHATTER
#define CHATTER ""
#endif

static size_t scratch_bytes(uint32_t floors)
{
    return lift_solver_find(WRAPPED)->scratch_bytes(floors);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    static unsigned calls;
    calls++;
    lift_solver_find(WRAPPED)->solve(cases, count, answers, scratch);
    for (size_t i = 0; i < count && spend; i++)
        spend(COST);
    fputs(CHATTER, stdout);
}

const lift_solver lift_plugin = {ABI,         NAME,          "a built-in solver in disguise",
                                 MOST_FLOORS, scratch_bytes, solve};
