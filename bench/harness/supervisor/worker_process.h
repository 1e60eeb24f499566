/* The supervisor's handle on a worker. Each solver has its own process, so a crash or a hang is a
 * finding, and no solver shares a heap or other state with another. */
#ifndef LIFT_WORKER_PROCESS_H
#define LIFT_WORKER_PROCESS_H

#include "bench/harness/plugin/plugin_build.h"
#include "bench/harness/supervisor/batch.h"

#include <sys/types.h>

/* One build of a solver. All zeros is a build that does not exist. */
typedef struct solver_build {
    const char *solver, *library; /* as in protocol.h */
    const char *display_name;
    build_variant variant;
    bool is_sanitized;           /* its process has a sanitizer's runtime */
    string_list environments[2]; /* without and with symbolized reports */
} solver_build;

typedef enum worker_kind {
    WORKER_DEFAULT, /* its output goes to standard error */
    WORKER_SILENT,
    WORKER_CAPTURED, /* its standard error is kept for worker_get_messages */
    WORKER_PROFILED  /* forked without exec, which Valgrind would not follow */
} worker_kind;

/* All zeros is a stopped worker. It belongs to the thread that started it. */
typedef struct worker_process {
    pid_t pid;
    int socket, messages;
    worker_kind kind;
    solver_build build;
    control_block *const *control; /* the batch's, which moves as the batch grows */
    bool is_suspended, has_threads;
} worker_process;

/* Starts it on that batch, unless it is running. Fails if the solver cannot be loaded. */
[[nodiscard]] bool worker_start(worker_process *worker, const solver_build *build, worker_kind kind,
                                const batch *b, error *err);

/* Fails only if the request could not be executed. After a result with a failure, the worker is
 * usable only for its messages. */
[[nodiscard]] bool run_call(worker_process *worker, const call_request *request,
                            call_result *result, error *err);

/* The end of its standard error, or NULL. */
const char *worker_get_messages(const worker_process *worker);

void worker_stop(worker_process *worker);

#endif
