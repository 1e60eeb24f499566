/* From a failed call to a finding: reproduces it, shrinks and saves it, and finds its source line.
 */
#ifndef LIFT_TRIAGE_H
#define LIFT_TRIAGE_H

#include "bench/harness/supervisor/solver_list.h"

typedef struct failed_call {
    const solver_state *solver;
    solver_build build; /* that failed */
    const batch *batch;
    call_request request; /* its range ends with the call that failed */
    call_failure failure;
    case_span history;     /* the sequence of calls before that range */
    const call_spec *spec; /* of the batch, or NULL */
} failed_call;

typedef struct triage_options {
    const char *output_directory;
    double shrink_seconds;
    progress_listener progress;
} triage_options;

/* Leaves result->rerun alone unless the failure reproduces in a shorter command. */
[[nodiscard]] bool triage_failure(const failed_call *call, const triage_options *options,
                                  finding *result, string_list *notes, error *err);

#endif
