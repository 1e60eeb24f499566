#include "gen/model/random.h"

#include "gen/model/instruction_set.h"
#include "solvers/isa.h"

#include <string.h>
#include <xxhash.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "keys and digests are little-endian");

random_stream random_start(uint64_t seed, const char *purpose, uint64_t first, uint64_t second)
{
    /* The seed is part of the key: as XXH3's own seed, 0 and 1 give the same values reordered. */
    const uint64_t key[] = {seed, XXH3_64bits(purpose, strlen(purpose)), first, second};
    return (random_stream){XXH3_64bits(key, sizeof key)};
}

void random_order(random_stream *stream, uint32_t *order, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t place = random_below(stream, i + 1);
        order[i] = i;
        order[i] = order[place];
        order[place] = i;
    }
}

extern const fill_kernel ISA_VARIANTS(, fill_kernel);

void random_fill(random_stream *stream, uint32_t *values, uint32_t count, uint32_t min,
                 uint32_t max)
{
    static const fill_kernel *const kernels[] = {ISA_VARIANTS(&, fill_kernel)};
    kernels[kernels_isa()]->fill(random_next(stream), values, count, min, max - min + 1);
}
