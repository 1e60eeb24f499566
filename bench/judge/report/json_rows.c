#include "bench/judge/report/json_rows.h"

#include <math.h>
#include <stdlib.h>

json_t *json_permanent(json_t *value)
{
    return *(json_t **)allocate_permanent(1, sizeof(json_t *)) = value;
}

json_t *json_document(const char *kind)
{
    return json_permanent(create_document(kind));
}

json_t *write_row(json_t *array, const field *fields, const void *source)
{
    json_t *object = write_fields(json_object(), fields, source);
    json_array_append_new(array, object);
    return object;
}

bool check_fields(const json_t *object, const field *fields, error *err)
{
    for (; fields->key; fields++) {
        field alone[2] = {*fields};
        alone->offset = 0;
        if (!read_fields(object, alone, &(string_list){}, err)) /* the largest kind of value */
            return false;
    }
    return true;
}

bool check_rows(const json_t *object, const char *key, const field *fields, size_t least,
                error *err)
{
    foreach (row, object, key)
        if (!check_fields(row, fields, err))
            return false;
    return require_key(json_is_array(json_object_get(object, key)) && size_at(object, key) >= least,
                       key, err);
}

finding finding_of(const json_t *row)
{
    finding found = {0};
    if (!read_fields(row, finding_fields, &found, &(error){0}))
        return (finding){};
    return found;
}

const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static string_list texts_of(const json_t *array)
{
    string_list texts = {0};
    for (size_t i = 0; json_is_string(json_array_get(array, i)); i++)
        APPEND(texts, format_string("%s", json_string_value(json_array_get(array, i))));
    return texts;
}

string_list texts_at(const json_t *object, const char *key)
{
    return texts_of(json_object_get(object, key));
}

uint64_t count_at(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

double real_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

size_t size_at(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

const char *scope_of(const json_t *document)
{
    return strip_seed_option(json_string_value(json_object_get(document, "command")),
                             strtoull(text_at(document, "seed"), NULL, 10));
}

void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

const char *cell_plain(const json_t *value)
{
    if (json_is_integer(value))
        return format_string("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value))
        return format_string("%.6g", json_real_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (json_is_array(value))
        return join_strings(texts_of(value), "\n");
    return json_is_string(value) ? json_string_value(value) : "";
}

const char *cell_at(const json_t *row, const char *key, unit shown_as)
{
    if (shown_as <= UNIT_PLAIN)
        return cell_plain(json_object_get(row, key));
    if (shown_as == UNIT_COUNT)
        return format_count(count_at(row, key));
    const bool is_amount = shown_as == UNIT_SECONDS || shown_as == UNIT_BYTES;
    return format_number(
        is_amount ? json_number_value(json_object_get(row, key)) : real_at(row, key), shown_as);
}

static void add_column(table *t, const char *heading, const char *key, unit shown_as,
                       const json_t *rows)
{
    while (t->rows.count <= json_array_size(rows))
        APPEND(t->rows, (string_list){0});
    APPEND(t->rows.items[0], heading);
    for (size_t i = 0; i < json_array_size(rows); i++)
        APPEND(t->rows.items[i + 1], cell_at(json_array_get(rows, i), key, shown_as));
}

table table_of(const char *title, const field *columns, const json_t *rows)
{
    table t = {title, "", {0}, false};
    for (const field *c = columns; c->key; c++) {
        bool is_used = !c->is_sparse;
        for (size_t i = 0; i < json_array_size(rows) && !is_used; i++)
            is_used = json_object_get(json_array_get(rows, i), c->key) != NULL;
        if (!c->heading || !is_used)
            continue;
        add_column(&t, c->heading, c->key, c->unit, rows);
        t.alignment = format_string("%s%c", t.alignment, c->unit == UNIT_TEXT ? 'l' : 'r');
    }
    return t;
}

table records_of(const field *columns, const json_t *rows)
{
    table t = {0};
    for (const field *c = columns; c->key; c++)
        if (!c->no_csv)
            add_column(&t, c->key, c->key, UNIT_PLAIN, rows);
    return t;
}

json_t *rows_new(void)
{
    return json_permanent(json_array());
}

json_t *rows_add(json_t *rows, const json_t *object)
{
    json_t *row = json_copy((json_t *)object);
    json_array_append_new(rows, row);
    return row;
}
