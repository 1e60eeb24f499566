/* `bench fuzz --slowest`: searches for the buildings on which solvers are slowest relative to the
 * baseline, saves them, and times each file as `bench --input` does. */
#ifndef LIFT_SLOWEST_H
#define LIFT_SLOWEST_H

#include "bench/harness/session/session.h"

typedef struct slowest_options {
    uint32_t floors;
    uint64_t max_mutations; /* per solver */
    double seconds;         /* of searching, for all solvers together; or INFINITY */
    const char *rerun;      /* the timing command for these solvers, without its --input */
} slowest_options;

/* The result's baseline and gate are already set. It gets a group for each file. */
[[nodiscard]] bool run_slowest(const run_options *run, const slowest_options *options,
                               run_result *result, error *err);

#endif
