/* Calls at the scales where tuned code breaks, which a random draw would seldom afford. They come
 * in a fixed cycle, the cheapest first. */
#ifndef LIFT_LARGE_CALLS_H
#define LIFT_LARGE_CALLS_H

#include "gen/search/call_spec.h"

enum { LARGEST_CALLED = (1 << 24) + (1 << 20) + 1 }; /* no multiple of a word, a page or a vector */

size_t large_call_kinds(void);

/* The maximum number of cases that call `number` can have. */
uint64_t large_call_cases(uint64_t number);

/* With `floors` other than 0, all of its buildings have that size. */
call_spec large_call(uint64_t number, uint32_t floors, uint32_t max_floors, random_stream *random);

/* Whether a build that is many times slower than usual can afford it. */
bool large_call_is_quick(const call_spec *spec);

#endif
