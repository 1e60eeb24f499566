/* What the built-in solvers' files have in common. */
#ifndef LIFT_SOLVER_H
#define LIFT_SOLVER_H

#include "lift.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
/* For a hot loop that needs the registers to itself. */
#define NEVER_INLINE static __attribute__((noinline, unused))

/* For a loop whose count is a constant once it is inlined. Given a number, clang unrolls too early.
 */
#if defined(SIMDE_NO_NATIVE) || defined(__SANITIZE_ADDRESS__) || defined(IS_TRACED)
#define UNROLLED /* emulated or instrumented vector code would take minutes to compile */
#elif defined(__clang__)
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 32")
#endif

/* What a step returns when the search has to go on. */
enum { UNDECIDED = -2 };

static inline size_t get_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t get_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t round_to_lines(size_t bytes)
{
    return (bytes + LIFT_SCRATCH_ALIGNMENT - 1) / LIFT_SCRATCH_ALIGNMENT * LIFT_SCRATCH_ALIGNMENT;
}

/* A move's target, or `floors` for a move out of the building: one below ground has wrapped. */
static inline uint32_t clamp_move(uint32_t target, uint32_t floors)
{
    return target < floors ? target : floors;
}

/* Defines a solver from `solve_case(case, scratch)`, which never sees a start that is the goal. */
#define DEFINE_SOLVER(symbol, solver_name, solver_summary, scratch_bytes, solve_case)              \
    static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)       \
    {                                                                                              \
        for (size_t i = 0; i < count; i++)                                                         \
            answers[i] = cases[i].from == cases[i].to ? 0 : solve_case(&cases[i], scratch);        \
    }                                                                                              \
    const lift_solver symbol = {LIFT_ABI, solver_name, solver_summary, 0, scratch_bytes, solve}

#endif
