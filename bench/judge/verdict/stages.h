/* The order in which a program meets its cases. The fixed stages always run whole; the random and
 * guided ones share the budget. */
#ifndef LIFT_STAGES_H
#define LIFT_STAGES_H

#include "bench/judge/verdict/parallel.h"

/* Tries cases until one fails or the budget is spent. The submission's dialect is settled. A
 * program that is too slow for the fixed stages cannot be judged, which is an error. */
bool run_stages(submission *s);

/* The guided stage searches on from those rows of the catalogue. The deadline is on
 * submission_seconds' clock. */
bool run_guided_stage(copies *all, const char *starts, double deadline);

/* A one-case program in Python or Java is slow to start, so its many-case build passes cases in
 * bulk. No verdict rests on that build: a case that it does not pass runs for real. */
bool find_in_bulk(submission *s, case_span cases, outcome *found);

#endif
