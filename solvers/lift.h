/* Strange Lift: the fewest presses from one floor to another, when the lift on floor i moves
 * exactly k[i] floors up or down. Every function here is safe to call from any thread. */
#ifndef LIFT_H
#define LIFT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LIFT_ABI 1
#define LIFT_MAX_FLOORS 1000000000
#define LIFT_SCRATCH_ALIGNMENT 64

enum {
    LIFT_UNREACHABLE = -1, /* the answer when no presses lead there */
    LIFT_INVALID = -2,     /* never from a solver */
    LIFT_NO_MEMORY = -3    /* never from a solver */
};

typedef struct lift_case {
    const uint32_t *k; /* k[0..floors), each at most floors; nothing outside it may be read */
    uint32_t floors;   /* 1..LIFT_MAX_FLOORS */
    uint32_t from, to; /* counted from 0, both below floors */
} lift_case;

typedef struct lift_solver {
    uint32_t abi; /* LIFT_ABI */
    const char *name;
    const char *summary;
    uint32_t max_floors; /* 0: no limit of its own */

    /* Enough scratch for any case of up to that many floors. The built-in solvers return a
     * multiple of LIFT_SCRATCH_ALIGNMENT, as aligned_alloc requires. */
    size_t (*scratch_bytes)(uint32_t floors);

    /* Writes one answer for each case. The cases must be valid, and may differ in size. The caller
     * owns `scratch`: one per thread, aligned to LIFT_SCRATCH_ALIGNMENT, with any contents. */
    void (*solve)(const lift_case *cases, size_t count, int32_t *answers, void *scratch);
} lift_solver;

/* The built-in solver of that name, at the best instruction set of this CPU. NULL if unknown. */
const lift_solver *lift_solver_find(const char *name);

/* The built-in solvers in turn, from index 0. NULL past the last. */
const lift_solver *lift_solver_at(size_t index);

/* These four check their input and allocate their memory, and may return LIFT_INVALID or
 * LIFT_NO_MEMORY. They then write nothing. Floors count from 0. */

/* Answers one case with `auto`. Returns the fewest presses, or LIFT_UNREACHABLE. */
int32_t lift_solve(const uint32_t *k, uint32_t floors, uint32_t from, uint32_t to);

/* Answers `count` cases with `auto`. Returns 0. */
int32_t lift_solve_batch(const lift_case *cases, size_t count, int32_t *answers);

/* Writes the fewest presses from `from` to every floor, or LIFT_UNREACHABLE. Returns 0. */
int32_t lift_compute_distances(const uint32_t *k, uint32_t floors, uint32_t from,
                               int32_t *distances);

/* Returns the press count p, or LIFT_UNREACHABLE, and writes the p + 1 floors of a shortest route.
 * `route` holds `floors` entries. */
int32_t lift_find_route(const uint32_t *k, uint32_t floors, uint32_t from, uint32_t to,
                        uint32_t *route);

/* What a plugin defines. The declaration gives it C linkage in C++ too. */
extern const lift_solver lift_plugin;

#ifdef __cplusplus
}
#endif

#endif
