/* Cases made of the numbers in a program's source, which expose special-cased tests. */
#ifndef LIFT_SOURCE_CONSTANTS_H
#define LIFT_SOURCE_CONSTANTS_H

#include "gen/model/case_list.h"

/* Appends a bounded number of cases within the judges' limits, the likeliest first. */
void add_cases_from_constants(case_list *list, const char *source, uint64_t seed);

#endif
