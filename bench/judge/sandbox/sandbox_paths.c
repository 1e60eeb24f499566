/* What a confined command may read, and the environment that goes with that. */
#include "bench/judge/sandbox/sandbox.h"

#include "bench/judge/sandbox/installation.h"
#include "bench/toolchain/toolchain.h"
#include "support/files.h"
#include "support/process.h"

#include <glob.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Not all of /usr, /opt or /etc: people keep their work in the first two, and keys in the last. */
static const char system_paths[] =
    "bin sbin lib* nix/store gnu/store snap dev/zero dev/random dev/urandom "
    "etc/ld.so.* etc/ld-musl* etc/alternatives etc/localtime etc/timezone etc/locale.alias "
    "etc/passwd etc/group etc/nsswitch.conf etc/*-release etc/debian_version etc/ssl/openssl.cnf "
    "etc/ssl/certs etc/crypto-policies etc/java* etc/fpc* etc/clang* etc/python* etc/pypy* "
    "etc/perl etc/php "
    "etc/mono proc/cpuinfo proc/meminfo proc/stat proc/filesystems proc/sys/vm "
    "sys/devices/system/cpu sys/kernel/mm/transparent_hugepage";

/* The parts of an installation, as in /usr, a venv, a conda prefix or a JDK. */
static const char installed_parts[] =
    "bin sbin lib lib32 lib64 libexec lib_pypy lib-python include "
    "*-linux-* pyvenv.cfg conf jre release etc/fpc.cfg";

/* These hold lists of paths. */
static const char path_variables[] =
    "LD_LIBRARY_PATH LIBRARY_PATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH COMPILER_PATH "
    "GCC_EXEC_PREFIX CONDA_BUILD_SYSROOT PYTHONHOME PYTHONPATH JAVA_HOME CLASSPATH NODE_PATH "
    "GOROOT RUSTUP_HOME PPC_CONFIG_PATH RUBYLIB GEM_HOME GEM_PATH PERL5LIB ASAN_SYMBOLIZER_PATH";
static const char other_variables[] = "PATH LANG LC_ALL LC_CTYPE PYENV_VERSION RUSTUP_TOOLCHAIN";

static void allow(sandbox *box, const char *path)
{
    const char *real = path_resolve(path);
    if (real && !contains_string(box->readable, real))
        APPEND(box->readable, real);
}

static void allow_matches(sandbox *box, const char *folder, const char *patterns, bool only_files)
{
    string_builder builder;
    FILE *out = begin_string(&builder);
    for (; *folder; folder++)
        fprintf(out, "%s%c", strchr("*?[\\", *folder) ? "\\" : "", *folder);
    const char *escaped = end_string(&builder);
    const string_list each = split_string(patterns, " ");
    for (size_t i = 0; i < each.count; i++) {
        glob_t found = {0};
        struct stat status;
        if (glob(path_join(escaped, each.items[i]), GLOB_NOSORT, NULL, &found) == 0)
            for (size_t j = 0; j < found.gl_pathc; j++)
                if (!only_files ||
                    (lstat(found.gl_pathv[j], &status) == 0 && S_ISREG(status.st_mode)))
                    allow(box, found.gl_pathv[j]);
        globfree(&found);
    }
}

void sandbox_allow_files(sandbox *box, const char *folder, const char *patterns)
{
    allow_matches(box, folder, patterns, true);
}

static void allow_list(sandbox *box, const char *list)
{
    const string_list paths = split_string(list, ":,");
    for (size_t i = 0; i < paths.count; i++)
        if (*paths.items[i] == '/' && paths.items[i][1])
            allow(box, paths.items[i]);
}

void sandbox_allow_words(sandbox *box, string_list words)
{
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i], *slash = strchr(word, '/');
        if (*word == '/' && path_exists(word))
            allow(box, word);
        else if (slash && (*word == '-' || word == slash))
            allow_list(box, slash);
    }
}

/* Given an installation's folder of programs. Its other parts may be the user's own files. */
static void allow_installation(sandbox *box, const char *programs)
{
    const char *real = path_resolve(programs), *home = getenv("HOME");
    if (!real || !contains_string(split_string("bin sbin shims", " "), path_basename(real)))
        return;
    const char *prefix = path_resolve(path_dirname(real)),
               *real_home = home ? path_resolve(home) : NULL;
    if (!prefix)
        return;
    const bool is_personal =
        has_suffix(prefix, "/.local") || (real_home && strcmp(prefix, real_home) == 0);
    allow_matches(box, prefix, installed_parts, false);
    if (is_personal)
        return;
    allow_matches(box, prefix, "share", false);
    /* A version manager's folder and Go's hold nothing but toolchains. */
    if (has_suffix(real, "/shims") || path_exists(path_join(prefix, "pkg/tool")))
        allow(box, prefix);
}

void sandbox_allow_tool(sandbox *box, string_list words)
{
    size_t first = 0;
    if (strcmp(path_basename(words.items[0]), "env") == 0)
        while (first + 1 < words.count && strchr(words.items[++first], '='))
            continue;
    const char *path = find_executable(words.items[first]);
    if (!path)
        return;
    const char *real = path_resolve(path);
    allow_installation(box, path_dirname(path));
    if (real)
        allow_installation(box, path_dirname(real));
    sandbox_allow_executable(box, path);
}

void sandbox_allow_executable(sandbox *box, const char *path)
{
    const char *real = path_resolve(path);
    char start[256];
    if (!real || !file_read_start(real, start, sizeof start))
        return;
    allow(box, real);
    if (strncmp(start, "#!", 2) != 0) {
        sandbox_allow_files(box, path_dirname(real), "lib*.so* lib/lib*.so* ../lib/lib*.so*");
        return;
    }
    start[strcspn(start, "\r\n")] = '\0';
    const string_list words = split_string(start + 2, " \t");
    for (size_t i = 0; i < words.count; i++) { /* more than one, after /usr/bin/env */
        const char *found = find_executable(words.items[i]),
                   *tool = found ? path_resolve(found) : NULL;
        /* A script can name any file here, so only an installed program counts. */
        if (tool && has_suffix(path_dirname(tool), "/bin/")) {
            allow_installation(box, path_dirname(found));
            allow_installation(box, path_dirname(tool));
        }
    }
}

/* A search path can list any directory. One that contains HOME would expose the user's files, and
 * one that contains TMPDIR the builds of other submissions. */
static void allow_search_directory(sandbox *box, const char *directory)
{
    const char *home = getenv("HOME"), *temporary = getenv("TMPDIR");
    const char *const private_directories[] = {home ? home : "/", "/home", "/tmp",
                                               temporary ? temporary : "/"};
    for (size_t i = 0; i < COUNT_OF(private_directories); i++)
        if (path_is_within(private_directories[i], directory))
            return;
    allow(box, directory);
}

bool sandbox_allow_toolchain(sandbox *box, const char *pattern, error *err)
{
    string_list paths = {0};
    if (box->confines && !command_get_installed_paths(pattern, &paths, err))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const bool is_directory = path_is_directory(path);
        if (is_directory)
            allow_search_directory(box, path);
        else
            allow(box, path);
        allow_installation(box, is_directory ? path : path_dirname(path));
    }
    return true;
}

static void read_loader_config(sandbox *box, const char *config_path, string_list *visited)
{
    const char *canonical = path_resolve(config_path);
    if (!canonical || contains_string(*visited, canonical))
        return;
    APPEND(*visited, canonical);
    char *text = file_read(canonical, &(size_t){0}, &(error){0});
    const string_list lines = split_string(text ? text : "", "\n");
    free(text);
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " \t");
        int length = (int)strcspn(line, "#=");
        while (length > 0 && strchr(" \t\r", line[length - 1]))
            length--;
        line = format_string("%.*s", length, line);
        if (*line == '/')
            allow_search_directory(box, line);
        const string_list tokens = split_string(line, " \t");
        for (size_t j = 1; j < tokens.count && strcmp(tokens.items[0], "include") == 0; j++) {
            const char *pattern = tokens.items[j];
            glob_t matches = {0};
            glob(*pattern == '/' ? pattern : path_join(path_dirname(config_path), pattern), 0, NULL,
                 &matches);
            for (size_t k = 0; k < matches.gl_pathc; k++)
                read_loader_config(box, matches.gl_pathv[k], visited);
            globfree(&matches);
        }
    }
}

void sandbox_allow_loader_config(sandbox *box, const char *config_path)
{
    read_loader_config(box, config_path, &(string_list){0});
}

static const char *inherited(const char *name)
{
    const char *value = getenv(name), *home = getenv("HOME");
    if (!value && home && strcmp(name, "RUSTUP_HOME") == 0) /* since HOME changes */
        return path_resolve(path_join(home, ".rustup"));
    return value;
}

static int allow_own_library(struct dl_phdr_info *library, size_t size, void *box)
{
    (void)size;
    allow(box, library->dlpi_name);
    return 0;
}

void sandbox_allow_system(sandbox *box)
{
    allow_matches(box, "/", system_paths, false);
    sandbox_allow_loader_config(box, "/etc/ld.so.conf");
    const string_list folders = split_string(
        format_string("/usr/bin:/usr/local/bin:%s", getenv("PATH") ? getenv("PATH") : ""), ":");
    for (size_t i = 0; i < folders.count; i++)
        if (*folders.items[i] == '/')
            allow_installation(box, folders.items[i]);
    const string_list names = split_string(path_variables, " ");
    for (size_t i = 0; i < names.count; i++) {
        const char *value = inherited(names.items[i]);
        allow_list(box, value ? value : "");
    }
    dl_iterate_phdr(allow_own_library, box); /* the command may be this program */
}

string_list sandbox_environment(const sandbox *box)
{
    const string_list names =
        split_string(format_string("%s %s", path_variables, other_variables), " ");
    string_list settings = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *value = inherited(names.items[i]);
        if (value)
            APPEND(settings, format_string("%s=%s", names.items[i], value));
    }
    const char *own = box->writable.items[0], *home = box->confines ? NULL : getenv("HOME");
    APPEND(settings, format_string("HOME=%s", home ? home : own));
    APPEND(settings, format_string("TMPDIR=%s", own));
    /* ccache then only runs the compiler: its cache and its configuration are out of reach. */
    if (box->confines)
        append_strings(&settings,
                       split_string("CCACHE_DISABLE=1 CCACHE_CONFIGPATH=/dev/null", " "));
    return settings;
}
