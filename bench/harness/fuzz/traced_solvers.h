/* The shared object of the built-in solvers with coverage instrumentation, embedded in bench. */
#ifndef LIFT_TRACED_SOLVERS_H
#define LIFT_TRACED_SOLVERS_H

#include <stddef.h>

extern const unsigned char traced_solvers_image[];
extern const size_t traced_solvers_size;

#endif
