/* Cases, answers and routes as text, in the judges' canonical form. */
#ifndef LIFT_WRITER_H
#define LIFT_WRITER_H

#include "gen/model/case_list.h"
#include "gen/text/dialect.h"

#include <stdio.h>

enum { WRITER_BYTES = 1 << 16, WRITER_SLACK = 4096 };

typedef struct writer {
    FILE *stream;
    int failure; /* the errno of the first failed write, after which nothing more is written */
    size_t used;
    char buffer[WRITER_BYTES + WRITER_SLACK];
} writer;

void writer_start(writer *out, FILE *stream);

/* Flushes the stream too. On failure, errno says why. */
bool writer_flush(writer *out);

void write_case(writer *out, const lift_case *building);
void write_close(writer *out, dialect form);
void write_answers(writer *out, const int32_t *answers, size_t count);

/* "1 -up-> 4 -down-> 2" and a line end, from the presses + 1 floors of `route`. */
void write_route(writer *out, const uint32_t *route, int32_t presses);

/* A whole input file. */
bool write_input(FILE *stream, case_span cases, dialect form);

#endif
