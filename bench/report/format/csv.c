/* A report's records as CSV. */
#include "bench/report/format/formats.h"
#include "support/printable.h"

#include <stdlib.h>
#include <string.h>

static void write_cell(FILE *out, const char *raw)
{
    const char *text = escape_lines(raw, strlen(raw));
    char *end;
    strtod(text, &end);
    /* A spreadsheet would run such a cell as a formula, unless an apostrophe goes first. */
    const bool is_formula = *end && strchr("=+-@\t\n", text[strspn(text, " ")]);
    const bool is_quoted = is_formula || strpbrk(text, ",\"\n;\t");
    fprintf(out, "%s%s", is_quoted ? "\"" : "", is_formula ? "'" : "");
    for (; *text; text++)
        fprintf(out, "%s%c", *text == '"' ? "\"" : "", *text);
    fputs(is_quoted ? "\"" : "", out);
}

/* Every row ends with the run's verdict and notes, so that no filter separates it from them. They
 * get an empty row if there is no other. */
void write_csv(FILE *out, const report *r)
{
    const char *notes = join_strings(r->run_notes, "\n");
    const table *t = &r->records;
    for (size_t row = 0; row < t->rows.count || row < 2; row++) {
        for (size_t column = 0; column < t->rows.items[0].count; column++) {
            fputs(column > 0 ? "," : "", out);
            write_cell(out, row < t->rows.count ? t->rows.items[row].items[column] : "");
        }
        if (r->verdict) {
            fputc(',', out);
            write_cell(out, row == 0 ? "run_verdict" : r->verdict);
            fputc(',', out);
            write_cell(out, row == 0 ? "run_notes" : notes);
        }
        fputc('\n', out);
    }
}
