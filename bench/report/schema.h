/* The keys and columns of each result. docs/formats.md describes them. */
#ifndef LIFT_SCHEMA_H
#define LIFT_SCHEMA_H

#include "bench/result/field.h"

/* A row of a run's JSON, tables or CSV. A row about a solver alone has no `group` or `timing`. */
typedef struct run_record {
    const char *name;
    solver_result solver;
    case_group group;
    timing_row timing;
    change geomean;
    const char *verdict, *baseline, *ties, *tied_with;
    string_list notes;
} run_record;

/* Of run_record. */
extern const field solver_fields[], timing_fields[];

/* Of the structs that they are named after. `run_timing_fields` is the part of a run_result that a
 * fuzz run lacks. */
extern const field run_fields[], run_timing_fields[], context_fields[], group_fields[],
    finding_fields[], change_fields[], comparison_fields[], entry_fields[], listing_fields[];

#endif
