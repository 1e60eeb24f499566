/* Where in its source a program fails. */
#ifndef LIFT_FAULT_LINE_H
#define LIFT_FAULT_LINE_H

#include "bench/judge/verdict/submission.h"

/* Runs the failing input once more, in the build that checks most. If that crashes or has to be
 * stopped, the line and the reason are added to the finding's cause. */
bool add_fault_line(submission *s, case_span cases);

#endif
