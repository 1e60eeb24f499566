/* Queue BFS, a level at a time, with no branch that depends on the jumps.
 *
 * unvisited[f] is 1 until floor f is reached. unvisited[floors] stands for every move out of the
 * building and is always 0. queue[head..tail) is the frontier: the floors exactly `presses` from
 * the start.
 */
#ifndef LIFT_QUEUE_H
#define LIFT_QUEUE_H

#include "solver.h"

#include <string.h>

enum {
    CACHED_FLOORS = 1 << 17, /* up to here, jumps and marks stay in the second-level cache */
    JUMP_PREFETCH = 128,     /* queue entries ahead, so that memory has answered by then */
    MARK_PREFETCH = 32       /* likewise; a mark's address needs the jump first */
};

typedef struct queue_search {
    const uint32_t *k;
    uint32_t floors, to;
    uint8_t *unvisited;
    uint32_t *queue;
    size_t head, tail;
    int32_t presses;
} queue_search;

static inline size_t queue_bytes(uint32_t floors)
{
    return round_to_lines((size_t)floors + 1) +
           round_to_lines(((size_t)floors + 2) * sizeof(uint32_t));
}

ALWAYS_INLINE queue_search queue_start(const lift_case *building, void *scratch)
{
    uint8_t *unvisited = memset(scratch, 1, building->floors);
    uint32_t *queue = (void *)(unvisited + round_to_lines((size_t)building->floors + 1));
    unvisited[building->floors] = unvisited[building->from] = 0;
    queue[0] = building->from;
    return (queue_search){building->k, building->floors, building->to, unvisited, queue, .tail = 1};
}

/* Always stores, and advances only for a new floor: a branch here is wrong half the time. */
ALWAYS_INLINE size_t queue_visit_neighbors(const queue_search *s, uint32_t floor, uint32_t jump,
                                           size_t tail)
{
    const uint32_t up = clamp_move(floor + jump, s->floors),
                   down = clamp_move(floor - jump, s->floors);
    const size_t up_is_new = s->unvisited[up], down_is_new = s->unvisited[down];
    s->unvisited[up] = s->unvisited[down] = 0;
    s->queue[tail] = up;
    s->queue[tail + up_is_new] = down;
    return tail + up_is_new + down_is_new;
}

/* Expands the frontier, fetching ahead where the building is large. */
ALWAYS_INLINE void queue_level(queue_search *search)
{
    const queue_search s = *search;
    size_t head = s.head, tail = s.tail;
    for (; s.floors > CACHED_FLOORS && head < s.tail && head + JUMP_PREFETCH < tail; head++) {
        __builtin_prefetch(&s.k[s.queue[head + JUMP_PREFETCH]]);
        const uint32_t soon = s.queue[head + MARK_PREFETCH];
        __builtin_prefetch(&s.unvisited[clamp_move(soon + s.k[soon], s.floors)]);
        __builtin_prefetch(&s.unvisited[clamp_move(soon - s.k[soon], s.floors)]);
        tail = queue_visit_neighbors(&s, s.queue[head], s.k[s.queue[head]], tail);
    }
    for (; head < s.tail; head++)
        tail = queue_visit_neighbors(&s, s.queue[head], s.k[s.queue[head]], tail);
    search->head = head;
    search->tail = tail;
    search->presses++;
}

static inline size_t queue_width(const queue_search *search)
{
    return search->tail - search->head;
}

/* The answer, or UNDECIDED. */
ALWAYS_INLINE int32_t queue_outcome(const queue_search *search)
{
    if (!search->unvisited[search->to])
        return search->presses;
    return queue_width(search) ? UNDECIDED : LIFT_UNREACHABLE;
}

#endif
