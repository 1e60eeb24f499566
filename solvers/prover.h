/* What vector/prover.c has for each instruction set, and the layout of its scratch. */
#ifndef LIFT_PROVER_H
#define LIFT_PROVER_H

#include "certificate.h"
#include "solver.h"

enum { GOAL_FLOORS = 96 };

typedef struct prover_kernels {
    lift_certificate (*prove)(const lift_case *building, void *scratch);
    lift_work (*count_work)(const lift_case *building, void *scratch);
} prover_kernels;

static inline size_t mark_bytes(uint32_t floors)
{
    return round_to_lines(floors / 8 + 1);
}

#endif
