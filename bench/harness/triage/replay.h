/* Runs a failed call's solver again, on other cases or under other guards. */
#ifndef LIFT_REPLAY_H
#define LIFT_REPLAY_H

#include "bench/harness/supervisor/solver_list.h"

typedef struct replayer {
    const solver_state *solver;
    solver_build build;
    unsigned level;
    guard_config guards;
    double deadline; /* as in call_request; an abandoned call counts as a pass */
    batch batch;
    worker_process reference, worker; /* `worker` has had only calls that passed */
    bool has_error;                   /* then no more calls are made */
    error *err;
} replayer;

/* One guarded call, in a new process if `is_fresh`. The solver's own timeout applies, up to
 * `max_timeout`. With `messages`, it also gives the solver's standard error. A failure always comes
 * from a new process. */
call_failure replay_call(replayer *r, case_source source, double max_timeout, bool is_fresh,
                         const char **messages);

void replayer_free(replayer *r);

/* The command that replays a file or a --call with this solver. */
const char *format_replay_command(const replayer *r, const call_failure *failure, size_t floors);

/* Sets the finding's verdict, cause and output. `cases` may be empty. */
void describe_finding(const replayer *r, const call_failure *failure, case_span cases,
                      finding *result);

#endif
