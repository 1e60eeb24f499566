#include "bench/judge/toolchain/language_tools.h"

#include "bench/toolchain/run_tool.h"
#include "support/files.h"

#include <pthread.h>
#include <string.h>

typedef struct language_tool {
    tool_spec spec;
    /* Arguments that make it print its real path: a version manager's wrapper is slow to start. */
    const char *locate;
} language_tool;

#define LOCATE_PYTHON "-I -c print(__import__('sys').executable)"

static const language_tool tools[] = {
    {{"PYTHON", "python3", "python3", "--version"}, LOCATE_PYTHON},
    {{"PYPY", "pypy3", "pypy3", "--version"}, LOCATE_PYTHON},
    {{"FPC", "fpc", "fp-compiler", "-iV"}},
    {{"GO", "go", "golang-go", "version"}},
    {{"NODE", "node", "nodejs", "--version"}, "-p process.execPath"},
    {{"JAVAC", "javac", "default-jdk-headless", "-version"}},
    {{"JAVA", "java", "default-jdk-headless", "-version"}},
};

/* Guards `cached_argv` and the object files, which all threads share. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static string_list cached_argv[COUNT_OF(tools)];

/* NULL unless `argument` is "$" and the variable of a row in `tools`. */
static const language_tool *get_language_tool(const char *argument)
{
    for (size_t i = 0; *argument == '$' && i < COUNT_OF(tools); i++)
        if (strcmp(tools[i].spec.variable, argument + 1) == 0)
            return &tools[i];
    return NULL;
}

static bool run_or_fail(string_list argv, tool_result *result, error *err)
{
    return run_tool(argv, result, err) &&
           (result->succeeded || FAIL(err, "%s does not work%s:\n%s", argv.items[0],
                                      describe_ulimits(), result->output));
}

static bool locate_tool(const language_tool *row, string_list *argv, error *err)
{
    string_list found = {0};
    if (!find_tool(&row->spec, command_variable(row->spec.variable, NULL), &found, err))
        return false;
    if (row->locate) {
        tool_result located;
        append_strings(&found, split_string(row->locate, " "));
        if (!run_or_fail(found, &located, err))
            return false;
        const string_list lines = split_string(located.output, "\n");
        if (lines.count == 0 || !find_executable(lines.items[lines.count - 1]))
            return FAIL(err, "%s does not work:\n%s", found.items[0], located.output);
        found = split_string(lines.items[lines.count - 1], "");
    }
    *argv = found;
    return true;
}

static bool append_tool(const language_tool *row, string_list *argv, error *err)
{
    string_list *cached = &cached_argv[row - tools];
    if (cached->count == 0 && !locate_tool(row, cached, err))
        return false;
    append_strings(argv, *cached);
    return true;
}

/* The user's options are for the user's source, except those that select the target machine. */
static string_list remove_source_options(string_list compiler)
{
    string_list kept = {0};
    bool keeps = true; /* an argument that is no option belongs to the one before it */
    FOR_EACH (argument, compiler) {
        if (**argument == '-')
            keeps = matches_regex("^-(m|B|-?target|-sysroot|isysroot|-gcc-|-?specs)", *argument);
        if (keeps)
            APPEND(kept, *argument);
    }
    return kept;
}

/* `compiler` is "$CC" or the like. */
static bool append_object(const char *compiler, const char *stem_pattern, const placeholder *values,
                          string_list *argv, error *err)
{
    string_list stem = {0}, build = {0};
    if (!command_expand(stem_pattern, values, &stem, err))
        return false;
    const char *path = join_strings(stem, ""),
               *object = format_string("%s-%s.o", path, compiler + 1);
    APPEND(*argv, object);
    if (path_exists(object))
        return true;
    if (!command_expand(compiler, NULL, &build, err))
        return false;
    build = remove_source_options(build);
    append_strings(&build, split_string("-x c -std=gnu11 -D_GNU_SOURCE -O1 -w -c -o", " "));
    APPEND(build, object);
    APPEND(build, format_string("%s.c", path));
    return run_or_fail(build, &(tool_result){0}, err);
}

bool expand_language_command(const char *pattern, const placeholder *values, string_list *argv,
                             error *err)
{
    const string_list parts = split_string(pattern, " ");
    pthread_mutex_lock(&lock);
    bool ok = true;
    for (size_t i = 0; i < parts.count && ok; i++) {
        const char *argument = parts.items[i];
        const language_tool *row = get_language_tool(argument);
        if (row)
            ok = append_tool(row, argv, err);
        else if (*argument == '+')
            ok = append_object(parts.items[0], argument + 1, values, argv, err);
        else
            ok = command_expand(argument, values, argv, err);
    }
    pthread_mutex_unlock(&lock);
    return ok;
}

const char *query_language_version(const char *pattern)
{
    const char *variable = capture_regex("(\\$[A-Z]+)", pattern);
    const language_tool *row = get_language_tool(variable);
    if (!row)
        return command_version(pattern, NULL);
    string_list argv = {0};
    const bool is_found = expand_language_command(variable, NULL, &argv, &(error){0});
    return query_tool_version(&row->spec, is_found ? argv : (string_list){0});
}
