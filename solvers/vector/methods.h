/* The methods that `auto` chooses from, and that have files of their own. */
#ifndef LIFT_METHODS_H
#define LIFT_METHODS_H

#include "isa.h"
#include "pending_cases.h"

enum {
    SWEEP_BYTES = 16 << 10, /* of scratch, which should stay in the first-level cache */
    LANE_FLOORS = 1 << 14,  /* above, the visited arrays outgrow the second-level cache */
    FEW_CASES = 4           /* below it, cases are faster alone than in lanes */
};

/* Code that gains nothing from 512-bit vectors is shared with the level below. */
#ifdef __AVX512VBMI__
#define NARROW_SYMBOL(symbol) symbol##_avx2
enum { NARROW_FLOORS = 64 }; /* up to it, that holds for the sweep */
#else
#define NARROW_SYMBOL(symbol) ISA_SYMBOL(symbol)
enum { NARROW_FLOORS = 0 };
#endif

/* sweep.c, for up to SWEEP_FLOORS. What it abandons, since a queue is faster, stays UNDECIDED. */
typedef void sweep_function(const pending_cases *pending, bool may_abandon, void *scratch);
sweep_function ISA_SYMBOL(lift_sweep_cases), NARROW_SYMBOL(lift_sweep_cases);

/* window.c. It returns UNDECIDED where jumps are not short, or the search is narrow. */
int32_t NARROW_SYMBOL(lift_window_search)(const lift_case *building);

/* lanes.c, for up to LANE_FLOORS. */
void ISA_SYMBOL(lift_lanes_search)(const pending_cases *pending, void *scratch);
size_t ISA_SYMBOL(lift_lanes_bytes)(uint32_t floors);

/* auto.c, for library.c. A call with one case needs no lane. */
size_t ISA_SYMBOL(lift_get_single_case_bytes)(uint32_t floors);
bool ISA_SYMBOL(lift_are_jumps_valid)(const uint32_t *k, uint32_t floors);

#endif
