#include "bench/toolchain/crash_site.h"

#include "support/files.h"
#include "support/printable.h"

#include <stdlib.h>
#include <string.h>

enum { SHOWN_BYTES = 120 };

static const crash_pattern native_patterns[] = {
    {OVERFLOW_SIGNS, "the stack overflowed"},
    {"runtime error: (.*)", "%s"},
    {"panicked at .*\n(.*)", "%s"}, /* before the sanitizer's report of the abort */
    {"throwing an instance of '([^']*)'", "%s"},
    {": Assertion '__n < this->size\\(\\)' failed", "an index is out of range"},
    {": Assertion '!(this->)?empty\\(\\)' failed", "it used an item of an empty container"},
    {": Assertion ['`](.*)' failed", "'%s' does not hold"},
    {"ThreadSanitizer: ([a-z -]*[a-z])", "%s"},
    {"AddressSanitizer: ([a-z-]*-buffer-[a-z]*)", "an index is out of range (%s)"},
    {"ERROR: AddressSanitizer: SEGV", "it used memory that is not its own"},
    {"ERROR: AddressSanitizer: ([^ ]*)", "%s"},
};

const char *format_excerpt(const char *start, size_t length)
{
    while (length > 0 && strchr(" \t\r", start[length - 1]))
        length--;
    return escape_lines(start, length < SHOWN_BYTES ? length : SHOWN_BYTES);
}

const char *match_crash_patterns(const crash_pattern *patterns, size_t count, const char *messages)
{
    for (size_t i = 0; i < count; i++) {
        const char *group = capture_regex(patterns[i].regex, messages);
        if (group)
            return replace_all(patterns[i].reason, "%s", format_excerpt(group, strlen(group)));
    }
    return NULL;
}

const char *find_crash_reason(const char *messages)
{
    return match_crash_patterns(native_patterns, COUNT_OF(native_patterns), messages);
}

const char *describe_line(const char *before, long line, const char *source, const char *reason)
{
    for (long i = 1; i < line && *source; i++) {
        source = strchrnul(source, '\n');
        source += *source != '\0';
    }
    source += strspn(source, " \t");
    return format_string("%s%ld, `%s`%s%s", before, line,
                         format_excerpt(source, strcspn(source, "\n")), reason ? ": " : "",
                         reason ? reason : "");
}

bool is_own_source(const char *path)
{
    return path_exists(path) && !path_is_directory(path) &&
           !matches_regex(
               "^/usr/(local/)?(include|lib)|/lib/(gcc|clang|rustlib)/|/include/c\\+\\+/|/sysroot/",
               path);
}

const char *source_name(const char *path)
{
    const char *real = path_resolve(path), *here = path_resolve(".");
    return real && here && path_is_within(real, here) && here[1] ? real + strlen(here) + 1 : path;
}

/* A path may hold blanks, so each start on its line is tried. */
const char *crash_site_anywhere(const char *messages)
{
    for (const char *colon = messages; (colon = strchr(colon, ':')); colon++) {
        const char *start = colon;
        while (start > messages && start[-1] != '\n' && colon[1] >= '1' && colon[1] <= '9')
            start--;
        for (; start < colon; start += strcspn(start, " ") + 1) {
            const char *path = format_string("%.*s", (int)(colon - start), start);
            char *source = is_own_source(path) ? file_read(path, &(size_t){0}, &(error){0}) : NULL;
            if (source)
                return describe_line(format_string("%s:", source_name(path)),
                                     strtol(colon + 1, NULL, 10), make_permanent(source),
                                     find_crash_reason(messages));
        }
    }
    return NULL;
}
