#include "bench/toolchain/run_tool.h"

#include "support/clock.h"
#include "support/files.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TOOL_SECONDS = 120, TOOL_MEGABYTES = 4096, TOOL_OUTPUT = 8192, TOOL_TICK_MS = 50 };

static void add_resident_bytes(pid_t process, void *total)
{
    *(size_t *)total += get_resident_bytes(process);
}

/* Reads until the tool and its children have closed their output. Returns why not, or NULL. */
static const char *collect_output(pid_t tool, const supervisor *by, int source, char *output)
{
    const double deadline = get_monotonic_time() + TOOL_SECONDS;
    char overflow[TOOL_OUTPUT];
    for (size_t length = 0; !should_stop(deadline);) {
        if (!(by ? by->wait(by->context, source, TOOL_TICK_MS)
                 : poll(&(struct pollfd){source, POLLIN}, 1, TOOL_TICK_MS) > 0)) {
            size_t resident_bytes = 0;
            visit_descendants(tool, add_resident_bytes, &resident_bytes);
            if (resident_bytes >> 20 > TOOL_MEGABYTES)
                return "it took too much memory";
            continue;
        }
        const size_t capacity = TOOL_OUTPUT - 1 - length;
        const ssize_t got = read(source, capacity ? output + length : overflow,
                                 capacity ? capacity : sizeof overflow);
        if (got == 0)
            return NULL;
        length += capacity && got > 0 ? (size_t)got : 0;
    }
    return "it took too long";
}

/* A compiler quotes its input: the sources that argv names, and after a bar, their headers. */
static bool may_be_quoted(const char *phrase, string_list argv, const char *output)
{
    bool is_quoted = matches_regex(format_string("^ *[0-9]+ \\| .*%s", phrase), output);
    for (size_t i = 0; i < argv.count && !is_quoted; i++) {
        const char *word = argv.items[i];
        char *text = access(word, X_OK) != 0 ? file_read(word, &(size_t){0}, &(error){0}) : NULL;
        is_quoted = strstr(word, phrase) || (text && strstr(text, phrase));
        free(text);
    }
    return is_quoted;
}

/* What a tool says when it, and not its input, has failed. */
static const char *find_machine_error(string_list argv, const char *output, int status)
{
    static const char *const phrases[] = {"No space left on device",
                                          "Disk quota exceeded",
                                          "File too large",
                                          "File size limit exceeded",
                                          "Cannot allocate memory",
                                          "memory exhausted",
                                          "out of memory",
                                          "failed to map segment",
                                          "Killed signal",
                                          "CPU time limit exceeded",
                                          "Resource temporarily unavailable",
                                          "Too many open files",
                                          "Input/output error",
                                          "OutOfMemoryError",
                                          "insufficient memory"};
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (strstr(output, phrases[i]) && !may_be_quoted(phrases[i], argv, output))
            return format_string("failed (%s)", phrases[i]);
    return WIFSIGNALED(status) ? describe_wait_status(status) : NULL;
}

/* With an `output_file` of -1, standard output goes to the result. */
static bool execute_tool(string_list argv, const tool_options *options, int output_file,
                         tool_result *result, error *err)
{
    const supervisor *by = options->supervisor;
    const char *directory = directory_create_temporary(err);
    int ends[2];
    if (!directory || (pipe2(ends, O_CLOEXEC) != 0 && !FAIL_ERRNO(err, "make", "a pipe")))
        return false;
    const int null_file = open("/dev/null", O_RDONLY | O_CLOEXEC);
    command to_run = {argv,
                      .descriptors = {null_file, output_file < 0 ? ends[1] : output_file, ends[1]},
                      .descriptor_count = 3};
    to_run.directory = options->directory;
    append_strings(&to_run.environment, options->environment);
    APPEND(to_run.environment,
           format_string("TMPDIR=%s", directory)); /* a killed tool leaves files */
    APPEND(to_run.environment, "LANGUAGE=en");     /* for find_machine_error */
    const pid_t tool =
        by ? by->start(by->context, to_run, directory, err) : process_start(&to_run, err);
    close(null_file);
    close(ends[1]);
    char output[TOOL_OUTPUT] = {0};
    const char *stopped = tool > 0 ? collect_output(tool, by, ends[0], output) : NULL;
    close(ends[0]);
    if (tool < 0)
        return false;
    if (by)
        by->finish(by->context);
    if (!stopped)
        waitid(P_PID, (id_t)tool, &(siginfo_t){0}, WEXITED | WNOWAIT);
    const int status = process_kill(tool);
    result->succeeded = status == 0;
    result->output = stopped ? format_string("%s was stopped: %s\n", argv.items[0], stopped)
                             : format_string("%s", output);
    directory_remove(directory);
    if (is_interrupted())
        return FAIL(err, "interrupted");
    const char *cause = stopped || status == 0 ? NULL : find_machine_error(argv, output, status);
    return !cause || FAIL(err, "%s %s, in the TMPDIR %s%s", argv.items[0], cause,
                          path_dirname(directory), describe_ulimits());
}

bool run_tool(string_list argv, tool_result *result, error *err)
{
    return execute_tool(argv, &(tool_options){}, -1, result, err);
}

bool run_tool_with(string_list argv, const tool_options *options, tool_result *result, error *err)
{
    return execute_tool(argv, options, -1, result, err);
}

bool read_tool_lines(string_list argv, const tool_options *options, string_list *lines, error *err)
{
    const int file = memfd_create("output", MFD_CLOEXEC);
    if (file < 0)
        return FAIL_ERRNO(err, "create", "a file in memory");
    tool_result result;
    const bool ok = execute_tool(argv, options, file, &result, err) &&
                    (result.succeeded || FAIL(err, "%s: %.*s", path_basename(argv.items[0]),
                                              (int)strcspn(result.output, "\n"), result.output));
    char *text = ok ? file_read(format_string("/proc/self/fd/%d", file), &(size_t){}, err) : NULL;
    close(file);
    *lines = split_string(text ? make_permanent(text) : "", "\n");
    return text;
}
