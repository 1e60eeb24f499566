/* The result of `--profile`. */
#ifndef LIFT_PROFILE_RESULT_H
#define LIFT_PROFILE_RESULT_H

#include "support/text.h"

typedef struct hot_line {
    const char *location; /* "mine.c:18", or a function that has no source */
    const char *text;
    const char *key; /* the same for this line in another version of the solver */
    double fraction; /* of the samples */
} hot_line;

typedef struct solver_profile {
    const char *name;
    uint64_t answered_cases, sample_count;
    double seconds;
    int pid;
    LIST_OF(hot_line) lines;
    const char *failure; /* a description, or NULL */
} solver_profile;

typedef struct profile_result {
    LIST_OF(solver_profile) solvers;
    uint64_t distinct_cases;
    string_list notes;
} profile_result;

#endif
