/* Checks that need a guarded call to be repeated. They run in a worker. */
#ifndef LIFT_CALL_PROBES_H
#define LIFT_CALL_PROBES_H

#include "bench/harness/worker/guard_pages.h"

#include <stddef.h>

typedef struct repeatable_call {
    bool (*repeat)(void *context); /* returns whether the call passed */
    void *context;
    size_t floors; /* in total */
} repeatable_call;

/* Heap blocks that are allocated now. It stays 0 in a process without AddressSanitizer. */
long count_live_blocks(void);

/* Whether each of many repeats adds heap blocks, which a reused buffer does not. If so, it prints
 * where one was allocated. */
bool detect_leak(const repeatable_call *call);

/* Whether a branch depends on an uninitialized bool, in unoptimized and traced code. GCC's
 * -ftrivial-auto-var-init=pattern makes those false, so no sanitizer sees them. If so, it prints
 * the branch's line. */
bool detect_uninitialized_flag(const repeatable_call *call);

/* Calls the solver, on a poisoned stack during detect_uninitialized_flag. */
void call_solver(const lift_solver *solver, const solver_call *call);

#endif
