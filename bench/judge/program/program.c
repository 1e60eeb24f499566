#include "bench/judge/program/program.h"

#include "bench/judge/program/java_source.h"
#include "bench/judge/program/runtime_folder.h"
#include "bench/judge/program/source_text.h"
#include "bench/judge/toolchain/language_tools.h"
#include "support/files.h"
#include "support/process.h"

#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#define HEADERS "*.h *.hh *.hpp *.hxx *.inc include/*.h include/*.hpp ../*.h ../*.hpp"

static bool starts_with(const char *path, const char *magic)
{
    char start[8];
    return file_read_start(path, start, strlen(magic) + 1) && strcmp(start, magic) == 0;
}

/* Files from a Windows disk are all marked executable, so the mark alone says little. */
bool looks_like_program(const char *path)
{
    return language_of(path) ||
           (access(path, X_OK) == 0 && (starts_with(path, "\177ELF") || starts_with(path, "#!")));
}

bool program_open(program *p, const char *path, string_list user_command, error *err)
{
    const language *known = language_of(path);
    *p = (program){path, &command_language, user_command, ""};
    if (user_command.count == 0 && (known || starts_with(path, "\177ELF")))
        p->language = known ? known : &executable_language;
    if (path_is_directory(path))
        return FAIL(err, "it holds no source in a known language and no executable; for other "
                         "languages, see --command");
    if (p->language == &executable_language || (user_command.count && !path_exists(path)))
        return true;
    if (access(path, F_OK) != 0)
        return FAIL_ERRNO(err, "read", path);
    if (!user_command.count && !looks_like_program(path))
        return FAIL(err,
                    "%s is no source in a known language, nor an executable; for another "
                    "language, give its command, as in --command 'ruby {}'",
                    path);
    const char *source = source_read(path, &p->is_wide_text, err);
    if (!source)
        return false;
    p->source = source;
    p->language = language_of_source(p->language, source);
    p->parts = java_source_parts(path);
    return true;
}

/* The sandbox lets a command read the absolute paths in its words, and a source's folder may hold
 * other people's work. */
static const char *relative_path(const char *path)
{
    const char *here = path_resolve("."), *up = ".";
    for (size_t i = 0; here && *path == '/' && here[i]; i++)
        up = here[i] == '/' ? path_join(up, "..") : up;
    return path_join(up, path + (*path == '/'));
}

bool program_expand(const program *p, const build_result *built, const char *pattern,
                    size_t memory_bytes, size_t stack_bytes, string_list *words, error *err)
{
    enum { LARGEST_STACK = 1 << 30 }; /* that the JVM takes */
    const char *runtime = runtime_folder(err);
    const placeholder values[] = {
        {"copy", built->copy},
        {"runtime", runtime},
        {"source_folder", relative_path(path_dirname(p->path))},
        {"folder", built->folder},
        {"class", java_source_names(p->source).main_class},
        {"memory_kb", format_string("%zu", memory_bytes >> 10)},
        {"stack_kb", format_string("%zu", MIN(stack_bytes, LARGEST_STACK) >> 10)},
        {0}};
    return runtime &&
           expand_language_command(replace_all(pattern, "{flags}", recipe_flags(p->recipe)), values,
                                   words, err);
}

static const char *copy_name(const program *p)
{
    return p->language->copy
               ? replace_all(p->language->copy, "{public_class}", java_source_names(p->source).file)
               : path_join(path_resolve(path_dirname(p->path)) + 1, path_basename(p->path));
}

static bool copy_parts(const program *p, const char *folder, string_list *words, error *err)
{
    for (size_t i = 0; i < p->parts.count; i++) {
        const char *source = source_read(p->parts.items[i], &(bool){0}, err),
                   *own_folder = format_string("%s/part-%zu", folder, i + 1),
                   *copy = path_join(own_folder, path_basename(p->parts.items[i]));
        if (!source || !directory_create(own_folder, err) || !file_write(copy, source, err))
            return false;
        APPEND(*words, copy);
    }
    return true;
}

/* The compiler gets copies, since Landlock's rules for single files do not hold on every mount.
 * They keep their whole paths below the build's folder, so that each #include finds its file. */
static bool copy_source(const program *p, const char *folder, const char *copy, error *err)
{
    sandbox beside = {0};
    if (!p->language->copy && matches_regex("# *include *\"", p->source))
        sandbox_allow_files(&beside, path_dirname(p->path), HEADERS);
    for (size_t i = 0; i < beside.readable.count; i++) {
        const char *header = beside.readable.items[i], *place = path_join(folder, header + 1),
                   *text = source_read(header, &(bool){0}, &(error){0});
        if (text && !(directory_create(path_dirname(place), err) && file_write(place, text, err)))
            return false;
    }
    return directory_create(path_dirname(copy), err) && file_write(copy, p->source, err);
}

static bool run_compiler(const program *p, const char *pattern, const char *folder,
                         string_list words, tool_result *compiled, error *err)
{
    sandbox box = {.confines = p->sandbox.confines};
    append_strings(&box.readable, p->sandbox.readable);
    APPEND(box.writable, folder);
    return box.confines ? sandbox_allow_toolchain(&box, pattern, err) &&
                              sandbox_run_tool(&box, words, compiled, err)
                        : run_tool(words, compiled, err);
}

/* The one place where a compiler meets a submission. */
static bool compile(const program *p, const char *pattern, build_result *built, error *err)
{
    string_list words = {0};
    tool_result compiled;
    if (!(built->folder = directory_create_temporary(err)) ||
        (!p->language->has_runtime && !directory_allows_exec(built->folder, err)) ||
        !copy_source(p, built->folder, built->copy = path_join(built->folder, copy_name(p)), err) ||
        !program_expand(p, built, IN_UTF8 " TMPDIR={folder}", 0, 0, &words, err) ||
        !program_expand(p, built, pattern, 0, 0, &words, err) ||
        !copy_parts(p, built->folder, &words, err) ||
        !run_compiler(p, pattern, built->folder, words, &compiled, err))
        return false;
    built->succeeded = compiled.succeeded;
    built->messages = with_own_paths(p, built, compiled.output);
    return true;
}

const char *with_own_paths(const program *p, const build_result *built, const char *messages)
{
    return built->copy ? replace_all(replace_all(messages, built->copy, p->path), built->folder, "")
                       : messages;
}

bool program_build(const program *p, build_kind kind, build_result *built, error *err)
{
    const char *pattern = p->language->builds[kind].build;
    *built = (build_result){.succeeded = !pattern, .messages = ""};
    if (p->is_wide_text)
        built->messages = "this is not ASCII or UTF-8 text (UTF-16?); save the file as UTF-8";
    return built->succeeded || p->is_wide_text || compile(p, pattern, built, err);
}

void build_remove(const build_result *built)
{
    if (built->folder)
        directory_remove(built->folder);
}

/* The program runs in another folder, so a path becomes absolute. A bare word may only happen to
 * name a file, so it stays as it is, and the file is linked into that folder. */
bool program_own_command(const program *p, string_list *words, string_list *linked_files,
                         error *err)
{
    bool placed = !path_exists(p->path);
    for (size_t i = 0; i < p->command.count; i++) {
        const char *word = p->command.items[i];
        if (strstr(word, "{}")) {
            word = replace_all(word, "{}", path_make_absolute(p->path));
            placed = true;
        }
        const bool exists = i > 0 && path_exists(word),
                   is_path = strchr(word, '/') || !word[strspn(word, ".")];
        APPEND(*words, exists && is_path ? path_make_absolute(word) : word);
        if (exists && !is_path)
            APPEND(*linked_files, word);
    }
    if (!placed)
        APPEND(*words, path_make_absolute(p->path));
    const char *name = words->items[0];
    words->items[0] = find_executable(name);
    return words->items[0] || FAIL(err, "cannot find the program '%s'", name);
}
