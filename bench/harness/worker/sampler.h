/* Samples the program counter on a timer, for `--profile`. Runs in a worker. */
#ifndef LIFT_SAMPLER_H
#define LIFT_SAMPLER_H

#include "solvers/lift.h"
#include "support/errors.h"

enum { MAX_SAMPLES = 1 << 14 };

/* Each sample is an offset in the solver's object file, or 0 for other code. */
typedef struct sample_buffer {
    _Atomic uint32_t count; /* may exceed MAX_SAMPLES */
    uint32_t offsets[MAX_SAMPLES];
} sample_buffer;

[[nodiscard]] bool sampler_start(const lift_solver *solver, sample_buffer *samples, error *err);

void sampler_stop(void);

#endif
