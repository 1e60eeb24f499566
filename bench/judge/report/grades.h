/* What a coach reads of a class. `rows` are those of program_rows, each with its `student`. */
#ifndef LIFT_GRADES_H
#define LIFT_GRADES_H

#include "bench/judge/report/reports.h"

/* Groups the programs by their explanation's id, the commonest first. */
void add_likely_causes(report *r, const json_t *rows);

/* A table of the right programs, the best first. */
void add_ranking(report *r, const json_t *rows);

/* A table of programs by tests, if there were tests. */
void add_test_grid(report *r, const json_t *rows);

#endif
