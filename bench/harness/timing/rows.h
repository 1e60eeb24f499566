/* The cases of each row of the table, cut into numbered batches. A batch is one call. */
#ifndef LIFT_ROWS_H
#define LIFT_ROWS_H

#include "bench/harness/supervisor/batch.h"
#include "gen/families/family.h"

/* The user's own cases, which have rows as a family does. */
typedef struct named_input {
    const char *name;
    case_span cases;
} named_input;

typedef struct timing_options {
    LIST_OF(named_input) inputs;
    LIST_OF(uint32_t) sizes;
    LIST_OF(const family *) families;
    uint64_t case_count;  /* for each size; 0 derives it from the size */
    uint64_t batch_size;  /* 0 derives it from the size */
    double seconds;       /* for each size, after which no round is added to tighten intervals */
    bool counts_all_work; /* of a plain BFS, even in huge buildings */
    bool saves_slowest;
    bool has_later_rows; /* which the same result gets afterwards */
} timing_options;

typedef struct row_plan {
    const char *name;
    const family *family; /* or NULL for `input` */
    case_span input;
    uint64_t seed;
    uint32_t floors; /* the maximum */
    uint64_t case_count, batch_size, batch_count;
    uint64_t query_count; /* so many consecutive cases share a building */
    uint64_t stride;      /* through the input's batches, so that any few are spread over it */
} row_plan;

typedef LIST_OF(row_plan) size_plan; /* the rows that are timed in the same processes */
typedef LIST_OF(size_plan) run_plan;

uint64_t get_default_batch_size(uint32_t floors);

/* Each size has a row for each input with cases of that size, and then one for each family. Inputs
 * of many sizes are grouped by powers of ten. */
run_plan plan_run(const timing_options *options, uint64_t seed);

/* A family's batches continue past batch_count. */
uint64_t count_batch_cases(const row_plan *row, uint64_t batch_index);

enum { MAX_WARMUP_FLOORS = 1 << 16 }; /* of a generated warm-up case */

/* Warm-up cases, which resemble the row's but are none of them, and then some of its batches. */
typedef struct slice_spec {
    const row_plan *row;
    uint64_t first_warmup, warmup_count; /* cases; an input has as many as it has cases */
    uint64_t first_batch, batch_step, batch_count;
} slice_spec;

/* `slice` must outlive the source. */
case_source make_slice_source(const slice_spec *slice);

#endif
