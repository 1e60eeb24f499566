#include "prover.h"

#include "isa.h"

extern const prover_kernels ISA_VARIANTS(, lift_prover);

static const prover_kernels *const kernels[] = {ISA_VARIANTS(&, lift_prover)};

size_t lift_prove_bytes(uint32_t floors)
{
    return mark_bytes(floors) +
           round_to_lines((GOAL_FLOORS + (size_t)floors + 2) * sizeof(uint32_t));
}

lift_certificate lift_prove(const lift_case *building, void *scratch)
{
    return kernels[lift_isa_best()]->prove(building, scratch);
}

lift_work lift_count_work(const lift_case *building, void *scratch)
{
    return kernels[lift_isa_best()]->count_work(building, scratch);
}

const uint32_t *lift_certificate_route(const lift_certificate *proof)
{
    uint32_t *route = proof->start.entries, *end = route;
    for (size_t i = 0; i < proof->start.count; i++)
        if (route[i] & LIFT_ON_ROUTE)
            *end++ = LIFT_FLOOR_OF(route[i]);
    for (size_t i = proof->goal.count; i-- > 0;)
        if (proof->goal.entries[i] & LIFT_ON_ROUTE)
            *end++ = LIFT_FLOOR_OF(proof->goal.entries[i]);
    return route;
}
