/* Predicts the course of a search from 20 jumps near its start. A wrong prediction costs only time.
 */
#ifndef LIFT_PROBE_H
#define LIFT_PROBE_H

#include "solver.h"

#include <string.h>

typedef enum search_kind {
    SEARCH_WIDE,       /* its frontier grows */
    SEARCH_SHORT,      /* the same, with jumps that are short enough for window.c */
    SEARCH_TWO_VALUED, /* two lengths of jump in no order: narrow, with unpredictable branches */
    SEARCH_DYING,      /* many floors have one move or none: it ends soon, or follows one chain */
    SEARCH_REGULAR     /* the jumps repeat or change evenly: narrow, with predictable branches */
} search_kind;

enum {
    PROBE_WIDTH = 8,
    PROBE_STEP = 6, /* a multiple of the periods 1, 2 and 3 */
    PROBED_FLOORS = 2 * PROBE_STEP + PROBE_WIDTH,
    SCANNED_FLOORS = 128,
    MIN_LONG_JUMP = 16,
    MIN_DEAD_ENDS = 3 /* of 2 * PROBE_WIDTH */
};

/* Signed, since SSE and AVX2 compare no other numbers. A comparison gives -1 for true. */
typedef int32_t jump_sample [[gnu::vector_size(PROBE_WIDTH * sizeof(int32_t))]];

ALWAYS_INLINE jump_sample load_sample(const uint32_t *k)
{
    jump_sample sample;
    memcpy(&sample, k, sizeof sample);
    return sample;
}

/* The building has at least PROBED_FLOORS. The four counts share one sum, a byte each. */
ALWAYS_INLINE search_kind probe_search(const lift_case *building)
{
    const uint32_t *k = building->k + clamp_move(building->from, building->floors - PROBED_FLOORS);
    const jump_sample a = load_sample(k), b = load_sample(k + PROBE_STEP),
                      c = load_sample(k + 2 * PROBE_STEP), d = load_sample(k + PROBE_STEP / 2);
    const int32_t half = (int32_t)building->floors / 2;
    const jump_sample has_three_values = (b != c) & (((a != b) & (a != c)) | ((d != b) & (d != c))),
                      flags = ((a + c != b + b) & 1) | (has_three_values & 1 << 8) |
                              (((a | c) >= MIN_LONG_JUMP) & 1 << 16) |
                              -(((a > half) | (a == 0)) + ((c > half) | (c == 0))) << 24;
    int32_t counts = 0;
    for (int i = 0; i < PROBE_WIDTH; i++)
        counts += flags[i];
    search_kind kind = counts >> 16 & 0xff ? SEARCH_WIDE : SEARCH_SHORT;
    kind = counts >> 8 & 0xff ? kind : SEARCH_TWO_VALUED;
    const bool has_long_first_jump = building->k[building->from] > (uint32_t)half;
    kind = ((counts >> 24 >= MIN_DEAD_ENDS) | has_long_first_jump) ? SEARCH_DYING : kind;
    return (counts & 0xff) > 1 ? kind : SEARCH_REGULAR;
}

/* The building has at least SCANNED_FLOORS. */
ALWAYS_INLINE bool has_zero_jump_near_start(const lift_case *building)
{
    const uint32_t *k = building->k + clamp_move(building->from, building->floors - SCANNED_FLOORS);
    uint32_t min = UINT32_MAX;
    for (int i = 0; i < SCANNED_FLOORS; i++)
        min = k[i] < min ? k[i] : min;
    return min == 0;
}

#endif
