#include "bench/report/charts/drawing.h"

#include "support/printable.h"

#include <math.h>
#include <string.h>

const char embedded_chart_css[] = {
#embed "chart.css" suffix(, 0)
};

enum { CHARACTER_WIDTH = 7 };

static const double MARGIN = 0.08; /* at each end of an axis, in powers of ten */

const char *escape_markup(const char *text)
{
    string_builder builder;
    FILE *out = begin_string(&builder);
    for (text = escape_lines(text, strlen(text)); *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    }
    return end_string(&builder);
}

const char *format_svg_element(drawing d, const char *attributes)
{
    return format_string(
        "<svg %s viewBox=\"0 0 %d %.0f\" role=\"img\" aria-label=\"%s\">\n%s</svg>\n", attributes,
        DRAWING_WIDTH, d.height, escape_markup(d.title), d.shapes);
}

void draw_text(FILE *out, double x, double y, const char *anchor, const char *style,
               double max_width, const char *text)
{
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" class=\"%s\"", x, y, anchor,
            style);
    if ((double)get_display_width(escape_text(text)) * CHARACTER_WIDTH > max_width)
        fprintf(out, " textLength=\"%.0f\" lengthAdjust=\"spacingAndGlyphs\"", max_width);
    fprintf(out, ">%s</text>\n", escape_markup(escape_text(text)));
}

void draw_line(FILE *out, double x1, double y1, double x2, double y2, const char *style)
{
    fprintf(out, "<path d=\"M%.1f %.1fL%.1f %.1f\" class=\"%s\"/>\n", x1, y1, x2, y2, style);
}

void draw_box(FILE *out, double x, double y, double width, double height, const char *style)
{
    fprintf(out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" class=\"%s\"/>\n", x,
            y, width, height, style);
}

bool is_drawable(double value)
{
    return value > 1e-30 && value < 1e30;
}

void extend_axis(axis *a, double value)
{
    if (!is_drawable(value))
        return;
    a->min = a->min > 0 ? fmin(a->min, value) : value;
    a->max = fmax(a->max, value);
}

double map_to_axis(axis a, double value)
{
    const double margin = a.margin > 0 ? a.margin : MARGIN;
    return a.first + (a.last - a.first) * (log10(value / a.min) + margin) /
                         (log10(a.max / a.min) + 2 * margin);
}

tick_list choose_ticks(axis a)
{
    tick_list ticks = {0};
    if (a.min == 0)
        return ticks;
    const double low = log10(a.min) - MARGIN, high = log10(a.max) + MARGIN;
    const int stride = (int)ceil((high - low) / 5);
    const char *digits = high - low < 1.6 ? "125" : high - low < 2.6 ? "13" : "1";
    for (int power = (int)floor(low / stride) * stride; power <= high; power += stride) {
        for (const char *digit = digits; *digit; digit++) {
            const double tick = (*digit - '0') * pow(10, power);
            if (log10(tick) >= low && log10(tick) <= high)
                APPEND(ticks, tick);
        }
    }
    return ticks;
}
