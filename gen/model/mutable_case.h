/* A case being made, whose jumps can still change. Every edit here keeps it valid. */
#ifndef LIFT_MUTABLE_CASE_H
#define LIFT_MUTABLE_CASE_H

#include "gen/model/case_list.h"

enum { ANSWER_UNKNOWN = -2 };

typedef struct mutable_case {
    uint32_t *k;
    uint32_t floors, from, to;
    int32_t known; /* the answer by construction, or ANSWER_UNKNOWN */
} mutable_case;

static inline lift_case case_view(const mutable_case *building)
{
    const lift_case view = {building->k, building->floors, building->from, building->to};
    return view;
}

static inline uint32_t floors_apart(uint32_t a, uint32_t b)
{
    return a > b ? a - b : b - a;
}

static inline uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* A copy of `building` with its jumps in `k`. */
mutable_case case_copy(const lift_case *building, uint32_t *k);

/* No jump exceeds `floors`. The pattern may be the start of `k`. */
void fill_repeating(uint32_t *k, uint32_t floors, const uint32_t *pattern, uint32_t period);

/* Its route leads from the ground and the roof inwards: every length of jump, and every floor. */
void case_make_zigzag(mutable_case *b);

/* Turns the building upside down, which keeps its answer. */
void case_mirror(mutable_case *building);

/* Which move of a floor keeps its landing when floors come or go, if only one of them can. */
typedef enum aim { AIM_UP, AIM_DOWN, AIM_NOWHERE /* the jumps keep their lengths */ } aim;

/* Removes `count` floors from `first` on, but not all. */
void case_remove_floors(mutable_case *building, uint32_t first, uint32_t count, aim kept);

/* Puts a floor with no move below floor `place`. The jumps need room for one more. */
void case_insert_floor(mutable_case *building, uint32_t place, aim kept);

/* Where move 0 (up) or 1 (down) lands. Below the ground wraps round to above the roof. */
static inline uint32_t move_from(const lift_case *building, uint32_t floor, uint32_t move)
{
    return move == 0 ? floor + building->k[floor] : floor - building->k[floor];
}

/* Lists the floors that the start leads to, nearest first, and returns how many. presses[f] is
 * floor f's distance, or UINT32_MAX. Both arrays hold one item a floor. */
uint32_t reached_floors(const lift_case *building, uint32_t *order, uint32_t *presses);

/* The same in one allocation, which starts at `order`. The caller frees it. */
typedef struct bfs_result {
    uint32_t *order, *presses;
    uint32_t reached_count;
} bfs_result;

bfs_result run_bfs(lift_case building);

/* The last floor in that order. */
uint32_t farthest_floor(lift_case building);

#endif
