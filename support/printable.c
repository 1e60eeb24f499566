#include "support/printable.h"

#include "support/text.h"

#include <locale.h>
#include <pthread.h>
#include <string.h>
#include <wchar.h>

static locale_t utf8_locale;

static void load_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

typedef struct character {
    size_t length; /* 0 if it is not UTF-8 */
    int width;     /* negative if it is not printable */
} character;

/* The output is UTF-8 whatever the user's locale is. */
static character decode_character(const char *text, size_t length)
{
    if ((unsigned char)*text < 0x80)
        return (character){1, *text >= ' ' && *text != 0x7f ? 1 : -1};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    locale_t previous = uselocale(utf8_locale);
    wchar_t code;
    const size_t bytes = mbrtowc(&code, text, length, &(mbstate_t){0});
    const character decoded =
        bytes <= length ? (character){bytes, wcwidth(code)} : (character){0, -1};
    uselocale(previous);
    return decoded;
}

size_t get_utf8_length(const char *text, size_t length)
{
    return decode_character(text, length).length;
}

static const char *escape_bytes(const char *text, size_t length, const char *preserved,
                                const char *escaped)
{
    string_builder builder;
    FILE *out = begin_string(&builder);
    for (const char *end = text + length; text < end;) {
        const character next = decode_character(text, (size_t)(end - text));
        if (*text && (next.width >= 0 || strchr(preserved, *text)) && !strchr(escaped, *text)) {
            text += fwrite(text, next.length, 1, out) ? next.length : 1;
        } else if (*preserved && *text == '\r' && text + 1 < end && text[1] == '\n') {
            text++;
        } else {
            fprintf(out, "\\x%02x", (unsigned char)*text++);
        }
    }
    return end_string(&builder);
}

const char *escape_text(const char *text)
{
    const char *end = text;
    while (*end >= ' ' && *end <= '~')
        end++;
    return *end ? escape_bytes(text, strlen(text), "", "") : text;
}

const char *escape_lines(const char *text, size_t length)
{
    return escape_bytes(text, length, "\n\t", "");
}

size_t get_display_width(const char *text)
{
    size_t width = 0;
    for (const char *end = text + strlen(text); text < end;) {
        const character next = decode_character(text, (size_t)(end - text));
        width += next.width > 0 ? (size_t)next.width : 0;
        text += next.length ? next.length : 1;
    }
    return width;
}

const char *quote_for_shell(const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    if (*text && !text[strspn(text, plain)])
        return text;
    if (!strchr(text, '\'') && strcmp(escape_text(text), text) == 0)
        return format_string("'%s'", text);
    return format_string("$'%s'", escape_bytes(text, strlen(text), "", "'\\"));
}

const char *append_argument(const char *line, const char *option, const char *value)
{
    line = option ? format_string("%s --%s", line, option) : line;
    return value ? format_string("%s %s", line, quote_for_shell(value)) : line;
}
