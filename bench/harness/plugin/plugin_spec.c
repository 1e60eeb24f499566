#include "bench/harness/plugin/plugin_spec.h"

#include "bench/harness/plugin/revision.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static const char *const variable_names[] = {"CC",        "CFLAGS",  "CXX",    "CXXFLAGS", "RUSTC",
                                             "RUSTFLAGS", "LDFLAGS", "LDLIBS", "DEFINES",  "REV"};
enum { BUILD_VARIABLE_COUNT = COUNT_OF(variable_names) - 2 }; /* the environment has these too */

static const char *copy_range(const char *start, const char *end)
{
    return format_string("%.*s", (int)(end - start), start);
}

static bool starts_with_variable(const char *text)
{
    const char *equals = strchr(text, '=');
    for (size_t i = 0; equals && i < COUNT_OF(variable_names); i++)
        if (strcmp(copy_range(text, equals), variable_names[i]) == 0)
            return true;
    return false;
}

/* The end of the longest file name at `text` that a comma or nothing follows, or NULL. */
static const char *find_file_end(const char *text)
{
    for (const char *end = text + strlen(text); end > text; end--)
        if ((*end == ',' || !*end) && path_exists(copy_range(text, end)) &&
            !path_is_directory(copy_range(text, end)))
            return end;
    return NULL;
}

/* A value runs to the next variable, since flags such as -Wl,-z,now hold commas. */
static const char *parse_variable(plugin_spec *spec, const char *text)
{
    const char *equals = strchr(text, '='), *end = strchrnul(equals, ',');
    while (*end && !starts_with_variable(end + 1))
        end = strchrnul(end + 1, ',');
    const char *name = copy_range(text, equals), *value = copy_range(equals + 1, end);
    if (strcmp(name, "REV") == 0)
        spec->revision = value;
    else if (strcmp(name, "DEFINES") == 0)
        append_strings(&spec->defines, split_string(value, " "));
    else
        APPEND(spec->variables, (placeholder){format_string("$%s", name), value});
    return end;
}

static bool parse_file(plugin_spec *spec, const char **text, error *err)
{
    const char *end = find_file_end(*text);
    end = end ? end : *text + strcspn(*text, ",");
    const char *path = copy_range(*text, end);
    *text = end;
    APPEND(spec->files, path);
    if (!*path || (!path_exists(path) && strchr(path, '=')))
        return FAIL(err,
                    "cannot read '%s'; --plugin takes [NAME=]FILE[,FILE...][,VARIABLE=VALUE...], "
                    "with the variables CC, CFLAGS, CXX, CXXFLAGS, RUSTC, RUSTFLAGS, LDFLAGS, "
                    "LDLIBS, DEFINES and REV",
                    path);
    return true;
}

bool plugin_spec_parse(const char *text, plugin_spec *spec, error *err)
{
    *spec = (plugin_spec){0};
    const char *equals = text + strcspn(text, "=,");
    if (*equals == '=' && equals > text && !find_file_end(text)) {
        spec->name = copy_range(text, equals);
        text = equals + 1;
    }
    for (;; text++) {
        if (spec->files.count > 0 && starts_with_variable(text) && !find_file_end(text))
            text = parse_variable(spec, text);
        else if (!parse_file(spec, &text, err))
            return false;
        if (!*text)
            break;
    }
    APPEND(spec->variables, (placeholder){0});
    FOR_EACH (path, spec->files)
        if (!spec->revision && access(*path, R_OK) != 0)
            return FAIL_ERRNO(err, "read", *path);
    return true;
}

/* NULL for a path outside the repository. */
static const char *map_into_tree(const plugin_spec *spec, const char *path)
{
    const char *root = path_join(spec->work_tree, "");
    return strncmp(path_join(path, ""), root, strlen(root)) == 0
               ? format_string("%s%s", spec->tree, path + strlen(root) - 1)
               : NULL;
}

static const char *map_flags(const plugin_spec *spec, const char *flags)
{
    string_list words = split_string(flags, " \t");
    FOR_EACH (word, words) {
        const char *path = strchr(*word, '/'), *copy = path ? map_into_tree(spec, path) : NULL;
        if (copy && path_exists(copy))
            *word = format_string("%s%s", copy_range(*word, path), copy);
    }
    return join_strings(words, " ");
}

/* Relative paths in flags follow the compiler's directory, and absolute ones are rewritten. */
bool plugin_spec_extract(plugin_spec *spec, error *err)
{
    if (!find_work_tree(spec->files.items[0], &spec->work_tree, err) ||
        !extract_revision(spec->work_tree, spec->revision, &spec->tree, err))
        return false;
    FOR_EACH (file, spec->files) {
        const char *resolved = resolve_directory_of(*file), *copy = map_into_tree(spec, resolved);
        *file = copy ? copy : resolved;
    }
    const plugin_spec original = *spec;
    spec->variables = (typeof(spec->variables)){};
    for (size_t i = 0; i < BUILD_VARIABLE_COUNT; i++) {
        const char *value = command_variable(variable_names[i], original.variables.items);
        APPEND(
            spec->variables,
            (placeholder){format_string("$%s", variable_names[i]),
                          has_suffix(variable_names[i], "FLAGS") ? map_flags(spec, value) : value});
    }
    APPEND(spec->variables, (placeholder){});
    const char *working_directory = path_resolve(".");
    spec->directory = working_directory ? map_into_tree(spec, working_directory) : NULL;
    return !spec->directory || directory_create(spec->directory, err);
}

bool plugin_spec_hash(const plugin_spec *spec, string_list headers, bool is_built, uint32_t *hash,
                      error *err)
{
    uint64_t sum = 0;
    string_list files = {0};
    append_strings(&files, spec->files);
    append_strings(&files, headers);
    for (size_t i = 0; i < files.count; i++) {
        size_t length;
        char *code = file_read(files.items[i], &length, err);
        if (!code)
            return false;
        sum = XXH3_64bits_withSeed(code, length, sum);
        free(code);
    }
    for (size_t i = 0; is_built && i <= BUILD_VARIABLE_COUNT; i++) {
        const char *value = i < BUILD_VARIABLE_COUNT
                                ? command_variable(variable_names[i], spec->variables.items)
                                : join_strings(spec->defines, " ");
        value = spec->tree ? replace_all(value, spec->tree, spec->work_tree) : value;
        if (*value)
            sum = XXH3_64bits_withSeed(value, strlen(value), sum + i);
    }
    *hash = (uint32_t)sum;
    return true;
}
