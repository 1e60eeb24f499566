/* Places each array of a call next to a guard page, and poisons its scratch. Runs in a worker. */
#ifndef LIFT_GUARD_PAGES_H
#define LIFT_GUARD_PAGES_H

#include "bench/harness/worker/call_failure.h"

typedef enum poison_kind {
    POISON_ZEROS,
    POISON_ONES,
    POISON_BYTE_1,
    POISON_RANDOM,
    POISON_COUNT
} poison_kind;

typedef struct guard_config {
    poison_kind poison;
    bool guards_start; /* the guard page touches the start of k and of the answers, not their end */
    /* Two cases get the same address if the jumps of one are a prefix of the other's, and random
     * poison has small values. */
    bool aliases_jumps;
} guard_config;

/* `--call` stores a config as its index. */
enum { GUARD_CONFIG_COUNT = 4 * POISON_COUNT };
guard_config get_guard_config(unsigned index);
unsigned get_guard_index(guard_config config);

/* Whether STEP_SOLVE_AGAIN changes a second jump, to keep the sum of all. */
static inline bool keeps_jump_sum(guard_config config)
{
    return config.poison == POISON_RANDOM;
}

/* Another case of the call that gets the address of `c`, or NULL. */
const lift_case *find_aliased_case(case_span call, const lift_case *c, guard_config config);

typedef struct solver_call {
    case_span cases;
    const int32_t *expected;
    int32_t *answers;
    void *scratch;
} solver_call;

/* From now on, an access to a guard page sets `*kind` and ends the process. */
void install_guard_handler(failure_kind *kind);

/* Moves the call's cases, and gives it answers and scratch. The previous call's become invalid. */
[[nodiscard]] bool apply_guards(solver_call *call, size_t scratch_bytes, guard_config config,
                                error *err);

/* Poisons the start of the scratch again. */
void poison_scratch(size_t max_bytes, guard_config config);

/* Finds a write just outside the scratch or the answers, where no guard page is. */
failure_kind check_canaries(void);

/* Unmaps the memory of a large call, since other workers are about to need as much. */
void release_large_regions(void);

#endif
