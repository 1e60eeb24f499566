/* The one guided search: it mutates inputs, and keeps for each signal the input that drives it
 * highest. A signal is any count, such as how often a line of a program ran or how long a queue
 * grew. An input is a case, or the recipe of a whole call. */
#ifndef LIFT_GUIDED_SEARCH_H
#define LIFT_GUIDED_SEARCH_H

#include "gen/model/random.h"

#include <stddef.h>

/* Inputs are blocks of `bytes` with no pointers, which lie side by side. */
typedef struct search_space {
    size_t bytes;
    void (*mutate)(void *context, void *input, random_stream *random);
    void *context;
    const void *starts;
    size_t start_count; /* at least one */
} search_space;

typedef struct search_objective {
    size_t signal_count;
    size_t inputs_at_once;
    /* Fills in signal_count signals for each input in turn. Returns false to end the search. */
    bool (*measure)(void *context, const void *inputs, size_t count, uint32_t *signals);
    void *context;
} search_objective;

/* Returns the different inputs that hold a record, the highest signal's first, for the caller to
 * free. */
void *search_inputs(search_space space, search_objective objective, uint64_t seed,
                    uint64_t mutations, size_t *count);

#endif
