/* Each format has one function that writes any report. */
#ifndef LIFT_FORMATS_H
#define LIFT_FORMATS_H

#include "bench/report/report.h"

typedef struct terminal {
    size_t columns; /* 0 if the stream is not a terminal */
    bool colour, details;
} terminal;

void write_table(FILE *out, const report *r, terminal screen);
void write_markdown(FILE *out, const report *r);
void write_csv(FILE *out, const report *r);
void write_json(FILE *out, const report *r);
void write_junit(FILE *out, const report *r);
void write_html(FILE *out, const report *r);
void write_svg(FILE *out, const report *r);

bool is_right_aligned(const table *t, size_t column);

#endif
