/* The reader's first stage: a file's bytes as numbers and lines. Plain text goes through the vector
 * kernel; this file's own loop takes whatever that stops at. */
#ifndef LIFT_LEXER_H
#define LIFT_LEXER_H

#include "gen/text/scan_kernel.h"
#include "support/errors.h"
#include "support/memory_pages.h"

typedef struct text_place {
    uint64_t line, column; /* from 1; a column of 0 is unknown */
} text_place;

/* Is told what the reader finds. Any function may be NULL. */
typedef struct listener {
    /* Something was skipped or assumed that the user should know of. */
    void (*note)(void *context, const char *file, text_place place, const char *what);
    /* The text strays from the judges' format. Listening for this makes reading slow. */
    void (*violation)(void *context, text_place place, const char *what);
    void *context;
} listener;

typedef struct lexer {
    int descriptor;
    const char *name;
    listener listener;
    char *text;  /* SCAN_MARGIN bytes into its allocation */
    size_t held; /* bytes at `text` that wait for the rest of their number or character */
    pages numbers, lines, columns;
    scanned out; /* `columns` has one for each of out.numbers, if violations are wanted */
    uint64_t column;
    bool after_blank, in_title, seen_number, seen_title;
    bool line_has_wide_mark; /* the kernel would stop at each, which costs more than it saves */
    bool ended;              /* at the end of the file, or at a fault */
    bool faulty;             /* a fault matters only if the reader needs what follows it */
    text_place fault_place;
    error fault;
} lexer;

void lexer_start(lexer *lex, int descriptor, const char *name, listener listening);
void lexer_finish(lexer *lex);

/* These tell the listener, if it has that function. */
void lexer_note(const lexer *lex, text_place place, const char *what);
void lexer_violation(const lexer *lex, text_place place, const char *what);

/* Reads once more, and appends to `out`. Fails only if reading or allocating does. */
bool lexer_advance(lexer *lex, error *err);

/* Forgets that many numbers, and that many lines, which end among them. */
void lexer_forget(lexer *lex, size_t numbers, size_t lines);

#endif
