/* The problem's own hardest cases, found by running the search on simple models of solutions. */
#ifndef LIFT_EXTREME_CASES_H
#define LIFT_EXTREME_CASES_H

#include "gen/model/case_list.h"

enum { EXTREME_COUNT = 4, MOST_EXTREME_FLOORS = 2000 };

typedef struct extreme {
    const char *name;
    const char *meaning;
    /* How extreme a case is, with `work` holding four items a floor. `finer` breaks ties. */
    uint32_t (*score)(const lift_case *building, uint32_t *work, uint32_t *finer);
    uint32_t (*goal)(lift_case building); /* that shows most of it */
    uint32_t mutations;                   /* that its search needs at 200 floors */
} extreme;

extern const extreme extremes[EXTREME_COUNT];

/* Appends the best case found of exactly that size, and returns its score. The result depends on
 * the arguments alone. */
uint32_t extreme_find(const extreme *target, uint32_t floors, uint64_t seed, case_list *found);

#endif
