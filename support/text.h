/* Short strings. Every result is permanent, in the sense of allocate.h. */
#ifndef LIFT_TEXT_H
#define LIFT_TEXT_H

#include "support/allocate.h"
#include "support/errors.h"

#include <stdint.h>
#include <stdio.h>

typedef LIST_OF(const char *) string_list;

const char *format_string(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));

/* Collects what is written to `stream`. */
typedef struct string_builder {
    FILE *stream;
    char *text;
    size_t length;
} string_builder;

FILE *begin_string(string_builder *builder);
const char *end_string(string_builder *builder);

string_list split_string(const char *text, const char *separators);
const char *join_strings(string_list parts, const char *separator);
void append_strings(string_list *list, string_list added);
bool contains_string(string_list list, const char *text);
bool has_suffix(const char *text, const char *suffix);

/* Whether a line matches the extended regular expression. A NULL one matches any text. */
bool matches_regex(const char *pattern, const char *text);

/* The first group of that match, or NULL if no line matches. */
const char *capture_regex(const char *pattern, const char *text);

/* `target` must not be empty. */
const char *replace_all(const char *text, const char *target, const char *replacement);

const char *format_count(uint64_t count);                      /* 1,234,567 */
const char *format_quantity(uint64_t count, const char *noun); /* 1 case, 2 cases */
const char *format_bytes(double bytes);                        /* 1.5 GB, in powers of 1024 */
const char *format_seconds(double seconds);                    /* 250 ns, 1.20 ms */

#endif
