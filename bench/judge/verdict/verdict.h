/* From runs to verdicts. The limits are for one case, so a batch that exceeds them proves nothing
 * until its fault has been traced to a case or two. */
#ifndef LIFT_VERDICT_H
#define LIFT_VERDICT_H

#include "bench/judge/verdict/submission.h"

typedef struct outcome {
    verdict verdict;
    build_kind build;
    mismatch_kind mismatch;
    int status;
    case_span cases;    /* of those that were tried, the part that fails */
    bool is_whole_file; /* so all of its cases share the limits */
} outcome;

/* Runs the cases as one input, or one at a time for a one-case program. A timeout has happened once
 * under the full limit, and is still to be confirmed. */
bool verdict_find(submission *s, build_kind build, case_span cases, outcome *found);

/* The same for a test file, on the plain build. As on a judge, it is one run under one limit. */
bool verdict_of_file(submission *s, case_span cases, outcome *found);

/* Makes a failure the submission's finding: confirmed, shrunk and saved. */
bool verdict_conclude(submission *s, outcome found);

#endif
