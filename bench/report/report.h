/* A result laid out for people and tools, in no format yet. tables/ makes reports from result
 * structs, and format/ writes any report.
 *
 * Strings are users' raw bytes until a format escapes them. All memory is permanent. */
#ifndef LIFT_REPORT_H
#define LIFT_REPORT_H

#include "bench/report/charts/drawing.h"
#include "bench/result/gate_decision.h"

typedef struct table {
    const char *title;
    const char *alignment;     /* 'l' or 'r' for each column; the last stands for the rest */
    LIST_OF(string_list) rows; /* the first holds the headings */
    bool is_detail;            /* on a terminal only with --details, and folded elsewhere */
    bool is_folded;            /* in Markdown alone */
} table;

/* One failing input, and what each solver or program did on it. */
typedef struct shown_failure {
    string_list headlines;
    finding finding;
    string_list explanations; /* none, or one for each headline, which may be empty */
} shown_failure;

/* Programs that have a likely cause in common. */
typedef struct program_group {
    const char *heading;
    string_list names;
} program_group;

#define CAUSES_TITLE "Likely causes"

/* A test case for JUnit. */
typedef struct check {
    const char *name;
    const char *failure, *message, *details; /* NULL if it passed */
    double seconds;
    bool is_error; /* it could not be done */
    string_list notes;
} check;

typedef struct report {
    const char *title, *verdict, *command;
    const char *summary; /* a short form of `verdict`, for a picture */
    const char *scope;   /* distinguishes its checks from those of other runs, if not `command` */
    outcome outcome;
    double seconds;  /* that the run took, or 0 */
    bool is_class;   /* a page has its tables before its failures, which are many */
    bool is_comment; /* on a pull request: Markdown folds all that is not about the verdict */
    chart_list charts;
    LIST_OF(program_group) causes;
    LIST_OF(table) tables;
    LIST_OF(shown_failure) failures;
    string_list notes;     /* all that people read */
    string_list run_notes; /* those that qualify the verdict and belong to no one row */
    table records;         /* for CSV */
    LIST_OF(check) checks;
    /* The source of the JSON format is one of these. */
    const run_result *run;
    const comparison *comparison;
    const name_listing *listing;
    struct json_t *json;
} report;

#define CELLS(...)                                                                                 \
    make_cells((const char *const[]){__VA_ARGS__},                                                 \
               sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

/* A NULL cell is empty. */
string_list make_cells(const char *const *cells, size_t count);

/* Notes on the whole run, which every format shows. */
void add_note(report *r, const char *note);
void add_notes(report *r, string_list notes);

/* A note on the whole run that is also a failed check. */
void add_failed_check(report *r, const char *name, const char *failure, const char *note,
                      bool is_error);

/* A labelled block of a shown failure. */
typedef struct failure_part {
    const char *key, *label, *text; /* `text` is printable, and has no final line end */
} failure_part;

typedef LIST_OF(failure_part) failure_parts;

/* Truncates each part to `max_bytes`, unless that is 0. */
failure_parts list_failure_parts(const finding *failure, size_t max_bytes);

/* "NAME: WA (wrong answer): CAUSE" */
const char *format_headline(const char *name, const finding *failure);

/* The explanation of headline `index`, or NULL. */
const char *get_explanation(const shown_failure *shown, size_t index);

/* "HEADING: NAME, NAME" */
const char *format_program_group(const program_group *group);

check make_check(const char *name, const finding *failure);

#endif
