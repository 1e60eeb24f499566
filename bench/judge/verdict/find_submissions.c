#include "bench/judge/verdict/find_submissions.h"

#include "bench/judge/program/java_source.h"
#include "bench/judge/program/program.h"
#include "support/files.h"

#include <string.h>
#include <unistd.h>

/* Test data, headers, and what compilers and editors leave. */
static const char by_products[] =
    ".in .out .ans .h .hh .hpp .hxx .inc .o .obj .a .so .dll .exe .class .pyc .d .gch .pch .pdb "
    ".ilk .idb .tlog .lastbuildstate .recipe .log .bak .tmp .sln .vcxproj .filters .user .cbp .dev "
    ".depend .layout .win .iml .cmake .make .ninja .json .xml .yml .yaml .toml .ini .db .plist";

/* No solutions beside a program, but all that a student handed in if there is none. */
static const char documents[] =
    ".txt .md .rst .tex .pdf .html .csv .xls .xlsx .png .jpg .jpeg .gif .svg";

static bool is_submission(const char *path)
{
    if (matches_regex("/(stdafx|pch)\\.cpp$", path)) /* Visual Studio's own */
        return false;
    return looks_like_program(path) ||
           (*path_get_extension(path) && !path_has_extension(path, by_products) &&
            !path_has_extension(path, documents));
}

/* The length of the path of the file's folder directly inside `top`, or 0 if it has none. */
static size_t subfolder_length(const char *top, const char *path)
{
    const char *slash = strchr(path + strlen(top) + 1, '/');
    return slash ? (size_t)(slash - path) : 0;
}

static void add_folder(const char *top, string_list files, judge_result *result,
                       string_list *skipped)
{
    const size_t before = result->programs.count;
    for (size_t first = 0, end = 0; first < files.count; first = end) {
        const size_t length = subfolder_length(top, files.items[first]);
        bool has_submission = false, has_document = false;
        do {
            const char *path = files.items[end++];
            has_document |= !path_has_extension(path, by_products);
            const bool may_be_student =
                length == 0 && (path_is_directory(path) || access(path, R_OK) != 0);
            if (is_submission(path) || may_be_student) {
                APPEND(result->programs, (program_result){.path = path});
                has_submission = true;
            } else {
                APPEND(*skipped, path);
            }
        } while (length > 0 && end < files.count &&
                 strncmp(files.items[end], files.items[first], length + 1) == 0);
        if (length > 0 && has_document && !has_submission)
            APPEND(result->programs, (program_result){.path = format_string("%.*s", (int)length,
                                                                            files.items[first])});
    }
    if (result->programs.count == before)
        APPEND(result->programs, (program_result){.path = top});
}

/* A file that another program needs is judged with that one. */
static void drop_parts(judge_result *result)
{
    string_list parts = {0};
    for (size_t i = 0; i < result->programs.count; i++)
        append_strings(&parts, java_source_parts(result->programs.items[i].path));
    size_t kept = 0;
    for (size_t i = 0; i < result->programs.count; i++)
        if (!contains_string(parts, java_source_place(result->programs.items[i].path)))
            result->programs.items[kept++] = result->programs.items[i];
    result->programs.count = kept;
}

bool find_submissions(string_list paths, bool every_file, judge_result *result, error *err)
{
    string_list skipped = {0};
    for (size_t i = 0; i < paths.count; i++) {
        string_list files = {0};
        if (!files_collect_all(paths.items[i], &files, err))
            return false;
        if (files.count == 0 || (path_is_directory(paths.items[i]) && !every_file))
            add_folder(paths.items[i], files, result, &skipped);
        else
            for (size_t j = 0; j < files.count; j++)
                APPEND(result->programs, (program_result){.path = files.items[j]});
    }
    if (!every_file)
        drop_parts(result);
    if (skipped.count > 0)
        APPEND(result->notes,
               format_string("Skipped %s in no known language, such as %s.",
                             format_quantity(skipped.count, "file"), skipped.items[0]));
    return true;
}
