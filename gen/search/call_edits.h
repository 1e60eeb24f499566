/* Mutating, shrinking and naming a call_spec. */
#ifndef LIFT_CALL_EDITS_H
#define LIFT_CALL_EDITS_H

#include "gen/search/call_spec.h"
#include "support/errors.h"

typedef struct number_span {
    const uint32_t *items;
    size_t count;
} number_span;

typedef struct call_limits {
    uint32_t max_floors, kept_floors; /* of any building, and of the kept one */
    uint32_t max_cost;                /* that a new part aims for */
    number_span sizes;                /* if there are any, no others are used */
    number_span hints;                /* numbers that the code under test compares with */
} call_limits;

/* The bytes of a search's input. */
static inline size_t get_spec_bytes(const call_limits *limits)
{
    return sizeof(call_spec) + flat_bytes(limits->kept_floors);
}

/* Both take a search's input. */
void call_spec_draw(call_spec *spec, const call_limits *limits, random_stream *random);
void call_spec_mutate(call_spec *spec, const call_limits *limits, random_stream *random);

/* One random tree with wide levels and many goals, at about the limits' cost. */
call_spec draw_wide_call(const call_limits *limits, random_stream *random);

/* The same with a lattice, in which a search reaches few floors. */
call_spec draw_sparse_call(const call_limits *limits, random_stream *random);

/* Lowers its counts and sizes while the test holds. It must not need the kept building. */
void call_spec_shrink(call_spec *spec, bool (*still_fails)(void *context, const call_spec *),
                      void *context);

/* As in "count=1,floors=70000,shape=3/count=9,floors=5/order=1". The text is permanent. */
const char *call_spec_format(const call_spec *spec);
[[nodiscard]] bool call_spec_parse(const char *text, fuzz_input *input, error *err);

/* Inputs with the same text get the same bytes. */
fuzz_input canonicalize_input(const fuzz_input *input);

#endif
