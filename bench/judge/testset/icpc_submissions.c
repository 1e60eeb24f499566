/* The given programs in an ICPC package, each under the verdict that its judge will give. */
#include "bench/judge/testset/icpc_package.h"

#include "bench/judge/program/java_source.h"
#include "bench/judge/program/language.h"
#include "bench/judge/program/source_text.h"
#include "support/files.h"

#include <ctype.h>
#include <string.h>

/* bench does not count a runtime's own memory, but a judge does, and some count address space. */
enum { RUNTIME_MEGABYTES = 256 };

/* For the verdicts that have no folder; tools pass over it. MLE is among them: where a judge limits
 * address space, an allocation fails instead, and the program may go on to any verdict. */
static const char other_folder[] = "other";
static const char *const verdict_folders[VERDICT_COUNT] = {
    [VERDICT_AC] = "accepted",
    [VERDICT_WA] = "wrong_answer",
    [VERDICT_RE] = "run_time_error",
    [VERDICT_TLE] = "time_limit_exceeded",
};

typedef struct copy {
    const program_result *judged;
    const language *language;
    const char *text;
    const char *doubt; /* why a judge may not give it bench's verdict, or NULL */
    string_list open_headers, spent_headers;
} copy;

/* NULL if it was not judged as a source. */
static const language *language_judged(const program_result *judged)
{
    const language *named = language_of(judged->path);
    if (!named || strcmp(judged->language, command_language.name) == 0)
        return NULL;
    return named->may_be && strcmp(judged->language, named->name) != 0 ? language_of(named->may_be)
                                                                       : named;
}

/* The file that the line includes, if that is found from the folder of `path`. */
static const char *included_file(const char *path, const char *line)
{
    char name[256];
    return sscanf(line, " # include \"%255[^\"]", name) == 1
               ? path_resolve(*name == '/' ? name : path_join(path_dirname(path), name))
               : NULL;
}

/* A judge takes one file, so a header of the program's own takes the place of its #include. */
static bool write_with_headers(copy *c, const char *path, FILE *out, error *err)
{
    const char *text = source_read(path, &(bool){0}, err);
    if (!text)
        return false;
    APPEND(c->open_headers, path);
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        const char *line = format_string("%.*s", (int)length, text),
                   *header = included_file(path, line);
        if (!header) {
            fprintf(out, "%s%s", line, text[length] || c->open_headers.count > 1 ? "\n" : "");
            if (strstr(line, "#pragma once") == line)
                APPEND(c->spent_headers, path);
        } else if (!path_has_extension(header, ".h .hh .hpp .hxx .inc")) {
            fprintf(out, "%s\n", line);
            c->doubt = "it includes a file that is no header";
        } else if (!contains_string(c->open_headers, header) &&
                   !contains_string(c->spent_headers, header) &&
                   !write_with_headers(c, header, out, err)) {
            return false;
        }
    }
    c->open_headers.count--;
    return true;
}

/* A judge stops at the first test that fails. It has no sanitizers, and forgives any blanks. */
static const char *folder_for(const suite_result *suite, size_t index, copy *c)
{
    const verdict overall = c->judged->finding.verdict;
    const suite_file *first = NULL;
    for (const suite_file *file = suite->files.items;
         file < suite->files.items + suite->files.count; file++) {
        const verdict seen = file->verdicts.items[index];
        if (seen != VERDICT_AC && seen != VERDICT_UB && seen != VERDICT_PE &&
            (!first || file->subtask < first->subtask))
            first = file;
    }
    const verdict seen = first ? first->verdicts.items[index] : overall;
    if (overall == VERDICT_CE || !verdict_folders[seen])
        c->doubt = format_string("the format has no folder for %s",
                                 verdict_codes[overall == VERDICT_CE ? overall : seen]);
    else if (!first && seen != VERDICT_AC)
        c->doubt = "it is wrong, but passes these tests";
    else if (!c->judged->builds_for_icpc)
        c->doubt =
            format_string("it does not compile, or does not work, as problemtools builds it%s%s",
                          *c->language->icpc_flags ? ", with " : "", c->language->icpc_flags);
    else if (c->judged->files.count > 0)
        c->doubt = "it uses files in place of the standard streams";
    if (c->doubt)
        return other_folder;
    return first && first->subtask > 0 ? "partially_accepted" : verdict_folders[seen];
}

static bool is_taken(const package *p, const char *name)
{
    const char *in_folder = format_string("%s/", name);
    for (size_t i = 0; i < p->files.count; i++)
        if (strcasecmp(p->files.items[i].name, name) == 0 ||
            strncasecmp(p->files.items[i].name, in_folder, strlen(in_folder)) == 0)
            return true;
    return holds_given_program(p->suite, path_join(p->suite->folder, name));
}

/* Of the few characters that the format allows, and like no other name in the package. */
static const char *free_name(const package *p, const char *folder, const char *path,
                             const char *extension)
{
    enum { LONGEST = 100 };
    char *stem = make_permanent(strndup(path_with_extension(path_basename(path), ""), LONGEST));
    for (char *c = stem; *c; c++)
        *c = isalnum((unsigned char)*c) || (*c == '-' && c > stem) ? *c : '_';
    const char *name = format_string("submissions/%s/%s%s", folder, *stem ? stem : "_", extension);
    for (size_t number = 2; is_taken(p, name); number++)
        name = format_string("submissions/%s/%s_%zu%s", folder, stem, number, extension);
    return name;
}

/* Java names its files itself, so the program's name goes to a folder. */
static bool add_java(package *p, const copy *c, const char *folder, error *err)
{
    const char *own_folder = free_name(p, folder, c->judged->path, "");
    package_add(p, format_string("%s/%s.java", own_folder, java_source_names(c->text).file),
                c->text);
    const string_list parts = java_source_parts(c->judged->path);
    for (size_t i = 0; i < parts.count; i++) {
        const char *text = source_read(parts.items[i], &(bool){0}, err);
        if (!text)
            return false;
        package_add(p,
                    format_string("%s/%s%s", own_folder, java_source_names(text).package,
                                  path_basename(parts.items[i])),
                    text);
    }
    return true;
}

static bool add_submission(package *p, size_t index, error *err)
{
    suite_result *suite = p->suite;
    const char *path = suite->judged.programs.items[index].path;
    copy c = {&suite->judged.programs.items[index]};
    string_list *notes = &suite->judged.notes;
    bool is_wide = false;
    if ((c.language = language_judged(c.judged)) && !(c.text = source_read(path, &is_wide, err)))
        return false;
    if (!c.language || is_wide) {
        APPEND(
            *notes,
            format_string(
                "%s is not in the package, which takes only sources that a judge can read.", path));
        return true;
    }
    const bool is_java = path_has_extension(path, ".java");
    if (c.language->helps) {
        string_builder text;
        const bool ok = write_with_headers(&c, path, begin_string(&text), err);
        c.text = end_string(&text);
        if (!ok)
            return false;
    } else if (is_java &&
               strcmp(java_source_names(c.text).file, java_source_names(c.text).main_class) != 0) {
        c.doubt = "a judge will not find its main class";
    }
    const char *folder = folder_for(suite, index, &c),
               *submissions = path_join(suite->folder, "submissions");
    if (path_is_within(path, submissions)) {
        if (!path_is_within(path, path_join(submissions, folder)))
            APPEND(*notes, format_string("%s stays where it is, but belongs in submissions/%s.",
                                         path, folder));
        return true;
    }
    if (c.doubt)
        APPEND(*notes, format_string("%s is in submissions/%s: %s.", path, folder, c.doubt));
    if (is_java)
        return add_java(p, &c, folder, err);
    package_add(p, free_name(p, folder, path, split_string(c.language->extensions, " ").items[0]),
                c.text);
    return true;
}

bool add_submissions(package *p, size_t *memory_bytes, error *err)
{
    judge_result *judged = &p->suite->judged;
    bool has_runtime = false;
    for (size_t i = 0; i < judged->programs.count; i++) {
        const language *written_in = language_judged(&judged->programs.items[i]);
        has_runtime |= written_in && written_in->has_runtime;
    }
    if (has_runtime) {
        *memory_bytes += (size_t)RUNTIME_MEGABYTES << 20;
        APPEND(judged->notes,
               format_string("The package's memory limit is raised by %d MB, since a "
                             "judge counts what a language's runtime takes.",
                             RUNTIME_MEGABYTES));
    }
    for (size_t i = 0; i < judged->programs.count; i++)
        if (!add_submission(p, i, err))
            return false;
    return true;
}
