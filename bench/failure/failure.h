/* From a failing input to a finding, for solvers and programs alike: confirms it, shrinks it, saves
 * it, and gives the command that shows it again. */
#ifndef LIFT_FAILURE_H
#define LIFT_FAILURE_H

#include "bench/result/finding.h"

typedef enum try_kind {
    TRY_QUICKLY, /* a run that is merely far too slow counts as a timeout */
    TRY_FULLY,
    TRY_TO_CONFIRM /* under the full limits; a failure sets the finding's cause, output and case */
} try_kind;

typedef struct failure {
    /* Runs the input. `again` says whether it fails as the first one did. */
    bool (*run)(void *context, case_span cases, try_kind kind, bool *again, error *err);
    void *context;
    size_t cases_at_once; /* small ones that a run can take at little more than the cost of one */
    dialect form;
    const char *output_directory; /* to save it in, or NULL */
    const char *rerun_before,
        *rerun_operand; /* around the saved file's name; the second may be NULL */
    finding *finding;   /* whose verdict is set */
    string_list *notes;
    case_list input; /* the smallest known to fail */
    bool is_confirmed;
    bool has_no_answers;            /* since it is the prover that fails */
    double (*clock)(void *context); /* that deadlines are on; NULL for get_monotonic_time */
} failure;

/* Describes the input in the finding, and saves it in place of the one that was saved before. A
 * failed save is only a note, since the finding holds the input too. */
bool failure_save(failure *f, error *err);

/* Replaces the input by the smallest one found before `deadline` that is confirmed to fail, and
 * saves that. After an interrupt, the smallest one so far is saved unconfirmed. */
bool failure_shrink(failure *f, double deadline, error *err);

/* Takes back a finding that proved to be none. */
void failure_withdraw(failure *f);

#endif
