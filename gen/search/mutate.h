/* The one mutator, shared by fuzzing, shrinking and the search. */
#ifndef LIFT_MUTATE_H
#define LIFT_MUTATE_H

#include "gen/model/mutable_case.h"
#include "gen/model/random.h"

/* Makes a few random edits, usually one. The case stays valid and within `most_floors`, which its
 * jumps have room for. */
void mutate(mutable_case *building, uint32_t most_floors, random_stream *random);

/* A case in one block, which can be copied as it is. The room past its jumps is all zeros. */
typedef struct flat_case {
    uint32_t floors, from, to, k[];
} flat_case;

static inline size_t flat_bytes(uint32_t most_floors)
{
    return sizeof(flat_case) + most_floors * sizeof(uint32_t);
}

static inline lift_case flat_view(const flat_case *flat)
{
    return (lift_case){flat->k, flat->floors, flat->from, flat->to};
}

void flat_copy(flat_case *into, lift_case building);
void mutate_flat(flat_case *flat, uint32_t most_floors, random_stream *random);

#endif
