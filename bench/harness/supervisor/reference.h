/* The expected answers. They come from a worker too, so that a bug in the prover is a finding. */
#ifndef LIFT_REFERENCE_H
#define LIFT_REFERENCE_H

#include "bench/harness/supervisor/solver_list.h"

/* It appears in a finding as a solver does. */
extern const solver_state reference_solver;

/* Has `worker` write the expected answers of the request's cases, and starts it if need be.
 * `solver` is reference_solver or Bellman-Ford. Answers that are known by construction check it. */
[[nodiscard]] bool run_reference(worker_process *worker, const solver_state *solver, const batch *b,
                                 call_request request, call_result *result, error *err);

/* The same with reference_solver, for the whole batch. */
[[nodiscard]] bool compute_expected(worker_process *worker, const batch *b, call_result *result,
                                    error *err);

#endif
