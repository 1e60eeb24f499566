/* What `bench judge` found. Everything here is permanent, as in allocate.h. */
#ifndef LIFT_JUDGE_RESULT_H
#define LIFT_JUDGE_RESULT_H

#include "bench/result/finding.h"

enum { MOST_JUDGE_FLOORS = 1000000 }; /* that a setter may allow in place of JUDGE_FLOORS */

typedef struct limits {
    double seconds; /* of CPU, for one case */
    double wall_seconds;
    size_t memory_bytes, output_bytes, stack_bytes;
} limits;

/* What a right program takes on the hard cases that all are timed on. All zeros if not measured. */
typedef struct cost {
    double seconds; /* of CPU, for a case */
    uint64_t bytes;
    const char *growth; /* with N, as in "N^2", or NULL */
    uint64_t rank;      /* from 1; programs that tie share the best */
} cost;

typedef struct program_result {
    const char *path;
    const char *trouble; /* why it could not be judged, through no fault of its own */
    const char *language;
    const char *recipe; /* that built it, or NULL */
    dialect dialect;
    limits limits;
    string_list files; /* that it uses in place of the standard streams */
    uint64_t cases, floors, sanitized_cases, searched_cases;
    uint64_t untried_tiny_cases; /* 0, but for stored results of release 1 */
    double seconds;              /* of judging, without compiling */
    case_list slowest;           /* the case that took longest alone */
    double slowest_seconds;
    size_t peak_bytes;
    finding finding;
    const char *explanation, *explanation_id; /* a sentence on the likely cause and its kind */
    const char *claim;         /* that sentence without its evidence; all three may be NULL */
    const char *how_often;     /* a sentence on the sample and on ordinary cases, or NULL */
    bool builds_for_icpc;      /* with problemtools' flags, if that was tried */
    case_list breaking;        /* the counterexample's cases */
    string_list test_verdicts; /* the plain build's code on each of the result's tests */
    cost cost;
    string_list notes;
    const char *hdu_note; /* the note on why HDU would fail what is judged as luogu, or NULL */
} program_result;

typedef struct judge_result {
    const char *command;
    uint64_t seed;
    LIST_OF(program_result) programs;
    string_list tests;       /* the files of --tests that hold a case */
    string_list wrong_tests; /* faults of the expected answers in --tests */
    string_list notes;
    bool partial; /* it was interrupted */
} judge_result;

#endif
