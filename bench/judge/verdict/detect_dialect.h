/* Finds out by trying whether a program reads many cases or one. */
#ifndef LIFT_DETECT_DIALECT_H
#define LIFT_DETECT_DIALECT_H

#include "bench/judge/verdict/submission.h"

/* Settles the submission's dialect, unless the options fix it, and measures how long it takes to
 * start. */
bool detect_dialect(submission *s);

/* For a program that was taken for HDU's and has failed: notes it if Luogu's rules would pass it on
 * the same cases. */
bool note_other_dialect(submission *s);

#endif
