/* How a submission's builds are started: their limits, their surroundings and their files. */
#ifndef LIFT_LAUNCH_H
#define LIFT_LAUNCH_H

#include "bench/judge/verdict/submission.h"

/* The options' limits, with the usual ones for those that are 0. */
limits limits_for(const judge_options *options, dialect form, bool has_runtime);

/* Starts the plain build, once it has compiled. */
bool submission_start(submission *s);

/* Sets the dialect and the limits that go with it. */
bool submission_use_dialect(submission *s, dialect form);

typedef enum purpose {
    TO_JUDGE,
    TO_IDLE, /* the language's runtime without the program, if it has such a command */
    TO_WATCH_FILES,
    TO_NAME_LINES /* of the source, when it crashes or is stopped; this is slow */
} purpose;

bool submission_restart(submission *s, build_kind kind, purpose intent);

#endif
