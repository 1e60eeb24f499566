/* Drawings in SVG, which a page embeds and --svg writes. Their classes are in chart.css. */
#ifndef LIFT_DRAWING_H
#define LIFT_DRAWING_H

#include "support/text.h"

enum { DRAWING_WIDTH = 320 }; /* so that one fits a phone */

extern const char embedded_chart_css[];

typedef struct drawing {
    const char *title;
    double height;
    const char *shapes; /* SVG elements */
} drawing;

/* Drawings that are compared, and so share their axes. */
typedef struct chart {
    const char *title, *caption;
    bool is_folded;
    LIST_OF(drawing) panels;
} chart;

typedef LIST_OF(chart) chart_list;

/* Escapes lines for HTML or XML, in an element or an attribute. */
const char *escape_markup(const char *text);

const char *format_svg_element(drawing d, const char *attributes);

/* `anchor` is start, middle or end. Text wider than `max_width` is compressed. */
void draw_text(FILE *out, double x, double y, const char *anchor, const char *style,
               double max_width, const char *text);
void draw_line(FILE *out, double x1, double y1, double x2, double y2, const char *style);
void draw_box(FILE *out, double x, double y, double width, double height, const char *style);

/* A logarithmic axis from pixel `first` to `last`. It starts empty, and grows to hold values. */
typedef struct axis {
    double first, last, min, max;
    double margin; /* at each end, in powers of ten; 0 for the default */
} axis;

/* Whether an axis can show the value. */
bool is_drawable(double value);
void extend_axis(axis *a, double value);
double map_to_axis(axis a, double value);

typedef LIST_OF(double) tick_list;

/* Up to six round values. */
tick_list choose_ticks(axis a);

#endif
