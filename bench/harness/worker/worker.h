/* The child process: it loads one solver, and executes the supervisor's requests. */
#ifndef LIFT_WORKER_H
#define LIFT_WORKER_H

#include "bench/harness/worker/protocol.h"

/* `argv` is as in protocol.h. Exits when the supervisor closes the socket. */
[[noreturn]] void run_worker(char **argv);

#endif
