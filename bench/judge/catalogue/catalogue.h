/* The cases most likely to break a solution, by name. The judge's stages and the files of a test
 * set take theirs from here. Every case is within the problem's limits. */
#ifndef LIFT_CATALOGUE_H
#define LIFT_CATALOGUE_H

#include "gen/catalogue/basic_cases.h"

typedef struct catalogue_query {
    const char *names; /* of rows in catalogue.c, with blanks between */
    uint64_t seed;
    const char *source; /* of the program that the cases are for, or NULL */
    /* The problem's largest N, or 0 for JUDGE_FLOORS. Only the rows named "tall" go above
     * JUDGE_FLOORS, and they are empty unless this does. */
    uint32_t most_floors;
} catalogue_query;

void catalogue_add(case_list *list, catalogue_query wanted);

/* Some rows have a part for each family, or for each kind of hardest case. This appends that part
 * of each named row and returns its name: "" if the rows are whole, NULL past the last. */
const char *catalogue_add_part(case_list *list, catalogue_query wanted, size_t part);

/* Case `index` of the list again, with every `step`th floor as its goal. */
void add_other_goals(case_list *list, size_t index, uint32_t step);

#endif
