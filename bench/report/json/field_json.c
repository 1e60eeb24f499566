#include "bench/report/json/field_json.h"

#include "support/files.h"
#include "support/printable.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCHEMA = 1 };

/* Any list of structs. It is copied with memcpy, since its type differs from theirs. */
typedef LIST_OF(char) object_list;

/* With this allocator, no Jansson call fails for lack of memory. */
static void *allocate_for_json(size_t size)
{
    return allocate(size, 1);
}

json_t *create_document(const char *kind)
{
    json_set_alloc_funcs(allocate_for_json, free);
    return json_pack("{s:i, s:s}", "schema", SCHEMA, "kind", kind);
}

json_t *load_document(const char *path, error *err)
{
    size_t length;
    char *text = file_read(path, &length, err);
    if (!text)
        return NULL;
    json_error_t syntax;
    json_set_alloc_funcs(allocate_for_json, free);
    json_t *document = json_loadb(text, length, JSON_REJECT_DUPLICATES, &syntax);
    free(text);
    const json_int_t schema = json_integer_value(json_object_get(document, "schema"));
    if (!document)
        error_format(err, "%s:%d: not UTF-8 JSON (%s); write it with --format json", path,
                     syntax.line, syntax.text);
    else if (schema > SCHEMA)
        error_format(err, "%s has schema %lld, from a newer bench; this one reads up to %d", path,
                     schema, SCHEMA);
    else if (schema < 1)
        error_format(err, "%s is not a result of bench, by its 'schema'", path);
    else
        return document;
    json_decref(document);
    return NULL;
}

json_t *json_add_array(json_t *object, const char *key)
{
    json_t *array = json_array();
    json_object_set_new(object, key, array);
    return array;
}

bool has_text(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_string(text));
}

static json_t *encode_list(const field *member, const void *list)
{
    json_t *array = json_array();
    if (member->type == FIELD_SAMPLES) {
        FOR_EACH (sample, *(const number_list *)list)
            json_array_append_new(array, json_real(*sample));
    } else if (member->type == FIELD_SOURCE_LINES) {
        FOR_EACH (line, *(const source_line_list *)list)
            json_array_append_new(
                array, json_sprintf("%s:%" PRIu64, escape_text(line->file), line->number));
    } else if (member->type == FIELD_OBJECTS) {
        object_list objects;
        memcpy(&objects, list, sizeof objects);
        for (size_t i = 0; i < objects.count; i++)
            json_array_append_new(array, write_fields(json_object(), member->item_fields,
                                                      objects.items + i * member->item_size));
    } else {
        FOR_EACH (text, *(const string_list *)list)
            json_array_append_new(array, json_string(escape_text(*text)));
    }
    return array;
}

/* NULL if the key is omitted. */
static json_t *encode_field(const field *member, const void *source)
{
    const void *value = (const char *)source + member->offset;
    const uint64_t *count = value;
    const double *real = value;
    switch (member->type) {
    case FIELD_CELL:
        return NULL;
    case FIELD_COUNT:
    case FIELD_LIMIT:
        return *count == NO_CASE_LIMIT ? json_null() : json_integer((json_int_t)*count);
    case FIELD_REAL:
        return isfinite(*real)                     ? json_real(*real)
               : member->is_sparse && isnan(*real) ? NULL
                                                   : json_null();
    case FIELD_FLAG:
        return json_boolean(*(const bool *)value);
    case FIELD_TEXTS:
    case FIELD_ANY_TEXTS:
    case FIELD_SAMPLES:
    case FIELD_SOURCE_LINES:
    case FIELD_OBJECTS:
        return encode_list(member, value);
    case FIELD_LINES:
    case FIELD_TEXT_OR_NULL:
        if (!*(const char *const *)value)
            return member->type == FIELD_LINES ? NULL : json_null();
        [[fallthrough]];
    default:
        return json_string(format_field(member, source, UNIT_PLAIN));
    }
}

json_t *write_fields(json_t *object, const field *fields, const void *source)
{
    for (const field *member = fields; member->key; member++) {
        json_t *value = member->role <= ROLE_DERIVED ? encode_field(member, source) : NULL;
        const bool is_set = json_is_true(value) || json_number_value(value) != 0 ||
                            json_array_size(value) + json_string_length(value) > 0;
        if (value && (is_set || !member->is_optional))
            json_object_set(object, member->key, value);
        json_decref(value);
    }
    return object;
}

/* One permanent copy of each string, since the shards of a run repeat nearly all of theirs. */
static const char *intern_string(const char *text)
{
    static json_t *pool;
    pool = pool ? pool : json_object();
    if (!json_object_get(pool, text))
        set_text(pool, text, text);
    return json_string_value(json_object_get(pool, text));
}

static bool parse_integer(const char *text, int base, uint64_t *target)
{
    char *end = NULL;
    errno = 0;
    *target = text ? strtoull(text, &end, base) : 0;
    return text && end != text && !*end && errno == 0;
}

/* Returns `count` if `text` is not in `names`. */
static unsigned find_name(const char *text, const char *const *names, unsigned count)
{
    unsigned index = 0;
    while (index < count && !(text && *text && strcmp(text, names[index]) == 0))
        index++;
    return index;
}

/* Appends to a string_list, or parses "mine.c:88" and appends to a source_line_list. */
static bool decode_list_item(const char *text, field_type type, void *list)
{
    if (type != FIELD_SOURCE_LINES) {
        APPEND(*(string_list *)list, intern_string(text));
        return true;
    }
    const char *colon = strrchr(text, ':');
    source_line line = {.file = colon ? format_string("%.*s", (int)(colon - text), text) : NULL};
    if (!colon || !parse_integer(colon + 1, 10, &line.number))
        return false;
    APPEND(*(source_line_list *)list, line);
    return true;
}

static bool decode_list(const json_t *array, const field *member, void *list)
{
    const size_t count = json_array_size(array);
    bool ok = json_is_array(array) || (!array && member->type != FIELD_TEXTS);
    if (member->type == FIELD_SAMPLES) {
        number_list *samples = list;
        *samples = (number_list){.items = allocate(count, sizeof(double)), .count = count};
        for (size_t i = 0; i < count; i++)
            ok &= (samples->items[i] = json_number_value(json_array_get(array, i))) > 0;
        return ok && count > 0;
    }
    if (member->type == FIELD_OBJECTS) {
        const object_list objects = {.items = allocate_permanent(count, member->item_size),
                                     .count = count};
        memcpy(list, &objects, sizeof objects);
        for (size_t i = 0; i < count && ok; i++)
            ok = read_fields(json_array_get(array, i), member->item_fields,
                             objects.items + i * member->item_size, &(error){});
        return ok;
    }
    for (size_t i = 0; i < count && ok; i++) {
        const char *text = json_string_value(json_array_get(array, i));
        ok = text && decode_list_item(text, member->type, list);
    }
    return ok;
}

static bool decode_field(const json_t *value, const field *member, void *target)
{
    const char *text = json_string_value(value);
    const field_type type = member->type;
    switch (type) {
    case FIELD_CELL:
        return true;
    case FIELD_TEXT:
    case FIELD_LINES:
    case FIELD_TEXT_OR_NULL:
        *(const char **)target = text ? intern_string(text) : NULL;
        return text ||
               (value ? json_is_null(value) && type == FIELD_TEXT_OR_NULL : type != FIELD_TEXT);
    case FIELD_COUNT:
    case FIELD_LIMIT:
        *(uint64_t *)target =
            json_is_null(value) ? NO_CASE_LIMIT : (uint64_t)json_integer_value(value);
        return json_is_integer(value) ? json_integer_value(value) >= 0
                                      : json_is_null(value) && type == FIELD_LIMIT;
    case FIELD_DECIMAL:
    case FIELD_HEX:
        return parse_integer(text, type == FIELD_HEX ? 16 : 10, target);
    case FIELD_REAL:
        *(double *)target = json_is_number(value) ? json_number_value(value) : NAN;
        return json_is_number(value) || json_is_null(value) || (!value && member->is_sparse);
    case FIELD_FLAG:
        *(bool *)target = json_is_true(value);
        return !value || json_is_boolean(value);
    case FIELD_VERDICT:
        return (*(verdict *)target = find_name(text, verdict_codes, VERDICT_COUNT)) < VERDICT_COUNT;
    case FIELD_CHANGE:
        return (*(change_kind *)target = find_name(text, change_names, CHANGE_KINDS)) <
               CHANGE_KINDS;
    default:
        return decode_list(value, member, target);
    }
}

bool require_key(bool condition, const char *key, error *err)
{
    return condition || FAIL(err, "'%s' is missing, malformed or at odds with the rest", key);
}

static bool read_role(const json_t *object, const field *fields, field_role role, void *target,
                      error *err)
{
    for (const field *member = fields; member->key; member++) {
        const json_t *value = json_object_get(object, member->key);
        if (member->role == role && (value || !member->is_optional) &&
            !decode_field(value, member, (char *)target + member->offset))
            return require_key(false, member->key, err);
    }
    return true;
}

bool read_fields(const json_t *object, const field *fields, void *target, error *err)
{
    return read_role(object, fields, ROLE_STORED, target, err);
}

bool read_derived_fields(const json_t *object, const field *fields, void *target, error *err)
{
    return read_role(object, fields, ROLE_DERIVED, target, err);
}
