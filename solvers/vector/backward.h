/* A few levels of backward BFS in a large building, with no reversed graph: a level is one pass
 * over the jumps, in order, that compares every destination with the level's few floors.
 *
 * The pass compares the low 16 bits of a vector of floors at once, and confirms the rare hits in
 * full. Even indices hold the first half of those floors, and odd indices the second. */
#ifndef LIFT_BACKWARD_H
#define LIFT_BACKWARD_H

#include "vector.h"

enum { MAX_BACKWARD_FLOORS = 96, MAX_BACKWARD_WIDTH = 24 };
enum { PASS_STRIDE = sizeof(vector) / 2, HALF_STRIDE = PASS_STRIDE / 2 };

/* floors[0..tail) reach the goal, nearest first; floors[head..tail) are the last level. */
typedef struct backward_search {
    uint32_t floors[MAX_BACKWARD_FLOORS];
    uint8_t presses[MAX_BACKWARD_FLOORS];
    size_t head, tail;
    uint32_t longest_jump; /* known after the first pass, and narrows the later ones */
    bool full;             /* there is no capacity for another level */
} backward_search;

typedef struct floor_range {
    uint32_t first, end;
} floor_range;

static inline void backward_start(backward_search *back, const lift_case *building)
{
    back->floors[0] = building->to;
    back->presses[0] = 0;
    back->head = 0;
    back->tail = 1;
    back->longest_jump = building->floors;
    back->full = false;
}

/* The floors near enough to have a move into the last level. */
static inline floor_range pass_range(const backward_search *back, uint32_t floors)
{
    uint32_t low = floors, high = 0;
    for (size_t i = back->head; i < back->tail; i++) {
        low = back->floors[i] < low ? back->floors[i] : low;
        high = back->floors[i] > high ? back->floors[i] : high;
    }
    return (floor_range){low > back->longest_jump ? low - back->longest_jump : 0,
                         clamp_move(high + back->longest_jump + 1, floors)};
}

/* What the next level costs, as the number of floors that a queue expands in the same time. */
static inline size_t estimate_backward_cost(const backward_search *back, uint32_t floors)
{
    const size_t width = back->tail - back->head;
    if (back->full)
        return SIZE_MAX / 2;
    const floor_range range = pass_range(back, floors);
    return (size_t)(range.end - range.first) * (2 + width) / (HAS_VECTORS ? 6 * PASS_STRIDE : 4) +
           24 + 16 * width;
}

static inline void confirm_floor(backward_search *back, size_t level_end, uint32_t floor,
                                 uint32_t jump)
{
    bool leads_in = false, known = false;
    for (size_t i = back->head; i < level_end; i++)
        leads_in |= (back->floors[i] == floor + jump) | (back->floors[i] == floor - jump);
    for (size_t i = 0; i < level_end; i++)
        known |= back->floors[i] == floor;
    if (!leads_in || known)
        return;
    back->full = back->tail == MAX_BACKWARD_FLOORS;
    if (!back->full) {
        back->floors[back->tail] = floor;
        back->presses[back->tail++] = (uint8_t)(back->presses[back->head] + 1);
    }
}

static inline uint32_t largest_lane(vector numbers)
{
    uint32_t each[HALF_STRIDE], largest = 0;
    memcpy(each, &numbers, sizeof each);
    for (int i = 0; i < HALF_STRIDE; i++)
        largest = each[i] > largest ? each[i] : largest;
    return largest;
}

/* Adds one level. A level that does not fit is left out whole, and `full` is set. */
NEVER_INLINE void backward_expand(backward_search *back, const lift_case *building)
{
    const size_t level_end = back->tail, width = level_end - back->head;
    const floor_range range = pass_range(back, building->floors);
    const uint32_t *k = building->k;
    vector goals[MAX_BACKWARD_WIDTH], longest = {0}, here;
    for (size_t i = 0; i < width; i++)
        goals[i] = each_short(back->floors[back->head + i]);
    uint16_t indices[PASS_STRIDE];
    for (uint32_t i = 0; i < PASS_STRIDE; i++)
        indices[i] = (uint16_t)(i / 2 + i % 2 * HALF_STRIDE);

    uint32_t floor = range.first;
    here = VECTOR(add_epi16)(each_short(floor), load_vector(indices));
    for (; floor + PASS_STRIDE <= range.end && !back->full; floor += PASS_STRIDE) {
        const vector first = load_vector(k + floor), last = load_vector(k + floor + HALF_STRIDE);
        const vector jumps = (first & VECTOR(set1_epi32)(0xffff)) | VECTOR(slli_epi32)(last, 16);
        const vector up = VECTOR(add_epi16)(here, jumps), down = VECTOR(sub_epi16)(here, jumps);
        vector nearest = VECTOR(min_epu16)(up ^ goals[0], down ^ goals[0]);
        for (size_t i = 1; i < width; i++)
            nearest = VECTOR(min_epu16)(nearest, VECTOR(min_epu16)(up ^ goals[i], down ^ goals[i]));
        for (uint32_t hits = zero_shorts(nearest); __builtin_expect(hits, 0); hits &= hits - 1) {
            const uint32_t hit = floor + indices[__builtin_ctz(hits) / BITS_A_SHORT];
            confirm_floor(back, level_end, hit, k[hit]);
        }
        longest = VECTOR(max_epu32)(longest, VECTOR(max_epu32)(first, last));
        here = VECTOR(add_epi16)(here, each_short(PASS_STRIDE));
    }
    uint32_t longest_jump = largest_lane(longest);
    for (; floor < range.end && !back->full; floor++) {
        confirm_floor(back, level_end, floor, k[floor]);
        longest_jump = k[floor] > longest_jump ? k[floor] : longest_jump;
    }

    if (back->full) {
        back->tail = level_end;
        return;
    }
    if (back->head == 0)
        back->longest_jump = longest_jump; /* only the first pass sees every floor */
    back->head = level_end;
    back->full = back->tail - level_end > MAX_BACKWARD_WIDTH;
}

#endif
