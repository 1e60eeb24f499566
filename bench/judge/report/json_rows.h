/* The judge's reports are made from the rows of a JSON document. */
#ifndef LIFT_JSON_ROWS_H
#define LIFT_JSON_ROWS_H

#include "bench/report/json/field_json.h"
#include "bench/report/json/load_result.h"
#include "bench/report/report.h"
#include "bench/report/schema.h"

/* Makes `value` permanent, in the sense of allocate.h, and returns it. */
json_t *json_permanent(json_t *value);

/* A new, permanent document with `schema` and `kind`. */
json_t *json_document(const char *kind);

/* Appends a new object with the fields of `source` to `array`, and returns the object. */
json_t *write_row(json_t *array, const field *fields, const void *source);

/* These fail at the first field that is missing or malformed. */
[[nodiscard]] bool check_fields(const json_t *object, const field *fields, error *err);
[[nodiscard]] bool check_rows(const json_t *object, const char *key, const field *fields,
                              size_t least, error *err);

/* The finding's fields in `row`; AC if it has no verdict. */
finding finding_of(const json_t *row);

/* The document's command without a final --seed, or NULL. */
const char *scope_of(const json_t *document);

/* The value at a key. A missing one is empty, 0 or NAN. */
const char *text_at(const json_t *object, const char *key);
string_list texts_at(const json_t *object, const char *key);
uint64_t count_at(const json_t *object, const char *key);
double real_at(const json_t *object, const char *key);
size_t size_at(const json_t *object, const char *key);

void set_count(json_t *object, const char *key, uint64_t count);

/* Each item of the array at a key. */
#define foreach(item, object, key)                                                                 \
    for (size_t item##_at = 0; item##_at < size_at(object, key); item##_at++)                      \
        for (const json_t *(item) = json_array_get(json_object_get(object, key), item##_at);       \
             (item); (item) = NULL)

/* As tools want it: a list has an item a line, and a missing value is empty. */
const char *cell_plain(const json_t *value);

/* The value at `key`, as a table shows it. */
const char *cell_at(const json_t *row, const char *key, unit shown_as);

table table_of(const char *title, const field *columns, const json_t *rows);
table records_of(const field *columns, const json_t *rows);

/* A permanent list of rows. */
json_t *rows_new(void);

/* Adds a copy of a document's `object`, which can take cells that are worked out from it. */
json_t *rows_add(json_t *rows, const json_t *object);

#endif
