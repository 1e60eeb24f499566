/* A BFS that keeps every floor's distance, and can continue for another goal. */
#ifndef LIFT_DISTANCES_H
#define LIFT_DISTANCES_H

#include "solver.h"

#include <string.h>

typedef struct distance_search {
    const uint32_t *k;
    uint32_t floors;
    int32_t *distances; /* LIFT_UNREACHABLE until a floor is visited */
    uint32_t *queue;    /* holds floors + 2 entries; queue[head..tail) is the frontier */
    size_t head, tail;
} distance_search;

static inline size_t get_distance_queue_bytes(uint32_t floors)
{
    return round_to_lines(((size_t)floors + 2) * sizeof(uint32_t));
}

static inline distance_search distances_start(const lift_case *building, int32_t *distances,
                                              uint32_t *queue)
{
    memset(distances, 0xff, building->floors * sizeof *distances);
    distances[queue[0] = building->from] = 0;
    return (distance_search){building->k, building->floors, distances, queue, .tail = 1};
}

/* Expands one level. A narrow one has branches, which are often predicted; a wide one has none. */
ALWAYS_INLINE void distances_expand(distance_search *search)
{
    const distance_search s = *search;
    const bool is_narrow = s.tail - s.head <= 2;
    const uint32_t level = (uint32_t)s.distances[s.queue[s.head]] + 1;
    uint32_t *distances = (uint32_t *)s.distances;
    size_t tail = s.tail;
    for (size_t head = s.head; head < s.tail; head++) {
        const uint32_t floor = s.queue[head], moves[] = {floor + s.k[floor], floor - s.k[floor]};
        for (int i = 0; i < 2; i++) {
            if (is_narrow && (moves[i] >= s.floors || distances[moves[i]] <= level))
                continue;
            const uint32_t next = moves[i] < s.floors ? moves[i] : floor, old = distances[next];
            s.queue[tail] = next;
            distances[next] = old < level ? old : level;
            tail += is_narrow || old > level;
        }
    }
    search->head = s.tail;
    search->tail = tail;
}

#endif
