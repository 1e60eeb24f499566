/* A queue that is too small shows only if the goal lies behind a floor that it loses, and which
 * floors those are depends on its length and on how it overflows. */
#ifndef LIFT_SMALL_QUEUES_H
#define LIFT_SMALL_QUEUES_H

#include "gen/model/case_list.h"

/* The most floors that wait in a BFS queue at once, as a score of extreme_cases.h. */
uint32_t widest_frontier(const lift_case *building, uint32_t *work, uint32_t *finer);

/* The goal that small queues most often lose. */
uint32_t most_often_lost(lift_case building);

/* What a full ring does with one more floor. */
typedef enum overflow { OVERWRITES, SEEMS_EMPTY, DROPS_NEWEST, DROPS_OLDEST, OVERFLOWS } overflow;

typedef struct ring {
    uint32_t length, first_move;
    overflow when_full;
} ring;

/* A BFS whose queue is `model`. `queue` and `presses` hold an item for each floor. */
void search_with_ring(const lift_case *building, ring model, uint32_t *queue, uint32_t *presses);

#endif
