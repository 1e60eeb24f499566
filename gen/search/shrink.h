/* The one shrinker, for solvers and programs alike. */
#ifndef LIFT_SHRINK_H
#define LIFT_SHRINK_H

#include "gen/model/case_list.h"

typedef struct shrink_test {
    /* Whether the input made of these cases fails in the same way as the first. */
    bool (*still_fails)(void *context, case_span cases);
    void *context;
    size_t cases_at_once; /* how many small cases cost one call little more than one does */
    double (*clock)(void *context); /* that the deadline is on; NULL for get_monotonic_time */
} shrink_test;

/* Makes `failing` as small as it can while the test holds: fewest floors, then fewest cases, then
 * the smallest numbers. Every candidate is a valid input. Stops at `deadline` or on an interrupt,
 * and then returns false and leaves the smallest input found so far. */
bool shrink_cases(case_list *failing, shrink_test test, double deadline);

#endif
