/* A table of fields describes a struct once, for JSON, for table columns and for CSV. */
#ifndef LIFT_FIELD_H
#define LIFT_FIELD_H

#include "bench/result/run_result.h"

typedef enum field_type {
    FIELD_CELL, /* a column with no member */
    FIELD_TEXT,
    FIELD_LINES,        /* multi-line text; omitted if NULL */
    FIELD_TEXT_OR_NULL, /* may be missing from an older document */
    FIELD_TEXTS,        /* a string_list */
    FIELD_ANY_TEXTS,    /* a string_list that may be missing from an older document */
    FIELD_COUNT,        /* a uint64_t */
    FIELD_LIMIT,        /* a count; null for NO_CASE_LIMIT */
    FIELD_DECIMAL,      /* a uint64_t as a string, since JSON integers end at 2^63 or sooner */
    FIELD_HEX,
    FIELD_REAL,     /* null if it is not finite */
    FIELD_INTERVAL, /* the bounds of an estimate */
    FIELD_SAMPLES,  /* a number_list of positive values */
    FIELD_FLAG,     /* false if it is missing */
    FIELD_VERDICT,
    FIELD_CHANGE,
    FIELD_SOURCE_LINES,
    FIELD_OBJECTS /* a list of structs */
} field_type;

/* How a table displays a value. All but UNIT_TEXT are right-aligned. */
typedef enum unit {
    UNIT_TEXT,
    UNIT_PLAIN,
    UNIT_COUNT,
    UNIT_ROUNDED,
    UNIT_FACTOR,
    UNIT_PERCENT,
    UNIT_MILLIONS,
    UNIT_NANOSECONDS,
    UNIT_SECONDS,
    UNIT_BYTES
} unit;

typedef enum field_role {
    ROLE_STORED,  /* written to JSON and loaded */
    ROLE_DERIVED, /* written to JSON; loaded only if the figures are not recomputed */
    ROLE_COLUMN,  /* not in JSON */
    ROLE_SUBJECT  /* a column that also has a value for a solver with no timing */
} field_role;

/* A table of fields ends with a NULL key. */
typedef struct field {
    const char *key; /* in JSON; also the CSV heading */
    field_type type;
    field_role role;
    size_t offset;
    const char *heading; /* NULL if tables omit the field */
    unit unit;
    bool no_csv;
    bool is_sparse;   /* tables omit it unless a row has a value, and JSON omits a NAN */
    bool is_optional; /* omitted if it is 0, false or empty */
    const struct field *item_fields; /* of FIELD_OBJECTS */
    size_t item_size;
} field;

#define MEMBER_AS(as, owner, member) .type = (as), .offset = offsetof(owner, member)
#define MEMBER(owner, member) MEMBER_AS(FIELD_TYPE_OF(((owner *)0)->member), owner, member)
#define MEMBER_LIST(owner, member, fields)                                                         \
    MEMBER_AS(FIELD_OBJECTS, owner, member), .item_fields = (fields),                              \
        .item_size = sizeof *((owner *)0)->member.items
/* clang-format off */
#define FIELD_TYPE_OF(value)                                                                       \
    _Generic(value, const char *: FIELD_TEXT, string_list: FIELD_TEXTS, uint64_t: FIELD_COUNT,     \
             double: FIELD_REAL, estimate: FIELD_INTERVAL, number_list: FIELD_SAMPLES,             \
             bool: FIELD_FLAG, source_line_list: FIELD_SOURCE_LINES)
/* clang-format on */

/* UNIT_ROUNDED has three significant digits, or all before the point. A NAN is empty or a dash. */
const char *format_number(double value, unit shown_as);
const char *format_interval(estimate interval, unit shown_as);

/* The printable value of `member` in `object`; empty if it has none. A list has one item a line. */
const char *format_field(const field *member, const void *object, unit shown_as);

#endif
