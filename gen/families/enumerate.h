/* Every building with every K in 0..floors and every A and B, in order of size. */
#ifndef LIFT_ENUMERATE_H
#define LIFT_ENUMERATE_H

#include "gen/model/mutable_case.h"

enum { MOST_ENUMERATED_FLOORS = 14 }; /* the count for 15 does not fit in 64 bits */

/* How many cases have up to `floors` floors. */
uint64_t enumerate_count(uint32_t floors);

/* Case number `ordinal`, from 0, with its jumps in k[0..MOST_ENUMERATED_FLOORS). */
mutable_case enumerate_case(uint64_t ordinal, uint32_t *k);

/* Moves on to the next case. Returns whether the jumps changed, and not just A and B. */
bool enumerate_next(mutable_case *building);

/* Appends all cases of `min` to `max` floors. */
void enumerate_into(case_list *list, uint32_t min, uint32_t max);

#endif
