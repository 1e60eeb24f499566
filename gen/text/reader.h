/* The one reader of judge input, in either dialect. docs/formats.md has the forms that it takes. */
#ifndef LIFT_READER_H
#define LIFT_READER_H

#include "gen/model/case_list.h"
#include "gen/text/lexer.h"

enum { READER_CASES = 1024 };

/* Valid until the next call of reader_next. */
typedef struct read_cases {
    lift_case items[READER_CASES];
    /* A or B is above the roof. The item is then another case with the same answer. */
    bool outside[READER_CASES];
    size_t count;
} read_cases;

typedef struct reader {
    lexer lex;
    size_t at, line; /* the next number, and the first line that ends after it */
    size_t (*scratch_bytes)(uint32_t floors); /* what the caller needs beside a case */
    bool is_file;                             /* a regular one, so that reading never waits */
    uint64_t cases;
    uint64_t first_line;     /* the first with a number on it */
    uint32_t fitting_floors; /* a case of up to this many is known to fit in memory */
    /* Optional, with a listener for violations: gets each case's N, A, B and jumps as written. */
    void (*check_numbers)(const struct reader *in, const uint32_t *numbers, size_t count);
    bool last_was_wrapped, noted_outside;
    bool reads_sequence; /* a closing 0 that more cases follow gives a CALL_SEPARATOR */
    bool closed;         /* by a 0 */
    bool done;
    text_place fault_place; /* line 0 unless the text is at fault, and then its cause is in lex */
} reader;

/* Reads standard input if `path` is NULL. */
bool reader_open(reader *in, const char *path, listener listening, error *err);
void reader_close(reader *in);

/* Gives the cases that have arrived, and waits only if there is none. A count of 0 is the end. A
 * fault in the text is reported once all cases before it have been given. */
bool reader_next(reader *in, read_cases *cases, error *err);

/* The line and column of a number. The current case starts at index `in->at`. */
text_place locate_number(const reader *in, size_t index);

/* Appends a file's cases to `list`. The `outside` ones are only counted. */
bool read_case_file(const char *path, listener listening, bool is_sequence, case_list *list,
                    size_t *outside, error *err);

#endif
