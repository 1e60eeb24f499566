/* Small constructed cases that expose the most common bugs. Unless a function says otherwise,
 * `floors` and `max_floors` are at most JUDGE_FLOORS. */
#ifndef LIFT_BASIC_CASES_H
#define LIFT_BASIC_CASES_H

#include "gen/families/family.h"

/* The fuzzer's first batch: the traps, the boundary cases and each default family's extremes. */
void add_basic_cases(case_list *list, uint64_t seed);

void add_common_traps(case_list *list);
void add_other_traps(case_list *list);
void add_boundary_cases(case_list *list, uint64_t seed, uint32_t floors);

/* The family's longest route, and its longest search that answers -1, where those exist. */
void add_family_extremes(case_list *list, const family *shape, uint64_t seed, uint32_t floors);

/* Case `index` of an endless series of all sizes up to `max_floors`, in which large and small cases
 * follow each other in both orders. A NULL `shape` selects any family, and mutates some cases. */
void add_random_case(case_list *list, const family *shape, uint64_t seed, uint64_t index,
                     uint32_t max_floors);

void add_mirror_image(case_list *list, lift_case building);

/* For any size. No jump exceeds `floors`. */
void add_zigzag(case_list *list, uint32_t floors);

#define DIAMOND 4, 1, 2 /* the jumps of one link of the chain */

/* For any size: a chain of diamonds up to the top floor, whose routes double every three floors.
 * A `stretch` above 1 multiplies every jump, and interleaves that many chains. */
void add_diamonds(case_list *list, uint32_t floors, uint32_t stretch);

#endif
