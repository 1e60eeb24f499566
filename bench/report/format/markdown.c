/* A report as GitHub's Markdown, for a pull request or a job summary. */
#include "bench/report/format/formats.h"
#include "support/printable.h"

#include <string.h>

enum { MAX_MARKDOWN_PART_BYTES = 4000 };

static const char *escape_markdown(const char *text)
{
    string_builder builder;
    FILE *out = begin_string(&builder);
    for (text = escape_text(text); *text; text++) {
        if (*text == '<' || *text == '>' || *text == '&')
            fputs(*text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;", out);
        else
            fprintf(out, "%s%c", strchr("\\`*_[]|~#$@", *text) ? "\\" : "", *text);
    }
    return end_string(&builder);
}

/* The fence is longer than any run of backticks inside. */
static void write_code(FILE *out, const char *text)
{
    const char *fence = "```";
    while (strstr(text, fence))
        fence = format_string("%s`", fence);
    fprintf(out, "%s\n%s\n%s\n\n", fence, text, fence);
}

static void write_markdown_grid(FILE *out, const table *t)
{
    fprintf(out, "### %s\n\n", escape_markdown(t->title));
    for (size_t row = 0; row < t->rows.count; row++) {
        const string_list cells = t->rows.items[row];
        for (size_t column = 0; column < cells.count; column++)
            fprintf(out,
                    column > 0 && strcmp(cells.items[column], change_names[CHANGE_SLOWER]) == 0
                        ? "| **%s** "
                        : "| %s ",
                    escape_markdown(cells.items[column]));
        fputs("|\n", out);
        for (size_t column = 0; row == 0 && column < cells.count; column++)
            fprintf(out, "|---%s%s", is_right_aligned(t, column) ? ":" : "",
                    column + 1 == cells.count ? "|\n" : "");
    }
    fputc('\n', out);
}

static void write_items(FILE *out, string_list items)
{
    for (size_t i = 0; i < items.count; i++)
        fprintf(out, "- %s\n%s", escape_markdown(items.items[i]), i + 1 == items.count ? "\n" : "");
}

static void write_headlines(FILE *out, const shown_failure *shown)
{
    for (size_t i = 0; i < shown->headlines.count; i++) {
        fprintf(out, "- %s\n", escape_markdown(shown->headlines.items[i]));
        if (get_explanation(shown, i))
            fprintf(out, "  - %s\n", escape_markdown(get_explanation(shown, i)));
    }
    fputc('\n', out);
}

static bool is_folded(const table *t)
{
    return t->is_detail || t->is_folded;
}

static void write_notes_and_details(FILE *out, const report *r)
{
    string_list visible = {0}, folded = {0};
    FOR_EACH (note, r->notes) {
        string_list *notes =
            r->is_comment && !contains_string(r->run_notes, *note) ? &folded : &visible;
        APPEND(*notes, *note);
    }
    write_items(out, visible);
    string_builder builder;
    FILE *details_stream = begin_string(&builder);
    for (size_t i = 0; i < r->tables.count; i++)
        if (is_folded(&r->tables.items[i]))
            write_markdown_grid(details_stream, &r->tables.items[i]);
    write_items(details_stream, folded);
    if (r->command)
        write_code(r->is_comment ? details_stream : out, escape_text(r->command));
    const char *details = end_string(&builder);
    if (*details)
        fprintf(out, "<details><summary>Details</summary>\n\n%s</details>\n", details);
}

void write_markdown(FILE *out, const report *r)
{
    fprintf(out, "## %s\n\n", r->title);
    if (r->verdict)
        fprintf(out, "**%s**\n\n", escape_markdown(r->verdict));
    string_list causes = {0};
    for (size_t i = 0; i < r->causes.count; i++)
        APPEND(causes, format_program_group(&r->causes.items[i]));
    fputs(causes.count > 0 ? "### " CAUSES_TITLE "\n\n" : "", out);
    write_items(out, causes);
    for (size_t i = 0; i < r->tables.count; i++)
        if (!is_folded(&r->tables.items[i]))
            write_markdown_grid(out, &r->tables.items[i]);
    for (size_t i = 0; i < r->failures.count; i++) {
        fprintf(out, "### Failure %zu\n\n", i + 1);
        write_headlines(out, &r->failures.items[i]);
        const failure_parts parts =
            list_failure_parts(&r->failures.items[i].finding, MAX_MARKDOWN_PART_BYTES);
        for (size_t j = 0; j < parts.count; j++) {
            fprintf(out, "%s:\n\n", parts.items[j].label);
            write_code(out, parts.items[j].text);
        }
    }
    write_notes_and_details(out, r);
}
