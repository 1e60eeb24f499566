#include "bench/toolchain/toolchain.h"

#include "bench/toolchain/run_tool.h"
#include "support/printable.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const tool_spec tools[] = {
    {"CC", "cc", "gcc", "--version", .other_variables = "CPATH C_INCLUDE_PATH"},
    {"CXX", "c++", "g++", "--version", .other_variables = "CPATH CPLUS_INCLUDE_PATH"},
    {"RUSTC", "rustc", "rustc", "--version"},
};

/* What is made once, and shared by all threads. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static string_list found_tools[COUNT_OF(tools)];

static const tool_spec *tool_of(const char *variable)
{
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (strcmp(tools[i].variable, variable) == 0)
            return &tools[i];
    return NULL;
}

const char *command_variable(const char *name, const placeholder *values)
{
    const char *value = getenv(name);
    for (; values && values->name; values++)
        if (*values->name == '$' && strcmp(values->name + 1, name) == 0)
            value = values->value;
    return value ? value : "";
}

bool find_tool(const tool_spec *spec, const char *setting, string_list *argv, error *err)
{
    string_list parts = split_string(setting, *setting && find_executable(setting) ? "" : " \t");
    if (parts.count == 0)
        APPEND(parts, spec->default_name);
    const char *name = parts.items[0];
    if (!(parts.items[0] = find_executable(name)))
        return FAIL(err, "cannot find '%s'; install it (Debian's package is %s), or set %s", name,
                    spec->package, spec->variable);
    *argv = parts;
    return true;
}

static bool add_variable(const char *name, const placeholder *values, string_list *words,
                         error *err)
{
    const tool_spec *wanted = tool_of(name);
    const char *value = command_variable(name, values);
    const bool is_usual = strcmp(value, command_variable(name, NULL)) == 0;
    string_list own = {0}, *found = wanted && is_usual ? &found_tools[wanted - tools] : &own;
    if (wanted && found->count == 0 && !find_tool(wanted, value, found, err))
        return false;
    append_strings(words, wanted ? *found : split_string(value, " \t"));
    return true;
}

/* Values are users' text, and are not searched again. */
static const char *filled(const char *word, const placeholder *values)
{
    const char *open = strchr(word, '{');
    if (!open)
        return word;
    const size_t length = strcspn(open + 1, "}");
    while (strncmp(values->name, open + 1, length) != 0)
        values++;
    return format_string("%.*s%s%s", (int)(open - word), word, values->value,
                         filled(open + length + 2, values));
}

bool command_expand(const char *pattern, const placeholder *values, string_list *words, error *err)
{
    const string_list parts = split_string(pattern, " ");
    pthread_mutex_lock(&lock);
    bool ok = true;
    for (size_t i = 0; i < parts.count && ok; i++) {
        const char *word = parts.items[i];
        if (*word == '$')
            ok = add_variable(word + 1, values, words, err);
        else
            APPEND(*words, filled(word, values));
    }
    pthread_mutex_unlock(&lock);
    return ok;
}

const char *query_tool_version(const tool_spec *spec, string_list argv)
{
    tool_result result = {0};
    APPEND(argv, spec->version_option);
    const bool has_run = argv.count > 1 && run_tool(argv, &result, &(error){0}) && result.succeeded;
    const char *line = has_run ? capture_regex("^(.*[0-9]\\.[0-9].*)", result.output) : NULL;
    return line && !isdigit((unsigned char)*line) && *line != 'v'
               ? line
               : format_string("%s %s", spec->default_name, line ? line : "of unknown version");
}

const char *command_version(const char *pattern, const placeholder *values)
{
    const char *variable = capture_regex("(\\$[A-Z]+)", pattern);
    string_list argv = {0};
    const bool is_found = command_expand(variable, values, &argv, &(error){0});
    return query_tool_version(tool_of(variable + 1), is_found ? argv : (string_list){0});
}

const char *command_environment(const char *pattern, const char *known)
{
    for (const char *at = pattern; at && (at = strchr(at, '$')); at++) {
        const char *name = format_string("%.*s", (int)strcspn(at + 1, " "), at + 1);
        const tool_spec *used = tool_of(name);
        const string_list names =
            split_string(format_string("%s %s", name,
                                       used && used->other_variables ? used->other_variables : ""),
                         " ");
        for (size_t i = 0; i < names.count; i++) {
            const char *value = getenv(names.items[i]);
            const char *setting =
                value && *value ? format_string("%s=%s ", names.items[i], quote_for_shell(value))
                                : "";
            known = strstr(known, setting) ? known : format_string("%s%s", known, setting);
        }
    }
    return known;
}
