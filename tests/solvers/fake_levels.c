/* Simulates a CPU that has every instruction set, for tests of the harness on any machine. Each
 * built-in solver with vector code is replaced by a fake whose max_floors grows with the level. A
 * fake aborts on a larger case, and answers incorrectly at the level that FAKE_WRONG_LEVEL names.
 */
#include "gen/model/instruction_set.h"
#include "solvers/isa.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SOLVERS = 16, SCALAR_MAX_FLOORS = 16 };

static uint32_t get_max_floors(unsigned level)
{
    return (uint32_t)SCALAR_MAX_FLOORS << 2 * level;
}

static size_t get_scratch_bytes(uint32_t floors)
{
    return lift_solver_find("queue")->scratch_bytes(floors);
}

static void solve_at_level(unsigned level, const lift_case *cases, size_t count, int32_t *answers,
                           void *scratch)
{
    const char *wrong_level = getenv("FAKE_WRONG_LEVEL");
    lift_solver_find("queue")->solve(cases, count, answers, scratch);
    for (size_t i = 0; i < count; i++) {
        if (cases[i].floors > get_max_floors(level))
            abort();
        answers[i] += wrong_level && strtoul(wrong_level, nullptr, 10) == level;
    }
}

#define DEFINE_LEVEL(level)                                                                        \
    static void solve_##level(const lift_case *cases, size_t count, int32_t *answers,              \
                              void *scratch)                                                       \
    {                                                                                              \
        solve_at_level(level, cases, count, answers, scratch);                                     \
    }
DEFINE_LEVEL(0)
DEFINE_LEVEL(1)
DEFINE_LEVEL(2)
DEFINE_LEVEL(3)

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker names it */
const lift_solver *__wrap_lift_solver_at_isa(size_t index, unsigned level);
const lift_solver *__wrap_lift_solver_at_isa(size_t index, unsigned level)
{
    static typeof(&solve_0) const functions[] = {solve_0, solve_1, solve_2, solve_3};
    static lift_solver fakes[MAX_SOLVERS][ISA_COUNT];
    const lift_solver *real = lift_solver_at(index);
    if (!real || !strstr("bitset sweep lanes auto", real->name))
        return real;
    fakes[index][level] = (lift_solver){.abi = LIFT_ABI,
                                        .name = real->name,
                                        .summary = real->summary,
                                        .max_floors = get_max_floors(level),
                                        .scratch_bytes = get_scratch_bytes,
                                        .solve = functions[level]};
    return &fakes[index][level];
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* These replace gen/model/instruction_set.c, and keep its kernels scalar. */

unsigned get_best_isa_level()
{
    return ISA_COUNT - 1;
}

void kernels_use_isa(unsigned level)
{
    (void)level;
}

unsigned kernels_isa()
{
    return 0;
}
