/* The builds of a source plugin that fuzzing adds to the optimized one. */
#ifndef LIFT_INSTRUMENT_H
#define LIFT_INSTRUMENT_H

#include "bench/harness/supervisor/solver_list.h"

/* Fills in solver->builds, and fails unless each sanitizer catches a planted bug. A build that the
 * plugin cannot have stays all zeros, and `notes` says why. */
[[nodiscard]] bool instrument_plugin(solver_state *solver, string_list *notes, error *err);

/* "AddressSanitizer, UBSan and a leak check", or NULL if it has none. */
const char *describe_sanitizers(const solver_state *solver, bool has_checked_races);

#endif
