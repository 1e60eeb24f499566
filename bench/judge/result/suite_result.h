/* A test set that `bench suite` chose. Everything here is permanent, as in allocate.h. */
#ifndef LIFT_SUITE_RESULT_H
#define LIFT_SUITE_RESULT_H

#include "bench/judge/result/judge_result.h"

typedef struct suite_file {
    const char *name, *purpose;
    case_list cases;
    size_t subtask;            /* the first whose N allows it */
    size_t rank;               /* in strength among the files for its N, from 0 */
    LIST_OF(verdict) verdicts; /* of each given program */
    string_list fails;         /* the programs that it fails */
} suite_file;

/* Its tests are its own files and those of the subtasks before it. */
typedef struct subtask {
    uint32_t floors, points;
} subtask;

/* What the given programs' times say of a time limit. A time is of CPU, for a whole file. */
typedef struct time_proposal {
    double seconds;              /* 0 if no limit separates them */
    const char *slowest_passing; /* a program; NULL if none passes, and then there is no proposal */
    double passing_seconds;
    const char *fastest_failing; /* of those that lose by time alone; NULL if there is none */
    double failing_seconds;
    bool was_stopped; /* so it takes longer still */
} time_proposal;

typedef struct suite_result {
    const char *folder;
    dialect dialect;
    judge_result judged;
    bool is_for_icpc;    /* so its programs have to build there */
    double most_seconds; /* that its tests' limits may add up to, or 0 */
    uint32_t most_floors;
    limits limits;             /* for a package to state */
    LIST_OF(subtask) subtasks; /* by N; none if the set is one group */
    LIST_OF(suite_file) files;
    size_t *subtasks_passed; /* by each program */
    time_proposal proposal;
    string_list survivors; /* wrong programs that no file fails */
} suite_result;

#endif
