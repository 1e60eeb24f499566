#include "support/text.h"

#include <inttypes.h>
#include <regex.h>
#include <stdarg.h>
#include <string.h>

const char *format_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return make_permanent(length < 0 ? NULL : text);
}

static ssize_t append_bytes(void *context, const char *bytes, size_t count)
{
    string_builder *builder = context;
    builder->text = reallocate(builder->text, builder->length + count + 1, 1);
    memcpy(builder->text + builder->length, bytes, count);
    builder->text[builder->length += count] = '\0';
    return (ssize_t)count;
}

/* With open_memstream, each short permanent string leaves a hole of 8 KB in the heap. */
FILE *begin_string(string_builder *builder)
{
    *builder = (string_builder){0};
    builder->stream =
        check_allocation(fopencookie(builder, "w", (cookie_io_functions_t){.write = append_bytes}));
    return builder->stream;
}

const char *end_string(string_builder *builder)
{
    fclose(builder->stream);
    return builder->text ? make_permanent(builder->text) : "";
}

string_list split_string(const char *text, const char *separators)
{
    string_list parts = {0};
    char *rest = make_permanent(strdup(text));
    for (const char *part; (part = strsep(&rest, separators));)
        if (*part)
            APPEND(parts, part);
    return parts;
}

const char *join_strings(string_list parts, const char *separator)
{
    string_builder builder;
    FILE *out = begin_string(&builder);
    for (size_t i = 0; i < parts.count; i++)
        fprintf(out, "%s%s", i ? separator : "", parts.items[i]);
    return end_string(&builder);
}

void append_strings(string_list *list, string_list added)
{
    for (size_t i = 0; i < added.count; i++)
        APPEND(*list, added.items[i]);
}

bool contains_string(string_list list, const char *text)
{
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(list.items[i], text) == 0)
            return true;
    return false;
}

bool has_suffix(const char *text, const char *suffix)
{
    const size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

const char *format_count(uint64_t count)
{
    const char *groups = "";
    for (; count >= 1000; count /= 1000)
        groups = format_string(",%03" PRIu64 "%s", count % 1000, groups);
    return format_string("%" PRIu64 "%s", count, groups);
}

const char *format_quantity(uint64_t count, const char *noun)
{
    const char *plural = has_suffix(noun, "ch") || has_suffix(noun, "s") ? "es" : "s";
    return format_string("%s %s%s", format_count(count), noun, count == 1 ? "" : plural);
}

const char *format_bytes(double bytes)
{
    static const char *const units[] = {"B", "KB", "MB", "GB", "TB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    return format_string("%.*f %s", unit > 0 && bytes < 100, bytes, units[unit]);
}

const char *format_seconds(double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds < 0.9995 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    return format_string("%.*f %s", (seconds < 99.95) + (seconds < 9.995), seconds, units[unit]);
}

const char *capture_regex(const char *pattern, const char *text)
{
    regex_t compiled;
    regmatch_t match[2];
    /* The patterns are our own, so regcomp can only run out of memory. */
    const int status = regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE);
    const bool matches =
        regexec(check_allocation(status ? NULL : &compiled), text, 2, match, 0) == 0;
    regfree(&compiled);
    if (!matches || match[1].rm_so < 0)
        return matches ? "" : NULL;
    return format_string("%.*s", match[1].rm_eo - match[1].rm_so, text + match[1].rm_so);
}

bool matches_regex(const char *pattern, const char *text)
{
    return !pattern || capture_regex(pattern, text);
}

const char *replace_all(const char *text, const char *target, const char *replacement)
{
    string_builder result;
    FILE *stream = begin_string(&result);
    for (const char *match; (match = strstr(text, target)); text = match + strlen(target))
        fprintf(stream, "%.*s%s", (int)(match - text), text, replacement);
    fputs(text, stream);
    return end_string(&result);
}
