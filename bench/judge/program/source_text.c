#include "bench/judge/program/source_text.h"

#include "support/files.h"

#include <iconv.h>
#include <string.h>

/* NULL if the text is not in that encoding. */
static const char *as_utf8(char *text, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return NULL;
    size_t left = strlen(text), room = 2 * left;
    char *converted = allocate_permanent(room + 1, 1), *end = converted;
    iconv(converter, &text, &left, &end, &room);
    iconv_close(converter);
    return left == 0 ? converted : NULL;
}

const char *source_read(const char *path, bool *is_wide, error *err)
{
    static const char *const encodings[] = {"UTF-8", "GB18030", "ISO-8859-1"};
    size_t length;
    char *source = file_read(path, &length, err);
    if (!source)
        return NULL;
    make_permanent(source);
    *is_wide = length >= 4 && strlen(source) < 4;
    if (matches_regex("^#.*coding[:=] *[^ Uu]", source)) /* Python decodes it as that says */
        return source;
    const char *converted = NULL;
    for (size_t i = 0; i < COUNT_OF(encodings) && !converted; i++)
        converted = as_utf8(source, encodings[i]);
    return converted ? converted : source;
}
