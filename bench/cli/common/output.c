#include "bench/cli/common/output.h"

#include "bench/cli/common/console.h"
#include "support/files.h"
#include "support/interrupt.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A format with an `option` is written to the file that the option names. An existing report in
 * that format starts with `prefix`, and has `signature` in its first kilobyte. */
static const struct {
    const char *name;
    void (*write)(FILE *out, const report *content);
    const option *option;
    const char *prefix, *signature;
} formats[FORMAT_COUNT] = {
    [FORMAT_TABLE] = {"table"},
    [FORMAT_JSON] = {"json", write_json},
    [FORMAT_CSV] = {"csv", write_csv},
    [FORMAT_MARKDOWN] = {"markdown", write_markdown},
    [FORMAT_HTML] = {"HTML", write_html, &OPTION_HTML, "<!DOCTYPE html>", "<title>Strange Lift: "},
    [FORMAT_JUNIT] = {"JUnit", write_junit, &OPTION_JUNIT, "<?xml ", "<testsuites name=\"bench"},
    [FORMAT_SVG] = {"SVG", write_svg, &OPTION_SVG, "<svg ", "<title>Strange Lift: "},
};

static void parse_report_option(option_parser *parser, report_format format, output_config *output)
{
    const option *key = formats[format].option;
    const char *path = get_last_value(parser, key, NULL);
    if (!path)
        return;
    for (report_format other = FORMAT_HTML; other < format; other++)
        if (*path && strcmp(get_last_value(parser, formats[other].option, ""), path) == 0)
            reject(parser, "--%s and --%s need different files", formats[other].option->name,
                   key->name);
    if (strcmp(path, "-") == 0) {
        if (has_option(parser, &OPTION_FORMAT))
            reject(parser, "--%s - and --format both write to standard output", key->name);
        output->stdout_format = format;
        return;
    }
    if (!*path || *path == '-')
        reject(parser, "--%s needs a file name, or - for standard output", key->name);
    APPEND(output->files, (report_file){.path = path, .format = format, .option = key});
}

output_config parse_output_config(option_parser *parser)
{
    string_list names = {0};
    for (report_format format = 0; format < FORMAT_HTML; format++)
        APPEND(names, formats[format].name);
    output_config output = {.stdout_format = (report_format)parse_choice_option(
                                parser, &OPTION_FORMAT, names, FORMAT_TABLE),
                            .shows_details = has_option(parser, &OPTION_DETAILS)};
    for (report_format format = FORMAT_HTML; format < FORMAT_COUNT; format++)
        parse_report_option(parser, format, &output);
    return output;
}

/* Reopening /dev/stdout would truncate a log that the shell has opened for appending. */
static FILE *find_standard_stream(const char *path)
{
    return path_is_stream(path, stdout) ? stdout : path_is_stream(path, stderr) ? stderr : NULL;
}

static bool is_pipe_or_device(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode));
}

static bool contains_report(const report_file *file)
{
    char start[1024];
    return !is_pipe_or_device(file->path) && file_read_start(file->path, start, sizeof start) &&
           strstr(start, formats[file->format].prefix) == start &&
           strstr(start, formats[file->format].signature);
}

/* In `--html a.c b.c` the report's name is missing, and a.c is a user's source file. */
[[nodiscard]] static bool check_replaceable(const report_file *file, error *err)
{
    struct stat status;
    if (stat(file->path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    return contains_report(file) ||
           FAIL(err,
                "--%s would replace %s, which is not one of bench's %s reports; choose another "
                "file name",
                file->option->name, file->path, formats[file->format].name);
}

const char *resolve_report_path(const char *path)
{
    const char *target = path_resolve(path),
               *directory = *path_basename(path) ? path_resolve(path_dirname(path)) : NULL;
    return target ? target : directory ? path_join(directory, path_basename(path)) : path;
}

bool check_report_file(const report_file *file, error *err)
{
    return find_standard_stream(file->path) || is_pipe_or_device(file->path) ||
           (check_replaceable(file, err) &&
            file_can_be_written(resolve_report_path(file->path), err));
}

bool write_report_file(const report_file *file, const report *content, error *err)
{
    atomic_file target = {.stream = find_standard_stream(file->path), .path = file->path};
    if (target.stream) {
        formats[file->format].write(target.stream, content);
        return (fflush(target.stream) == 0 && !ferror(target.stream)) ||
               FAIL_ERRNO(err, "write", file->path);
    }
    if (is_pipe_or_device(file->path)) {
        if (!(target.stream = fopen(file->path, "we")))
            return FAIL_ERRNO(err, "write", file->path);
        formats[file->format].write(target.stream, content);
        return atomic_file_commit(&target, err);
    }
    const sigset_t mask = block_interrupts(); /* or a signal would leave the temporary file */
    bool ok = check_replaceable(file, err) &&
              atomic_file_open(&target, resolve_report_path(file->path), err);
    if (ok) {
        formats[file->format].write(target.stream, content);
        ok = atomic_file_commit(&target, err);
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    return ok;
}

bool invalidate_reports(const output_config *output, const char *command, error *err)
{
    static const char note[] = "The run did not finish. Its messages say why.";
    report content = {
        .title = "bench", .verdict = "UNFINISHED: the run gave no result", .command = command};
    content.summary = content.verdict;
    add_failed_check(&content, "whole run", "unfinished", note, true);
    bool ok = true;
    FOR_EACH (file, output->files) {
        error cause;
        if (find_standard_stream(file->path) || !contains_report(file) ||
            write_report_file(file, &content, &cause))
            continue;
        const bool is_truncated = truncate(file->path, 0) == 0; /* needs no free disk space */
        ok = ok && FAIL(err, "%s%s", cause.message,
                        is_truncated ? "" : "; the file still contains an earlier result");
    }
    return ok;
}

static void print_report(const output_config *output, const report *content)
{
    const report_format format = output->stdout_format;
    clear_progress();
    terminal screen = detect_terminal(stdout);
    screen.details = output->shows_details;
    if (format == FORMAT_TABLE)
        write_table(stdout, content, screen);
    else
        formats[format].write(stdout, content);
    if (content->outcome != OUTCOME_PASS && format != FORMAT_TABLE && format != FORMAT_MARKDOWN)
        print_diagnostic("%s", content->verdict);
    fflush(stdout); /* main reports a failure */
}

exit_code write_reports(const output_config *output, report content, error *err)
{
    static const exit_code exit_codes[] = {
        [OUTCOME_PASS] = EXIT_OK, [OUTCOME_FAIL] = EXIT_FINDING, [OUTCOME_UNDECIDED] = EXIT_ERROR};
    print_report(output, &content);
    FOR_EACH (file, output->files)
        if (!write_report_file(file, &content, err))
            return EXIT_ERROR;
    return exit_codes[content.outcome];
}
