/* From an array of structs to a table. */
#include "bench/report/tables/sections.h"

static const char *format_cell(const field *column, row_span rows, size_t index, unit shown_as)
{
    return format_field(column, (const char *)rows.items + index * rows.item_size, shown_as);
}

static void add_column(table *t, const char *heading, const field *column, row_span rows,
                       unit shown_as)
{
    while (t->rows.count <= rows.count)
        APPEND(t->rows, (string_list){});
    APPEND(t->rows.items[0], heading);
    for (size_t i = 0; i < rows.count; i++)
        APPEND(t->rows.items[i + 1], format_cell(column, rows, i, shown_as));
}

table make_table(const char *title, const field *columns, row_span rows)
{
    table t = {.title = title, .alignment = ""};
    for (const field *column = columns; column->key; column++) {
        bool is_used = !column->is_sparse;
        for (size_t i = 0; i < rows.count && !is_used; i++)
            is_used = *format_cell(column, rows, i, UNIT_PLAIN) != '\0';
        if (!column->heading || !is_used)
            continue;
        add_column(&t, column->heading, column, rows, column->unit);
        t.alignment = format_string("%s%c", t.alignment, column->unit == UNIT_TEXT ? 'l' : 'r');
    }
    return t;
}

table make_records(const field *columns, row_span rows)
{
    table t = {};
    for (const field *column = columns; column->key; column++)
        if (!column->no_csv)
            add_column(&t, column->key, column, rows, UNIT_PLAIN);
    return t;
}
