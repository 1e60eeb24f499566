#include "bench/judge/cli/feedback.h"

#include "bench/judge/report/reports.h"
#include "bench/judge/report/short_names.h"
#include "support/files.h"
#include "support/printable.h"

#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 160 }; /* bytes, which leaves room for a partial file's name */

/* A name that any system takes, and does not hide. */
static const char *file_name(const char *student)
{
    string_builder builder;
    FILE *out = begin_string(&builder);
    const char *name = escape_text(student);
    name += strspn(name, "./");
    for (size_t at = 0, length; name[at] && at < LONGEST_NAME; at += length) {
        length = get_utf8_length(name + at, strlen(name + at));
        if (strchr("/\\:*?\"<>|", name[at]))
            fputc('-', out);
        else
            fwrite(name + at, 1, length, out);
    }
    fputs(*name ? "" : "program", out);
    return end_string(&builder);
}

/* Capitals do not tell files apart on every system that a page is copied to. */
static bool is_taken(string_list files, const char *page)
{
    for (size_t i = 0; i < files.count; i++)
        if (strcasecmp(files.items[i], page) == 0)
            return true;
    return false;
}

static void drop_directory(judge_result *result, const char *directory)
{
    size_t kept = 0;
    for (size_t i = 0; i < result->programs.count; i++)
        if (strcmp(resolve_report_path(result->programs.items[i].path), directory) != 0)
            result->programs.items[kept++] = result->programs.items[i];
    result->programs.count = kept > 0 ? kept : result->programs.count;
}

static report_file describe_page(const char *path)
{
    return (report_file){.path = path, .format = FORMAT_HTML, .option = &OPTION_FEEDBACK};
}

bool prepare_feedback(const char *directory, const output_config *output, judge_result *result,
                      string_list *files, error *err)
{
    string_list paths = {0}, taken = {0};
    if (!directory_create(directory, err))
        return false;
    drop_directory(result, resolve_report_path(directory));
    for (size_t i = 0; i < result->programs.count; i++)
        APPEND(paths, result->programs.items[i].path);
    FOR_EACH (file, output->files)
        APPEND(taken, resolve_report_path(file->path));
    const string_list students = short_names(paths);
    for (size_t i = 0; i < students.count; i++) {
        const char *name = file_name(students.items[i]),
                   *page = path_join(directory, format_string("%s.html", name));
        for (int copy = 2; is_taken(taken, resolve_report_path(page)); copy++)
            page = path_join(directory, format_string("%s-%d.html", name, copy));
        APPEND(taken, resolve_report_path(page));
        APPEND(*files, page);
        const report_file file = describe_page(page);
        if (!check_report_file(&file, err))
            return false;
    }
    return true;
}

bool write_feedback(string_list files, const judge_result *result, error *err)
{
    for (size_t i = 0; i < files.count; i++) {
        const report r = report_feedback(result, i);
        const report_file file = describe_page(files.items[i]);
        if (!write_report_file(&file, &r, err))
            return false;
    }
    return true;
}
