#include "gen/catalogue/small_queues.h"

#include "gen/catalogue/extreme_cases.h"
#include "gen/model/mutable_case.h"
#include "support/allocate.h"
#include "support/interrupt.h"

#include <stdlib.h>
#include <string.h>

uint32_t widest_frontier(const lift_case *building, uint32_t *work, uint32_t *finer)
{
    uint32_t *order = work, *presses = work + building->floors;
    const uint32_t reached = reached_floors(building, order, presses);
    uint32_t widest = 1, tail = 1, queued_then = 1;
    for (uint32_t head = 0; head < reached; head++) {
        for (uint32_t move = 0; move < 2; move++)
            tail += tail < reached && order[tail] == move_from(building, order[head], move);
        if (tail - head - 1 > widest) {
            widest = tail - head - 1;
            queued_then = tail;
        }
    }
    *finer = building->floors - queued_then; /* floors left over can widen it further */
    return widest;
}

void search_with_ring(const lift_case *building, ring model, uint32_t *queue, uint32_t *presses)
{
    memset(presses, 0xff, building->floors * sizeof *presses);
    presses[queue[0] = building->from] = 0;
    for (uint32_t head = 0, tail = 1;
         model.when_full == SEEMS_EMPTY ? (tail - head) % model.length != 0 : head < tail;) {
        const uint32_t floor = queue[head++ % model.length];
        for (uint32_t move = 0; move < 2; move++) {
            const uint32_t next = move_from(building, floor, move ^ model.first_move);
            if (next >= building->floors || presses[next] != UINT32_MAX)
                continue;
            presses[next] = presses[floor] + 1;
            const bool is_full = tail - head == model.length;
            head += is_full && model.when_full == DROPS_OLDEST;
            if (!is_full || model.when_full != DROPS_NEWEST)
                queue[tail++ % model.length] = next;
        }
    }
}

/* The largest queues that are too small weigh most, since no other case shows them. In a tall
 * building a few lengths stand for all. */
uint32_t most_often_lost(lift_case building)
{
    const uint32_t floors = building.floors;
    uint32_t *queue = allocate(4 * (size_t)floors, sizeof *queue), *right = queue + floors;
    uint32_t *presses = right + floors, *losses = presses + floors;
    const uint32_t widest = widest_frontier(&building, queue, &(uint32_t){0}),
                   step = floors > MOST_EXTREME_FLOORS ? widest / 8 + 1 : 1;
    uint32_t goal = queue[reached_floors(&building, queue, right) - 1];
    for (uint32_t length = step; length < widest && !is_interrupted(); length += step) {
        const uint32_t weight = 4 * length > 3 * widest ? 16 : 1;
        for (overflow when_full = DROPS_NEWEST; when_full <= DROPS_OLDEST; when_full++) {
            search_with_ring(&building, (ring){length, 0, when_full}, queue, presses);
            for (uint32_t floor = 0; floor < floors; floor++)
                losses[floor] += presses[floor] != right[floor] ? weight : 0;
        }
    }
    for (uint32_t floor = 0; floor < floors; floor++)
        goal = losses[floor] > losses[goal] ? floor : goal;
    free(queue);
    return goal;
}
