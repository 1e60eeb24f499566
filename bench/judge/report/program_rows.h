/* The programs in the documents of `judge` and `suite`. */
#ifndef LIFT_PROGRAM_ROWS_H
#define LIFT_PROGRAM_ROWS_H

#include "bench/judge/report/reports.h"

extern const field program_fields[];

/* Adds `programs` and `not_judged`. */
void write_programs(json_t *document, const judge_result *result);

/* Fails at the first key of those two that is malformed or contradicts the others. */
bool check_programs(const json_t *document, error *err);

/* A row for each program, judged or not, in the order in which they were named. Its `notes` hold
 * all that qualifies its verdict, and its `class_notes` those that a table of dialects does not
 * show. */
json_t *program_rows(const json_t *document);

/* "a.c, b.c: NOTE" for each note under `key`, so that one that many share is said once. */
string_list notes_of_programs(const json_t *rows, const char *key);

bool was_judged(const json_t *row);
bool has_passed(const json_t *row);

check check_of_program(const json_t *row);

#endif
