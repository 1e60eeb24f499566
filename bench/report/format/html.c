/* A report as one page that needs no network and no script. */
#include "bench/report/charts/charts.h"
#include "bench/report/format/formats.h"

#include <string.h>

static const char embedded_page_html[] = {
#embed "../page/page.html" suffix(, 0)
};
static const char embedded_page_css[] = {
#embed "../page/page.css" suffix(, 0)
};

enum { MAX_HTML_PART_BYTES = 1 << 16 };

static const char *get_cell_class(const table *t, size_t row, size_t column)
{
    for (verdict code = VERDICT_AC; row > 0 && column > 0 && code < VERDICT_COUNT; code++)
        if (strcmp(t->rows.items[row].items[column], verdict_codes[code]) == 0)
            return code == VERDICT_AC ? " class=\"pass\"" : " class=\"fail\"";
    if (row > 0 && column > 0 &&
        strcmp(t->rows.items[row].items[column], change_names[CHANGE_SLOWER]) == 0)
        return " class=\"fail\"";
    return is_right_aligned(t, column) ? " class=\"number\"" : "";
}

static void write_html_grid(FILE *out, const table *t, bool is_only)
{
    fprintf(out, "<details%s><summary>%s</summary><div class=\"scroll\"><table>\n",
            t->is_detail && !is_only ? "" : " open", escape_markup(t->title));
    for (size_t row = 0; row < t->rows.count; row++) {
        const char *element = row == 0 ? "th" : "td";
        fputs("<tr>", out);
        for (size_t column = 0; column < t->rows.items[row].count; column++)
            fprintf(out, "<%s%s>%s</%s>", element, get_cell_class(t, row, column),
                    escape_markup(t->rows.items[row].items[column]), element);
        fputs("</tr>\n", out);
    }
    fputs("</table></div></details>\n", out);
}

static void write_notes(FILE *out, string_list items)
{
    fputs("<ul class=\"notes\">\n", out);
    for (size_t i = 0; i < items.count; i++)
        fprintf(out, "<li>%s</li>\n", escape_markup(items.items[i]));
    fputs("</ul>\n", out);
}

static void write_html_failure(FILE *out, const shown_failure *shown)
{
    fputs("<section class=\"failure\">\n<ul class=\"headlines\">\n", out);
    for (size_t i = 0; i < shown->headlines.count; i++) {
        fprintf(out, "<li>%s", escape_markup(shown->headlines.items[i]));
        if (get_explanation(shown, i))
            fprintf(out, "\n<p class=\"explanation\">%s</p>",
                    escape_markup(get_explanation(shown, i)));
        fputs("</li>\n", out);
    }
    fputs("</ul>\n<dl>\n", out);
    const failure_parts parts = list_failure_parts(&shown->finding, MAX_HTML_PART_BYTES);
    FOR_EACH (part, parts)
        fprintf(out, "<dt>%s</dt><dd><pre class=\"%s\">%s</pre></dd>\n", part->label, part->key,
                escape_markup(part->text));
    fputs("</dl>\n", out);
    const char *caption;
    const drawing building = draw_shown_building(&shown->finding, &caption);
    if (building.shapes)
        fprintf(out, "<figure>%s<figcaption class=\"caption\">%s</figcaption></figure>\n",
                format_svg_element(building, ""), caption);
    fputs("</section>\n", out);
}

static void write_chart(FILE *out, const chart *c)
{
    fprintf(
        out,
        "<details%s><summary>%s</summary>\n<p class=\"caption\">%s</p>\n<div class=\"panels\">\n",
        c->is_folded ? "" : " open", escape_markup(c->title), escape_markup(c->caption));
    for (size_t i = 0; i < c->panels.count; i++)
        fputs(format_svg_element(c->panels.items[i], "class=\"panel\""), out);
    fputs("</div></details>\n", out);
}

static void write_causes(FILE *out, const report *r)
{
    fputs("<h2>" CAUSES_TITLE "</h2>\n<dl class=\"causes panel\">\n", out);
    FOR_EACH (cause, r->causes)
        fprintf(out, "<dt>%s</dt>\n<dd>%s</dd>\n", escape_markup(cause->heading),
                escape_markup(join_strings(cause->names, ", ")));
    fputs("</dl>\n", out);
}

static void write_tables(FILE *out, const report *r)
{
    for (size_t i = 0; i < r->tables.count; i++)
        write_html_grid(out, &r->tables.items[i], r->tables.count == 1);
}

static void write_body(FILE *out, const report *r)
{
    fprintf(out, "<h1 class=\"%s\">%s</h1>\n", r->outcome == OUTCOME_PASS ? "pass" : "fail",
            escape_markup(r->verdict ? r->verdict : r->title));
    if (r->causes.count > 0)
        write_causes(out, r);
    if (r->is_class) {
        write_tables(out, r);
        fputs(r->failures.count > 0 ? "<h2>Failures</h2>\n" : "", out);
    }
    for (size_t i = 0; i < r->failures.count; i++)
        write_html_failure(out, &r->failures.items[i]);
    for (size_t i = 0; i < r->charts.count; i++)
        write_chart(out, &r->charts.items[i]);
    if (!r->is_class)
        write_tables(out, r);
    write_notes(out, r->notes);
    if (r->command)
        fprintf(out, "<h2>Run it again</h2>\n<pre>%s</pre>\n", escape_markup(r->command));
}

/* The body goes in last, since it holds users' text. */
void write_html(FILE *out, const report *r)
{
    string_builder body;
    write_body(begin_string(&body), r);
    const char *page = replace_all(embedded_page_html, "{{title}}", r->title);
    page = replace_all(page, "/*style*/",
                       format_string("%s%s", embedded_page_css, embedded_chart_css));
    fputs(replace_all(page, "{{body}}", end_string(&body)), out);
}
