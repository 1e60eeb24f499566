/* The first floors of a BFS, with a small hash table in place of a visited array. Nothing is
 * cleared, so a search that ends soon is cheap in any building.
 *
 * The table holds indices in the queue, and a floor is old if its index in the queue has it. So the
 * table may start with any contents. A floor that a collision has pushed out is expanded again,
 * which wastes a step but cannot shorten a route. */
#ifndef LIFT_HASHED_H
#define LIFT_HASHED_H

#include "solver.h"

enum {
    HASH_BITS = 12,
    MAX_HASHED = 2000,   /* floors; a table that is over half full forgets too much */
    MIN_HASHED = 12,     /* floors, which cost about as much as starting any other search */
    CLEARED_A_STEP = 400 /* marks that can be cleared in the time of one floor here */
};

typedef struct hashed_search {
    uint16_t indices[1 << HASH_BITS];
    uint32_t queue[MAX_HASHED + 2];
} hashed_search;

/* Fibonacci hashing, which spreads floors that are evenly spaced. */
ALWAYS_INLINE uint16_t *find_slot(hashed_search *s, uint32_t floor)
{
    return &s->indices[floor * 0x9e3779b9 >> (32 - HASH_BITS)];
}

/* Returns the new tail. */
ALWAYS_INLINE size_t hash_if_new(hashed_search *s, uint32_t floor, size_t tail)
{
    uint16_t *index = find_slot(s, floor);
    const size_t old = *index < tail ? *index : 0;
    if (s->queue[old] == floor)
        return tail;
    *index = (uint16_t)tail;
    s->queue[tail] = floor;
    return tail + 1;
}

/* Gives up once it has cost as much as clearing marks would. The start is not the goal. */
static inline int32_t hashed_search_bounded(const lift_case *building, void *scratch)
{
    const lift_case b = *building;
    const size_t estimate = MIN_HASHED + b.floors / CLEARED_A_STEP,
                 budget = estimate < MAX_HASHED ? estimate : MAX_HASHED;
    hashed_search *s = scratch;
    s->queue[0] = b.from;
    *find_slot(s, b.from) = 0;
    int32_t presses = 1;
    for (size_t head = 0, tail = 1, end = 1; head < tail; head++) {
        if (tail > budget)
            return UNDECIDED;
        presses += head == end;
        end = head == end ? tail : end;
        const uint32_t floor = s->queue[head], up = floor + b.k[floor], down = floor - b.k[floor];
        if (up == b.to || down == b.to)
            return presses;
        if (up < b.floors)
            tail = hash_if_new(s, up, tail);
        if (down < b.floors)
            tail = hash_if_new(s, down, tail);
    }
    return LIFT_UNREACHABLE;
}

#endif
