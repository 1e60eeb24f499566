/* Converts between structs and JSON objects, by their tables of fields. */
#ifndef LIFT_FIELD_JSON_H
#define LIFT_FIELD_JSON_H

#include "bench/result/field.h"

#include <jansson.h>

/* A new document with `schema` and `kind`. Release it, like a loaded one, with json_decref. */
json_t *create_document(const char *kind);

/* NULL unless `path` holds a document whose schema this release reads. */
[[nodiscard]] json_t *load_document(const char *path, error *err);

/* Adds the fields of `source` to `object`, and returns `object`. */
json_t *write_fields(json_t *object, const field *fields, const void *source);

/* Each reads the fields of one role, and fails at the first that is missing or malformed. The
 * caller frees the samples; all else that is read is permanent. */
[[nodiscard]] bool read_fields(const json_t *object, const field *fields, void *target, error *err);
[[nodiscard]] bool read_derived_fields(const json_t *object, const field *fields, void *target,
                                       error *err);

/* Fails unless `condition` holds, with a message that names `key`. */
[[nodiscard]] bool require_key(bool condition, const char *key, error *err);

/* Sets `key` to a new, empty array, and returns the array. */
json_t *json_add_array(json_t *object, const char *key);
bool has_text(const json_t *object, const char *key, const char *text);
void set_text(json_t *object, const char *key, const char *text);

#endif
