/* Diagnostics and progress, on standard error. */
#ifndef LIFT_CONSOLE_H
#define LIFT_CONSOLE_H

#include "bench/report/format/formats.h"
#include "gen/text/lexer.h"

/* Escapes any control characters and invalid UTF-8 in the message. */
void print_diagnostic(const char *format, ...) PRINTF_LIKE(1);

/* A bar on a terminal, and otherwise a periodic line. A short job shows nothing. */
void show_progress(const char *stage, double fraction);
void clear_progress(void);

/* These print a reader's notes, or collect them for the report. */
extern const listener note_printer;
listener make_note_collector(string_list *notes);

terminal detect_terminal(FILE *stream);

#endif
