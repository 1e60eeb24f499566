#include "gen/catalogue/extreme_cases.h"

#include "gen/catalogue/small_queues.h"
#include "gen/families/family.h"
#include "gen/search/guided_search.h"
#include "gen/search/mutate.h"
#include "support/allocate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FINER_BITS = 12, MOST_SCORE = (1 << (32 - FINER_BITS)) - 2, STARTS_A_FAMILY = 8 };

/* The base-2 logarithm of the most shortest routes to any floor. */
static uint32_t most_routes(const lift_case *building, uint32_t *work, uint32_t *finer)
{
    uint32_t *order = work, *presses = work + building->floors;
    double *routes = memset(presses + building->floors, 0, building->floors * sizeof *routes),
           most = 1;
    const uint32_t reached = reached_floors(building, order, presses);
    routes[building->from] = 1;
    for (const uint32_t *floor = order; floor < order + reached; floor++) {
        most = MAX(most, routes[*floor]);
        for (uint32_t move = 0; move < 2; move++) {
            const uint32_t next = move_from(building, *floor, move);
            if (next < building->floors && presses[next] == presses[*floor] + 1)
                routes[next] += routes[*floor];
        }
    }
    int exponent;
    *finer = (uint32_t)(frexp(most, &exponent) * (1 << FINER_BITS));
    return (uint32_t)exponent - 1;
}

/* With a first-in, first-out list and every press costing 1, SPFA is a BFS and relaxes no floor
 * twice. This is the last-in, first-out form, which does. */
static uint32_t spfa_relaxations(const lift_case *building, uint32_t *work, uint32_t *finer)
{
    const size_t floors = building->floors;
    uint32_t *presses = memset(work, 0xff, floors * sizeof *work), *stack = work + floors;
    uint32_t *listed = memset(work + 2 * floors, 0, floors * sizeof *work), relaxations = 0;
    presses[stack[0] = building->from] = 0;
    for (uint32_t height = 1; height > 0 && relaxations < MOST_SCORE;) {
        const uint32_t floor = stack[--height];
        listed[floor] = false;
        for (uint32_t move = 0; move < 2; move++) {
            const uint32_t next = move_from(building, floor, move);
            if (next >= floors || presses[next] <= presses[floor] + 1)
                continue;
            presses[next] = presses[floor] + 1;
            relaxations++;
            if (!listed[next])
                stack[height++] = next;
            listed[next] = true;
        }
    }
    *finer = 0;
    return relaxations;
}

static uint32_t descend(const lift_case *building, uint32_t floor, uint32_t depth,
                        uint32_t *presses)
{
    if (floor >= building->floors || presses[floor] <= depth)
        return 0;
    presses[floor] = depth;
    const uint32_t above = descend(building, move_from(building, floor, 0), depth + 1, presses);
    return 1 + above + descend(building, move_from(building, floor, 1), depth + 1, presses);
}

/* A DFS that goes on from a floor only if it got there in fewer presses than before. */
static uint32_t dfs_relaxations(const lift_case *building, uint32_t *work, uint32_t *finer)
{
    *finer = 0;
    return descend(building, building->from, 0,
                   memset(work, 0xff, building->floors * sizeof *work));
}

const extreme extremes[EXTREME_COUNT] = {
    {"frontier", "the most floors in a BFS queue at once", widest_frontier, most_often_lost, 60000},
    {"routes", "the most shortest routes, as a power of two", most_routes, farthest_floor, 6000},
    {"spfa", "the most relaxations for SPFA on a stack", spfa_relaxations, farthest_floor, 4000},
    {"dfs", "the most relaxations for DFS with pruning", dfs_relaxations, farthest_floor, 4000},
};

typedef struct extreme_search {
    const extreme *target;
    uint32_t floors, *work;
} extreme_search;

static void mutate_input(void *context, void *input, random_stream *random)
{
    mutate_flat(input, ((const extreme_search *)context)->floors, random);
}

static bool measure_model(void *context, const void *input, size_t /* count */, uint32_t *signals)
{
    const extreme_search *m = context;
    const lift_case building = flat_view(input);
    uint32_t finer;
    const uint32_t score = smaller(m->target->score(&building, m->work, &finer), MOST_SCORE);
    *signals = building.floors == m->floors ? (score + 1) << FINER_BITS | finer : 0;
    return true;
}

/* Every family, and jumps that halve at each press, so that the search is a binary tree. */
static void add_starts(case_list *starts, uint32_t floors, uint64_t seed, uint32_t *k)
{
    for (uint32_t i = 0; i < STARTS_A_FAMILY * DEFAULT_FAMILIES; i++)
        family_add(starts, &families[i % DEFAULT_FAMILIES], seed, floors, i);
    uint32_t root = 1;
    while (4 * root - 1 <= floors)
        root *= 2;
    for (uint32_t shift = 0; shift <= floors - (2 * root - 1); shift += floors / 16 + 1) {
        for (uint32_t floor = 0; floor < floors; floor++) {
            const uint32_t mark = floor + 1 - shift;
            k[floor] = mark < 2 * root ? (mark & -mark) / 2 : 0;
        }
        case_list_add(starts, (lift_case){k, floors, root - 1 + shift, 0});
    }
}

uint32_t extreme_find(const extreme *target, uint32_t floors, uint64_t seed, case_list *found)
{
    extreme_search m = {target, floors, allocate(4 * (size_t)floors, sizeof *m.work)};
    case_list starts = {0};
    add_starts(&starts, floors, seed, m.work);
    const size_t bytes = flat_bytes(floors);
    char *inputs = allocate(starts.count, bytes);
    for (size_t i = 0; i < starts.count; i++)
        flat_copy((void *)(inputs + i * bytes), starts.items[i]);
    const uint64_t mutations =
        (uint64_t)target->mutations * JUDGE_FLOORS / MAX(floors, JUDGE_FLOORS);
    size_t record_count;
    flat_case *record =
        search_inputs((search_space){bytes, mutate_input, &m, inputs, starts.count},
                      (search_objective){1, 1, measure_model, &m}, seed, mutations, &record_count);
    lift_case best = record_count ? flat_view(record) : starts.items[0];
    best.to = target->goal(best);
    case_list_add(found, best);
    const uint32_t score = target->score(&best, m.work, &(uint32_t){0});
    case_list_free(&starts);
    free(record);
    free(inputs);
    free(m.work);
    return score;
}
