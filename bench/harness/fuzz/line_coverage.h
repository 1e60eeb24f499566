/* The lines of a plugin that never ran, from the compiler's own coverage data. */
#ifndef LIFT_LINE_COVERAGE_H
#define LIFT_LINE_COVERAGE_H

#include "bench/harness/supervisor/solver_list.h"

/* Reads what the workers of the coverage build wrote as they exited. */
[[nodiscard]] bool list_unreached_lines(const solver_state *solver, source_line_list *unreached,
                                        error *err);

#endif
