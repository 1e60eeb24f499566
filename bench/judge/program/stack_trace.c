#include "bench/judge/program/stack_trace.h"

#include "bench/toolchain/crash_site.h"

#include <stdlib.h>
#include <string.h>

static const crash_pattern runtime_patterns[] = {
    {"Exception in thread \"main\" (.*)", "%s"},
    /* Free Pascal's codes, from its user's guide. */
    {"Runtime error 2 ", "a file was not found"},
    {"Runtime error 10[2-5] ", "it used a file that is not open"},
    {"Runtime error 106 ", "it read something that is no number"},
    {"Runtime error 200 ", "it divided by zero"},
    {"Runtime error 201 ", "an index or a value is out of range"},
    {"Runtime error 203 ", "the heap is full"},
    {"Runtime error (204|216) ", "it used memory that is not its own"},
    {"Runtime error (205|206|207|215) ", "a number is too large or invalid"},
    {"^([A-Za-z.]*(Error|Exception)(: .*)?)$", "%s"}, /* Python's, JavaScript's and Pascal's */
};

static const char *reason_in(const char *messages)
{
    const char *reason = find_crash_reason(messages);
    return reason ? reason
                  : match_crash_patterns(runtime_patterns, COUNT_OF(runtime_patterns), messages);
}

/* The lines of the messages that name a line of the file, innermost first. The name becomes "@". */
static string_list own_frames(const char *messages, const char *file_name)
{
    const string_list lines =
        split_string(*file_name ? replace_all(messages, file_name, "@") : "", "\n");
    const bool is_reversed =
        matches_regex("\", line [0-9]+, in ", messages); /* Python's traceback */
    string_list frames = {0};
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[is_reversed ? lines.count - 1 - i : i];
        if (matches_regex("(^|[/(\" ])@(:|\", line )[1-9]|line [0-9]+ of (.*/)?@", line))
            APPEND(frames, line);
    }
    return frames;
}

static long line_of_frame(const char *frame)
{
    const char *number = capture_regex("@:([0-9]+)", frame);
    return strtol(number ? number : capture_regex("line ([0-9]+)", frame), NULL, 10);
}

static const char *function_of_frame(const char *frame)
{
    /* The first leaves out the hash that ends a name in Rust. */
    static const char *const patterns[] = {" in ([^ (]+)::h[0-9a-f]{16} ", " in ([^ (]+)",
                                           "^[ \t]*at ([^ (]+) ?\\(", "([^ ]+), +line [0-9]+ of"};
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(patterns) && !name; i++)
        name = capture_regex(patterns[i], frame);
    return name;
}

const char *crash_site(const char *messages, const char *file_name, const char *source)
{
    enum { DEEP = 2 }; /* frames, past any helper of a function that calls itself */
    const string_list frames = own_frames(messages, file_name);
    const bool overflows = matches_regex(OVERFLOW_SIGNS, messages);
    if (frames.count == 0)
        return reason_in(messages);
    const char *frame = frames.items[overflows && frames.count > DEEP ? DEEP : 0],
               *name = function_of_frame(frame);
    return describe_line("line ", line_of_frame(frame), source,
                         overflows && name ? format_string("the stack overflowed in %s",
                                                           format_excerpt(name, strlen(name)))
                                           : reason_in(messages));
}

const char *stop_site(const char *messages, const char *file_name, const char *source)
{
    const string_list frames = own_frames(messages, file_name);
    return frames.count > 0
               ? describe_line("it was at line ", line_of_frame(frames.items[0]), source, NULL)
               : NULL;
}
