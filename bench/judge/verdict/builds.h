/* Makes and removes a submission's builds, and says what follows from how it was built. */
#ifndef LIFT_BUILDS_H
#define LIFT_BUILDS_H

#include "bench/judge/verdict/submission.h"

/* Builds the program. If it does not compile, the result has its verdict. */
bool submission_open(submission *s, const judge_options *options, program_result *result);
void submission_close(submission *s);

/* Makes and starts a build on first use, if this language and compiler have such a one.
 * BUILD_MANY_CASES is made only where it would spare a one-case program its starts. */
bool submission_build(submission *s, build_kind kind);

/* After the tests: a pass becomes CE if the dialect's judge would not build the program. */
void submission_conclude(submission *s);

#endif
