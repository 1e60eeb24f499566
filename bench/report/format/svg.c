/* A report's main charts as one picture, for a README or a pull request. */
#include "bench/report/format/formats.h"

#include <math.h>

enum { MARGIN = 14, LINE_HEIGHT = 19, MAX_COLUMN_HEIGHT = 800 };

static double add_line(FILE *out, double y, double max_width, const char *style, const char *text)
{
    draw_text(out, MARGIN, y + LINE_HEIGHT - 5, "start", style, max_width, text);
    return y + LINE_HEIGHT;
}

/* Row by row, from `y` on. Returns where they end. */
static double add_panels(FILE *out, double y, size_t columns, const chart *c)
{
    double end = y;
    for (size_t i = 0; i < c->panels.count; i++) {
        const drawing panel = c->panels.items[i];
        y = i % columns ? y : end + MARGIN / 2.0;
        fprintf(out, "<g transform=\"translate(%zu %.0f)\">\n%s</g>\n",
                MARGIN + i % columns * (DRAWING_WIDTH + 2 * MARGIN), y, panel.shapes);
        end = fmax(end, y + panel.height);
    }
    return end + MARGIN;
}

/* One column fits a phone, so there are two only where one would be very long. */
static size_t count_columns(chart_list charts)
{
    double height = 0;
    FOR_EACH (c, charts)
        FOR_EACH (panel, c->panels)
            height += c->is_folded ? 0 : panel->height;
    return height > MAX_COLUMN_HEIGHT ? 2 : 1;
}

void write_svg(FILE *out, const report *r)
{
    const size_t columns = count_columns(r->charts);
    const double width = (double)columns * (DRAWING_WIDTH + 2 * MARGIN),
                 max_width = width - 2 * MARGIN;
    string_builder shapes;
    FILE *body = begin_string(&shapes);
    double y = MARGIN;
    if (r->outcome != OUTCOME_PASS || r->charts.count == 0)
        y = add_line(body, y, max_width, "heading", r->summary) + MARGIN;
    FOR_EACH (c, r->charts) {
        if (c->is_folded)
            continue;
        y = add_line(body, add_line(body, y, max_width, "heading", c->title), max_width, "",
                     c->caption);
        y = add_panels(body, y, columns, c);
    }
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 "
            "0 %.0f %.0f\">\n"
            "<title>Strange Lift: %s</title>\n<style>%s</style>\n"
            "<rect width=\"100%%\" height=\"100%%\" rx=\"8\" class=\"paper\"/>\n%s</svg>\n",
            width, y, width, y, escape_markup(r->verdict), embedded_chart_css, end_string(&shapes));
}
