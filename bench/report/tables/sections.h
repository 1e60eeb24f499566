/* The parts that reports are assembled from. */
#ifndef LIFT_SECTIONS_H
#define LIFT_SECTIONS_H

#include "bench/report/schema.h"
#include "bench/report/tables/reports.h"

/* An array of any struct. */
typedef struct row_span {
    const void *items;
    size_t count, item_size;
} row_span;

#define ROWS(list)                                                                                 \
    ((row_span){.items = (list).items, .count = (list).count, .item_size = sizeof *(list).items})

/* The columns that have a heading, for people; and those of CSV, with plain values. */
table make_table(const char *title, const field *columns, row_span rows);
table make_records(const field *columns, row_span rows);

void add_timing_tables(report *r, const run_result *run);

void add_series_table(report *r, const run_result *run);

/* For a run with a --baseline. Returns the gate's reason in words; NULL if the run is no gate, or
 * if a mismatch or an interruption decided it. */
const char *add_baseline_verdicts(report *r, const run_result *run, const gate_decision *decision);

const char *get_outcome_name(outcome value);

/* Follows a gate's summary: the rows that decided it, and then `sizes`, which may be NULL. */
const char *describe_gate_scope(const char *sizes, change_list rows, change_list geomeans,
                                const gate_decision *decision);

#endif
