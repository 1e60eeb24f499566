/* A report as plain text for a terminal. The verdict comes last, next to the prompt. */
#include "bench/report/format/formats.h"
#include "support/printable.h"

#include <string.h>

enum {
    PROSE_COLUMNS = 80,
    FILE_COLUMNS = 100,
    MAX_PART_BYTES = 1000,
    MAX_PART_LINES = 5,
    MAX_COMPILER_LINES = 12
};

bool is_right_aligned(const table *t, size_t column)
{
    const size_t last = strlen(t->alignment) - 1;
    return t->alignment[MIN(column, last)] == 'r';
}

static const char *apply_style(const char *text, const char *style, terminal screen)
{
    return screen.colour ? format_string("\033[%sm%s\033[0m", style, text) : text;
}

/* Writes the first column and columns first..end. */
static void write_columns(FILE *out, const table *t, const size_t *widths, size_t first, size_t end,
                          int gap)
{
    FOR_EACH (row, t->rows) {
        int pending_blanks = 0; /* blanks, which are dropped at the end of a line */
        for (size_t column = 0; column < end; column = column == 0 ? first : column + 1) {
            const char *cell = escape_text(row->items[column]);
            const int padding = (int)(widths[column] - get_display_width(cell));
            const int before = is_right_aligned(t, column) ? padding : 0;
            if (*cell)
                fprintf(out, "%*s%s", pending_blanks + before, "", cell);
            pending_blanks = (*cell ? padding - before : pending_blanks + padding) + gap;
        }
        fputc('\n', out);
    }
    fputc('\n', out);
}

/* A table that is too wide gets narrower gaps, and on a terminal it then wraps. */
static void write_grid(FILE *out, const table *t, terminal screen)
{
    const size_t columns = t->rows.items[0].count,
                 max_width = screen.columns ? screen.columns : SIZE_MAX;
    size_t *widths = allocate_permanent(columns, sizeof *widths), total = 0;
    for (size_t column = 0; column < columns; total += widths[column++]) {
        FOR_EACH (row, t->rows) {
            const size_t width = get_display_width(escape_text(row->items[column]));
            widths[column] = MAX(width, widths[column]);
        }
    }
    const size_t target_width = screen.columns ? screen.columns : FILE_COLUMNS;
    const size_t min_width = total + columns - 1; /* with gaps of 1 */
    const size_t gap = min_width <= target_width && min_width + columns - 1 > target_width ? 1 : 2;
    fprintf(out, "%s\n", apply_style(escape_text(t->title), "1", screen));
    for (size_t first = 1, end = 1; first < columns; first = end) {
        for (size_t used_width = widths[0];
             end < columns && (end == first || used_width + gap + widths[end] <= max_width ||
                               widths[0] > max_width / 2);
             end++)
            used_width += gap + widths[end];
        write_columns(out, t, widths, first, end, (int)gap);
    }
}

static void write_prose(FILE *out, const char *text, terminal screen)
{
    const string_list words = split_string(escape_text(text), " ");
    const size_t max_width = screen.columns ? MIN(screen.columns, PROSE_COLUMNS) : SIZE_MAX;
    for (size_t i = 0, used_width = 0; i < words.count; i++) {
        const size_t width = get_display_width(words.items[i]);
        const bool wraps = i > 0 && used_width + 1 + width > max_width;
        fprintf(out, "%s%s", i == 0 ? "" : wraps ? "\n" : " ", words.items[i]);
        used_width = i == 0 || wraps ? width : used_width + 1 + width;
    }
    fputc('\n', out);
}

/* So that a failure fits on one screen. The saved file and the other formats have the rest. */
static const char *truncate_lines(failure_part part, int max_lines)
{
    const char *end = part.text;
    for (; max_lines > 0 && end; max_lines--)
        end = strchr(end + 1, '\n');
    return end ? format_string("%.*s\n... (truncated)", (int)(end - part.text), part.text)
               : part.text;
}

/* An input starts at column 0, ready to paste. */
static void write_failure(FILE *out, const shown_failure *shown, terminal screen)
{
    for (size_t i = 0; i < shown->headlines.count; i++) {
        fprintf(out, "%s\n", apply_style(escape_text(shown->headlines.items[i]), "31", screen));
        if (get_explanation(shown, i))
            write_prose(out, get_explanation(shown, i), screen);
    }
    const failure_parts parts = list_failure_parts(&shown->finding, MAX_PART_BYTES);
    const int max_lines = shown->finding.counterexample ? MAX_PART_LINES : MAX_COMPILER_LINES;
    FOR_EACH (part, parts)
        fprintf(out, "%s%c%s\n", apply_style(format_string("%s:", part->label), "1", screen),
                strchr(part->text, '\n') ? '\n' : ' ', truncate_lines(*part, max_lines));
    fputc('\n', out);
}

void write_table(FILE *out, const report *r, terminal screen)
{
    if (r->causes.count > 0) {
        fprintf(out, "%s\n", apply_style(CAUSES_TITLE, "1", screen));
        for (size_t i = 0; i < r->causes.count; i++)
            write_prose(out, format_program_group(&r->causes.items[i]), screen);
        fputc('\n', out);
    }
    for (size_t i = 0; i < r->tables.count; i++)
        if (!r->tables.items[i].is_detail || screen.details)
            write_grid(out, &r->tables.items[i], screen);
    for (size_t i = 0; i < r->failures.count; i++)
        write_failure(out, &r->failures.items[i], screen);
    for (size_t i = 0; i < r->notes.count; i++)
        write_prose(out, r->notes.items[i], screen);
    if (r->verdict)
        fprintf(out, "%s\n",
                apply_style(escape_text(r->verdict), r->outcome == OUTCOME_PASS ? "1;32" : "1;31",
                            screen));
}
