#include "bench/judge/sandbox/installation.h"

#include "bench/judge/toolchain/language_tools.h"
#include "bench/toolchain/run_tool.h"
#include "support/files.h"

#include <pthread.h>
#include <string.h>

/* One invocation that prints paths. A table of them ends with NULL `arguments`. */
typedef struct path_query {
    const char *arguments;
    const char *line_pattern; /* its first group captures paths, separated by colons */
    const char *subdirectory; /* appended to each path, or NULL */
    const char *program;      /* queried in place of the tool, or NULL */
} path_query;

/* clang-format off */
/* The driver and its configuration, the search directories, and the targets of the two links in those
 * directories that can lead to another prefix. */
#define DRIVER_QUERIES(program) \
    {"-### -E -x c /dev/null", "^(COLLECT_GCC=.*|InstalledDir: .*|Configuration file: .*)", NULL, program}, \
    {"-print-search-dirs", "^[a-z]+: (.*)", NULL, program}, \
    {"-print-prog-name=as", "^(/.*)", NULL, program}, \
    {"-print-prog-name=ld", "^(/.*)", NULL, program}
#define HEADER_QUERY(language) {"-E -Wp,-v -o /dev/null -x " language " /dev/null", "^ (/.*)"}
#define JAVA_HOME "^ *java\\.home = (.*)"

static const path_query c_path_queries[] = {DRIVER_QUERIES(NULL), HEADER_QUERY("c"), {0}};
static const path_query cxx_path_queries[] = {DRIVER_QUERIES(NULL), HEADER_QUERY("c++"), {0}};
/* rustc links with the cc on PATH, whatever CC is. */
static const path_query rust_path_queries[] = {{"--print sysroot", "^(/.*)", "bin"}, DRIVER_QUERIES("cc"), {0}};
static const path_query pascal_path_queries[] = {{"-PB", "^(/.*)"}, {0}};
static const path_query go_path_queries[] = {{"env GOROOT", "^(/.*)", "bin"}, {0}};
static const path_query javac_path_queries[] = {{"-J-XshowSettings:properties -J-version", JAVA_HOME, "bin"}, {0}};
static const path_query java_path_queries[] = {{"-XshowSettings:properties -version", JAVA_HOME, "bin"}, {0}};
/* clang-format on */

/* By the variables of toolchain.c and language_tools.c. An interpreter's own path is enough. */
static const struct {
    const char *variable;
    const path_query *queries;
} tools[] = {{"$CC", c_path_queries},
             {"$CXX", cxx_path_queries},
             {"$RUSTC", rust_path_queries},
             {"$FPC", pascal_path_queries},
             {"$GO", go_path_queries},
             {"$JAVAC", javac_path_queries},
             {"$JAVA", java_path_queries},
             {"$PYTHON"},
             {"$PYPY"},
             {"$NODE"}};

/* Returns whether `path` exists and was not yet in `paths`. */
static bool add_path(string_list *paths, const char *path)
{
    const char *canonical = *path == '/' ? path_resolve(path) : NULL;
    const bool is_new = canonical && !contains_string(*paths, canonical);
    if (is_new)
        APPEND(*paths, canonical);
    return is_new;
}

/* A compiler reports only itself, and not the wrappers that run before it. */
static void add_wrapper_chain(string_list *paths, const char *executable)
{
    char script[8192];
    if (!executable || !add_path(paths, executable) ||
        !file_read_start(executable, script, sizeof script) || strncmp(script, "#!", 2) != 0)
        return;
    const string_list tokens = split_string(script, " \t\r\n\"'=;()");
    for (size_t i = 0; i < tokens.count; i++)
        if (*tokens.items[i] == '/')
            add_wrapper_chain(paths, find_executable(tokens.items[i]));
}

static void add_reported_paths(string_list *paths, const path_query *query, const char *output)
{
    /* run_tool truncates long output, and a truncated path can name an ancestor directory. */
    int length = (int)strlen(output);
    while (length > 0 && !strchr(":\n", output[length - 1]))
        length--;
    const string_list lines = split_string(format_string("%.*s", length, output), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *list = capture_regex(query->line_pattern, lines.items[i]);
        const string_list entries = split_string(list ? list : "", ":=");
        for (size_t j = 0; j < entries.count; j++) {
            const char *path = entries.items[j] + strspn(entries.items[j], " ");
            add_path(paths, query->subdirectory ? path_join(path, query->subdirectory) : path);
        }
    }
}

static bool query_installation(string_list tool, const path_query *queries, string_list *paths,
                               error *err)
{
    for (size_t i = 0; i < tool.count; i++) /* more than one executable in "ccache gcc" */
        add_wrapper_chain(paths, find_executable(tool.items[i]));
    for (const path_query *query = queries; query && query->arguments; query++) {
        string_list argv = {0};
        if (query->program)
            APPEND(argv, find_executable(query->program));
        else
            append_strings(&argv, tool);
        if (!argv.items[0])
            continue;
        add_wrapper_chain(paths, argv.items[0]);
        append_strings(&argv, split_string(query->arguments, " "));
        tool_result result;
        if (!run_tool(argv, &result, err))
            return false;
        if (result.succeeded)
            add_reported_paths(paths, query, result.output);
    }
    return true;
}

bool command_get_installed_paths(const char *pattern, string_list *paths, error *err)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static string_list cache[COUNT_OF(tools)];
    const char *variable = capture_regex("(\\$[A-Z]+)", pattern);
    bool ok = true;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; variable && i < COUNT_OF(tools); i++) {
        if (strcmp(tools[i].variable, variable) != 0)
            continue;
        string_list argv = {0}, reported = cache[i];
        ok = reported.count > 0 || (expand_language_command(variable, NULL, &argv, err) &&
                                    query_installation(argv, tools[i].queries, &reported, err));
        if (ok)
            cache[i] = reported;
        append_strings(paths, cache[i]);
    }
    pthread_mutex_unlock(&lock);
    return ok;
}
