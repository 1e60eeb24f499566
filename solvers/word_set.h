/* Forward BFS with the frontier in one register, for buildings of up to 64 floors: floor f is bit
 * f. Shifting a floor's bit by its jump makes both moves, and one mask then drops every destination
 * that is old or outside the building. */
#ifndef LIFT_WORD_SET_H
#define LIFT_WORD_SET_H

#include "solver.h"

enum { WORD_BITS = 64 };

/* The start is not the goal. */
ALWAYS_INLINE int32_t word_set_search(const lift_case *building)
{
    const uint64_t goal = (uint64_t)1 << building->to;
    uint64_t frontier = (uint64_t)1 << building->from;
    uint64_t unvisited = UINT64_MAX >> (WORD_BITS - building->floors) ^ frontier;
    for (int32_t presses = 1;; presses++) {
        uint64_t reached = 0;
        do {
            const uint64_t floor = frontier & -frontier;
            const uint32_t jump =
                building->k[__builtin_ctzll(frontier)] % WORD_BITS; /* 64 is no move, like 0 */
            reached |= floor << jump | floor >> jump;
            frontier ^= floor;
        } while (frontier);
        frontier = reached & unvisited;
        unvisited ^= frontier;
        if (frontier & goal)
            return presses;
        if (!frontier)
            return LIFT_UNREACHABLE;
    }
}

#endif
