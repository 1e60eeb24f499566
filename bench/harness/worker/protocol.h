/* What the supervisor and a worker exchange. The control block is at the start of the batch's
 * shared memory, so it is readable after a crash. One byte on their socket passes its ownership. */
#ifndef LIFT_PROTOCOL_H
#define LIFT_PROTOCOL_H

#include "bench/harness/worker/guard_pages.h"
#include "bench/harness/worker/sampler.h"
#include "bench/harness/worker/timer.h"
#include "bench/harness/worker/tracer.h"
#include "solvers/certificate.h"

#include <sched.h>

/* A worker runs as `bench --worker SOLVER LIBRARY`. SOLVER is a built-in solver, "reference", or
 * empty for a plugin. LIBRARY is the shared object that holds it, or empty for bench itself. */
#define WORKER_OPTION "--worker"
enum { SOCKET_DESCRIPTOR = 3, MEMORY_DESCRIPTOR, WORKER_DESCRIPTOR_COUNT };

enum {
    /* Larger scratch is mostly unused, and several would not fit side by side. So it is not
     * prefaulted, and is released after each request. */
    MAX_RESIDENT_SCRATCH = 1 << 30,
    MAX_UNPROVED_FLOORS =
        16 /* the reference uses Bellman-Ford up to here, and a certificate above */
};

/* Covers the wake-up of the vector units, and refilling the caches and the branch predictor. */
static constexpr double WARMUP_SECONDS = 100e-6;

typedef enum call_mode {
    CALL_PLAIN,
    CALL_TIMED,
    CALL_SAMPLED, /* under the profiler */
    CALL_GUARDED, /* between guard pages, and followed by a second call */
    CALL_MEASURE_HEAP,
    CALL_SCRATCH_BYTES /* only scratch_bytes(max_floors) */
} call_mode;

/* One or more consecutive calls on a range of the batch. */
typedef struct call_request {
    call_mode mode;
    size_t first_case, case_count;
    size_t
        batch_size; /* cases per call; 0 for a single call, or for the calls that the batch marks */
    size_t warmup_count; /* leading cases that are not timed, and are skipped once the worker is
                            warm */
    uint32_t max_floors; /* larger cases are skipped */
    unsigned level;      /* of isa.h */
    guard_config guards;
    size_t scratch_offset;           /* from the start of a page */
    bool checks_input;               /* for writes by the solver */
    bool checks_leaks, checks_flags; /* see call_probes.h; both need CALL_GUARDED */
    bool is_reference;               /* the answers become the expected ones */
    bool counts_work;                /* of a plain BFS; needs is_reference */
    double timeout;                  /* CPU seconds per call */
    double deadline; /* if not 0, the monotonic time at which the request is abandoned */
} call_request;

typedef struct call_result {
    call_failure failure;
    size_t scratch_bytes, heap_bytes;
    timer_sample time;   /* the sum over the timed calls */
    size_t slowest_call; /* among them, by wall time per case */
    double slowest_time;
    bool is_parallel; /* the solver has started threads or processes */
    bool has_threads; /* the same after any call, and for threads only */
    bool is_abandoned;
    bool has_blocked; /* a timed call gave up the core voluntarily */
    lift_work work;
} call_result;

typedef struct control_block {
    size_t mapped_bytes;
    uintptr_t supervisor_address; /* of this block; the pointers in the batch are relative to it */
    const lift_case *cases;
    int32_t *expected;
    bool *starts_call; /* by case, in a sequence of guarded calls */
    size_t case_count;
    cpu_set_t cores; /* that a solver may use */
    call_request request;
    call_result result;
    _Atomic call_step step;
    _Atomic size_t call_start, call_end; /* the running call's cases, within the request */
    _Atomic size_t call_count;           /* so far in this request */
    char plugin_name[256];
    uint32_t plugin_max_floors;
    bool has_error;
    error err;
    union { /* of the last request */
        solver_trace trace;
        sample_buffer samples;
    };
} control_block;

#endif
