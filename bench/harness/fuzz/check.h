/* Checks one call's cases on each solver, at each level and in each build. */
#ifndef LIFT_CHECK_H
#define LIFT_CHECK_H

#include "bench/harness/session/worker_pool.h"

/* The one level of the built-in solvers' instrumented build, so that a seed means the same on most
 * CPUs: AVX2 or NEON. */
enum { TRACED_LEVEL = ISA_COUNT / 2 };

/* Which runs of a call the session's deadline abandons. */
typedef enum deadline_scope {
    DEADLINE_NO_RUN,
    DEADLINE_INSTRUMENTED_RUNS, /* the call has passed once by then */
    DEADLINE_ALL_RUNS           /* a call whose first run is abandoned does not count */
} deadline_scope;

typedef struct check_request {
    case_source source;
    call_mode mode; /* only CALL_GUARDED goes to every level */
    guard_config guards;
    bool tries_all_guards; /* a plugin then starts in a new process, as it does in triage */
    bool is_sequence;      /* and it does so for each guard config */
    bool uses_one_level;   /* `level_choice` selects it, and a built-in solver is not traced */
    unsigned level_choice;
    unsigned skipped_variants; /* bit v stands for build_variant v */
    deadline_scope deadline_scope;
    solver_mask skipped_solvers;
    bool is_unreported; /* it does not count in the result */
    void (*on_trace)(void *context, size_t solver, const solver_trace *trace); /* optional */
    void *context;
} check_request;

/* `spec` must outlive the request. */
check_request make_spec_check(const call_spec *spec);

[[nodiscard]] bool check_cases(worker_pool *pool, const check_request *check, error *err);

#endif
