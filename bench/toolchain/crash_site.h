/* Where and why a program crashed, from what its sanitizer or runtime printed. */
#ifndef LIFT_CRASH_SITE_H
#define LIFT_CRASH_SITE_H

#include "support/text.h"

#define OVERFLOW_SIGNS                                                                             \
    "(stack-overflow|RecursionError|StackOverflowError|Maximum call stack|overflowed its "         \
    "stack|stack overflow|Runtime error 202|EStackOverflow)"

/* In `reason`, %s stands for the first group of `regex`. */
typedef struct crash_pattern {
    const char *regex, *reason;
} crash_pattern;

/* The reason of the first pattern that matches, or NULL. */
const char *match_crash_patterns(const crash_pattern *patterns, size_t count, const char *messages);

/* The same, with the patterns of C, C++ and Rust. */
const char *find_crash_reason(const char *messages);

/* Printable, trimmed and truncated. */
const char *format_excerpt(const char *start, size_t length);

/* "BEFORE9, `seen[y] = 1;`: REASON", for line 9 of `source`. `reason` may be NULL. */
const char *describe_line(const char *before, long line, const char *source, const char *reason);

/* "mine.c:9, `seen[y] = 1;`: ...", for the innermost source that is the user's own; or NULL. */
const char *crash_site_anywhere(const char *messages);

/* Whether it is a file that exists, and is no part of the system or of a toolchain. */
bool is_own_source(const char *path);

/* Relative to the working directory, if it lies below that. */
const char *source_name(const char *path);

#endif
