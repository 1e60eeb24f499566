/* The cases of the current request, in memory that the supervisor and its workers share. */
#ifndef LIFT_BATCH_H
#define LIFT_BATCH_H

#include "bench/harness/worker/protocol.h"
#include "gen/search/call_spec.h"
#include "support/memory_pages.h"

/* All zeros is an empty batch with no memory. */
typedef struct batch {
    control_block *control;
    lift_case *cases;
    int32_t *known; /* answers by construction, or ANSWER_UNKNOWN */
    uint32_t *next_jumps;
    int descriptor;
    pages memory;
} batch;

/* Produces the same cases each time, since a failing solver may corrupt them. */
typedef struct case_source {
    size_t case_capacity, jump_capacity;
    /* It may run in a forked process, so it writes nothing but the batch. */
    void (*fill)(const struct case_source *source, batch *b);
    const void *context;
    case_span cases;       /* for make_span_source */
    const call_spec *spec; /* for make_spec_source; triage shrinks it in place of the cases */
} case_source;

case_source make_span_source(case_span cases);
case_source make_spec_source(const call_spec *spec);

/* Replaces the cases. A source of all zeros gives none. */
[[nodiscard]] bool batch_load(batch *b, case_source source, error *err);

void batch_free(batch *b);

/* Appends a case whose jumps are at b->next_jumps, or are those of the previous case. */
void batch_add(batch *b, mutable_case building);
void batch_add_copies(batch *b, case_span cases); /* they may include separators */

/* Appends a range to a sequence, as calls of `batch_size` cases or, with 0, as the batch marks. */
void batch_copy_cases(const batch *b, size_t first, size_t count, size_t batch_size,
                      case_list *list);

static inline case_span batch_get_cases(const batch *b)
{
    return (case_span){b->cases, b->control->case_count};
}

#endif
