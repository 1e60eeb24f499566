#include "gen/model/instruction_set.h"

#include "solvers/isa.h"

#include <stdatomic.h>

static atomic_uint level_in_use = ISA_COUNT;

unsigned get_best_isa_level(void)
{
    return lift_isa_best();
}

void kernels_use_isa(unsigned level)
{
    level_in_use = level;
}

unsigned kernels_isa(void)
{
    if (level_in_use == ISA_COUNT)
        level_in_use = lift_isa_best();
    return level_in_use;
}
