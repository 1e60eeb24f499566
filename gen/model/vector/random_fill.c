/* Random jumps from a counter, so that no floor waits for another and the loop vectorises. */
#include "gen/model/random.h"
#include "solvers/isa.h"

static void fill(uint64_t key, uint32_t *values, uint32_t count, uint32_t min, uint32_t range)
{
    uint32_t counter = (uint32_t)key;
    for (uint32_t i = 0; i < count; i++, counter += 0x9e3779b9) {
        /* MurmurHash3's finaliser. The key's other half goes in midway, so that two cases whose
         * counters overlap still differ. */
        uint32_t bits = (counter ^ counter >> 16) * 0x85ebca6b;
        bits = (bits ^ bits >> 13 ^ (uint32_t)(key >> 32)) * 0xc2b2ae35;
        values[i] = min + (uint32_t)((uint64_t)(bits ^ bits >> 16) * range >> 32);
    }
}

const fill_kernel ISA_SYMBOL(fill_kernel) = {fill};
