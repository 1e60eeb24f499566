/* Makes users' bytes safe to show. Every result is permanent, in the sense of allocate.h, or is the
 * text that was given. */
#ifndef LIFT_PRINTABLE_H
#define LIFT_PRINTABLE_H

#include <stddef.h>

/* The bytes in the UTF-8 character at `text`, or 0 if there is none within `length`. */
size_t get_utf8_length(const char *text, size_t length);

/* Valid UTF-8 on one line: every other byte, and every control character, becomes \xNN. */
const char *escape_text(const char *text);

/* The same, but keeps line feeds and tabs, and drops the CR of a CRLF. */
const char *escape_lines(const char *text, size_t length);

/* The terminal columns that printable text takes. */
size_t get_display_width(const char *text);

/* One argument of a command for the user to paste into a shell. */
const char *quote_for_shell(const char *text);

/* `line` followed by --OPTION VALUE. A flag has no value, and an operand no option. */
const char *append_argument(const char *line, const char *option, const char *value);

#endif
