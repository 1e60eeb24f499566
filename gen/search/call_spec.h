/* A whole call, or a sequence of calls, described by a few numbers. A call of any size is then
 * cheap to mutate, to shrink and to name in a command. Users store specs, so a spec's cases never
 * change: a new field does nothing at 0, and a new enumerator goes last. */
#ifndef LIFT_CALL_SPEC_H
#define LIFT_CALL_SPEC_H

#include "gen/search/shapes.h"

enum { ORDER_BY_PART, ORDER_SMALLEST_FIRST, ORDER_LARGEST_FIRST, ORDER_SHUFFLED, ORDERS };

enum {
    CALL_PARTS = 3,
    TRUNCATING_SEED_DIVISOR = 3 /* with a multiple as its seed, a part's queries may drop floors */
};

/* Any numbers are valid, if each part with cases has 1 to LIFT_MAX_FLOORS floors. */
typedef struct call_spec {
    call_part parts[CALL_PARTS];
    uint32_t order;
    uint32_t conditions; /* for the caller */
    uint32_t batch_size; /* cases per call; 0 for a single call */
} call_spec;

/* A search's input is the spec, followed in memory by the building of SHAPE_KEPT. */
static inline flat_case *get_kept_building(const call_spec *spec)
{
    return (flat_case *)(spec + 1);
}

/* The fuzzer's search input. */
enum { MAX_KEPT_FLOORS = 128 };
typedef struct fuzz_input {
    call_spec spec;
    uint32_t kept[sizeof(flat_case) / sizeof(uint32_t) + MAX_KEPT_FLOORS];
} fuzz_input;

bool call_spec_needs_kept(const call_spec *spec);
uint64_t count_spec_cases(const call_spec *spec);

/* The capacity that its jumps need. */
uint64_t count_spec_jumps(const call_spec *spec);

/* Roughly the floors that a solver may have to visit, and more for each case and for the call. */
uint64_t estimate_spec_cost(const call_spec *spec);

void call_spec_build(const call_spec *spec, lift_case *cases, uint32_t *jumps);

#endif
