/* Cases that share k, floors and from need only one search. */
#ifndef LIFT_SHARED_SEARCH_H
#define LIFT_SHARED_SEARCH_H

#include "lift.h"

enum {
    MIN_SHARED_CASES = 4,       /* fewer are faster alone, where a search can skip most floors */
    MAX_SHARED_FLOORS = 1 << 24 /* above, its 8 bytes per floor would enlarge the scratch */
};

size_t lift_get_shared_search_bytes(uint32_t floors);

/* Answers such cases, and sets the other answers to UNDECIDED. If it returns false, the call has
 * none, and the answers hold nothing. */
bool lift_answer_shared_cases(const lift_case *cases, size_t count, int32_t *answers,
                              void *scratch);

#endif
