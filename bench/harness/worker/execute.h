/* Executes one call_request: calls the solver, and checks what it did. */
#ifndef LIFT_EXECUTE_H
#define LIFT_EXECUTE_H

#include "bench/harness/worker/protocol.h"
#include "support/memory_pages.h"

typedef struct executor {
    control_block *control;
    const lift_solver *solver; /* NULL for the reference */
    call_request request;      /* a copy that the solver cannot corrupt */
    timer timer;
    pages cases, scratch;
    bool *starts_call; /* within `cases` */
} executor;

/* Fills in control->result. Fails only if the calls could not be made. */
[[nodiscard]] bool execute_request(executor *e, error *err);

#endif
