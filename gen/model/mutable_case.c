#include "gen/model/mutable_case.h"

#include "support/allocate.h"

#include <stdlib.h>
#include <string.h>

mutable_case case_copy(const lift_case *building, uint32_t *k)
{
    memmove(k, building->k, building->floors * sizeof *k);
    return (mutable_case){k, building->floors, building->from, building->to, ANSWER_UNKNOWN};
}

void fill_repeating(uint32_t *k, uint32_t floors, const uint32_t *pattern, uint32_t period)
{
    for (uint32_t floor = 0; floor < floors; floor++)
        k[floor] = floor < period ? smaller(pattern[floor], floors) : k[floor - period];
}

void case_make_zigzag(mutable_case *b)
{
    const uint32_t floors = b->floors;
    for (uint32_t floor = 0; floor < floors; floor++)
        b->k[floor] = floor < floors / 2 ? floors - 1 - 2 * floor : 2 * floor - floors;
    b->from = 0;
    b->k[b->to = floors / 2] = floors;
}

void case_mirror(mutable_case *building)
{
    const uint32_t top = building->floors - 1;
    for (uint32_t floor = 0; floor < building->floors / 2; floor++) {
        const uint32_t jump = building->k[floor];
        building->k[floor] = building->k[top - floor];
        building->k[top - floor] = jump;
    }
    building->from = top - building->from;
    building->to = top - building->to;
}

/* At `place`, `removed` floors go and `added` floors come. */
typedef struct renumbering {
    int64_t place, removed, added;
} renumbering;

static int64_t renumbered(renumbering change, int64_t floor)
{
    if (floor < change.place)
        return floor;
    return floor < change.place + change.removed ? change.place
                                                 : floor - change.removed + change.added;
}

static void renumber(mutable_case *b, renumbering change, aim kept)
{
    const int64_t before = b->floors, after = before - change.removed + change.added;
    for (int64_t floor = 0; floor < before; floor++) {
        const int64_t up = floor + b->k[floor], down = floor - b->k[floor];
        /* A move out of the building is re-aimed too, so that one just past the roof stays so. */
        const bool use_up = (up < before) == (down >= 0) ? kept == AIM_UP : up < before;
        const int64_t moved = renumbered(change, use_up ? up : down) - renumbered(change, floor);
        const int64_t jump = kept == AIM_NOWHERE ? b->k[floor] : use_up ? moved : -moved;
        b->k[floor] = (uint32_t)MIN(jump, after);
    }
    memmove(b->k + change.place + change.added, b->k + change.place + change.removed,
            (size_t)(before - change.place - change.removed) * sizeof *b->k);
    b->floors = (uint32_t)after;
    b->from = smaller((uint32_t)renumbered(change, b->from), b->floors - 1);
    b->to = smaller((uint32_t)renumbered(change, b->to), b->floors - 1);
    b->known = ANSWER_UNKNOWN;
}

void case_remove_floors(mutable_case *building, uint32_t first, uint32_t count, aim kept)
{
    renumber(building, (renumbering){first, count, 0}, kept);
}

void case_insert_floor(mutable_case *building, uint32_t place, aim kept)
{
    renumber(building, (renumbering){place, 0, 1}, kept);
    building->k[place] = 0;
}

uint32_t reached_floors(const lift_case *building, uint32_t *order, uint32_t *presses)
{
    memset(presses, 0xff, building->floors * sizeof *presses);
    presses[order[0] = building->from] = 0;
    uint32_t tail = 1;
    for (uint32_t head = 0; head < tail; head++) {
        const uint32_t floor = order[head];
        for (uint32_t move = 0; move < 2; move++) {
            const uint32_t next = move_from(building, floor, move);
            if (next < building->floors && presses[next] == UINT32_MAX)
                presses[order[tail++] = next] = presses[floor] + 1;
        }
    }
    return tail;
}

bfs_result run_bfs(lift_case building)
{
    uint32_t *order = reallocate(NULL, 2 * (size_t)building.floors, sizeof *order),
             *presses = order + building.floors;
    return (bfs_result){order, presses, reached_floors(&building, order, presses)};
}

uint32_t farthest_floor(lift_case building)
{
    const bfs_result bfs = run_bfs(building);
    const uint32_t last = bfs.order[bfs.reached_count - 1];
    free(bfs.order);
    return last;
}
