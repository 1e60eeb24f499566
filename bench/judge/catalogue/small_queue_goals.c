#include "bench/judge/catalogue/small_queue_goals.h"

#include "gen/catalogue/small_queues.h"
#include "gen/model/mutable_case.h"
#include "support/allocate.h"

#include <stdlib.h>

/* For each side up of the building and each goal, whether a ring answers wrongly. */
typedef struct mistakes {
    bool at[2][JUDGE_FLOORS];
} mistakes;

static mistakes mistakes_of(const mutable_case sides[2], ring model)
{
    mistakes made = {0};
    uint32_t order[JUDGE_FLOORS], right[JUDGE_FLOORS], presses[JUDGE_FLOORS];
    for (int side = 0; side < 2; side++) {
        const lift_case building = case_view(&sides[side]);
        reached_floors(&building, order, right);
        search_with_ring(&building, model, order, presses);
        for (uint32_t goal = 0; goal < building.floors; goal++)
            made.at[side][goal] = presses[goal] != right[goal];
    }
    return made;
}

void add_goals_for_small_queues(case_list *list, lift_case widest)
{
    uint32_t k[2][JUDGE_FLOORS];
    mutable_case sides[] = {case_copy(&widest, k[0]), case_copy(&widest, k[1])};
    case_mirror(&sides[1]);
    const uint32_t rings = 2 * OVERFLOWS * (widest.floors / 2 + 1);
    mistakes *unshown = allocate(rings, sizeof *unshown);
    for (uint32_t i = 0; i < rings; i++)
        unshown[i] =
            mistakes_of(sides, (ring){i / 2 / OVERFLOWS + 1, i % 2, (overflow)(i / 2 % OVERFLOWS)});
    /* Greedily, the goal that shows most of the rings that are left. */
    for (;;) {
        uint32_t most = 0, best = 0;
        for (uint32_t choice = 0; choice < 2 * widest.floors; choice++) {
            uint32_t shown = 0;
            for (uint32_t i = 0; i < rings; i++)
                shown += unshown[i].at[choice % 2][choice / 2];
            best = shown > most ? choice : best;
            most = MAX(most, shown);
        }
        if (most == 0)
            break;
        sides[best % 2].to = best / 2;
        case_list_add(list, case_view(&sides[best % 2]));
        for (uint32_t i = 0; i < rings; i++)
            if (unshown[i].at[best % 2][best / 2])
                unshown[i] = (mistakes){0};
    }
    free(unshown);
}
