/* What a failing program has misunderstood, where its answers show that. */
#ifndef LIFT_EXPLAIN_H
#define LIFT_EXPLAIN_H

#include "bench/judge/explain/observations.h"

/* Sets the result's explanation, or leaves it NULL: a wrong one is worse than none. */
bool explain_failure(submission *s);

/* Names the first model that gives every answer that the program gave, if one does. */
void match_models(evidence *seen);

#endif
