#include "bench/judge/verdict/answers.h"

#include "support/files.h"
#include "support/interrupt.h"
#include "support/printable.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { SHOWN_BYTES = 40 };

bool prove_answers(case_span cases, pages *scratch, int32_t *answers, error *err)
{
    for (size_t i = 0; i < cases.count; i++) {
        if (is_interrupted())
            return FAIL(err, "interrupted");
        lift_certificate proof;
        if (!oracle_prove(&cases.items[i], scratch, &proof, err))
            return false;
        answers[i] = proof.answer;
    }
    return true;
}

static bool is_blank(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

void next_token(const char *text, size_t length, mismatch *token)
{
    for (token->offset += token->length; token->offset < length && is_blank(text[token->offset]);)
        token->offset++;
    for (token->length = 0;
         token->offset + token->length < length && !is_blank(text[token->offset + token->length]);)
        token->length++;
}

static bool spells(const char *token, size_t length, int32_t answer)
{
    if (answer < 0)
        return length == 2 && token[0] == '-' && token[1] == '1';
    do {
        if (length == 0 || token[--length] != '0' + answer % 10)
            return false;
    } while (answer /= 10);
    return length == 0;
}

/* Of the blanks before answer `index`, those that a judge refuses. */
static mismatch misplaced_blanks(const char *text, size_t start, size_t end, size_t index)
{
    const char *line_end = index > 0 ? memchr(text + start, '\n', end - start) : NULL;
    start = line_end ? (size_t)(line_end - text) + 1 : start;
    const bool is_right = start == end && (index == 0 || line_end);
    return (mismatch){is_right ? MISMATCH_NONE : MISMATCH_LAYOUT, index, start, end - start};
}

mismatch compare_answers(const char *text, size_t length, const int32_t *expected, size_t count)
{
    mismatch found = {0}, layout = {0};
    for (size_t i = 0; i < count && found.kind == MISMATCH_NONE; i++) {
        const size_t last_end = found.offset + found.length;
        next_token(text, length, &found);
        if (layout.kind == MISMATCH_NONE)
            layout = misplaced_blanks(text, last_end, found.offset, i);
        found.index = i;
        found.expected = expected[i];
        if (!spells(text + found.offset, found.length, expected[i]))
            found.kind = found.length ? MISMATCH_WRONG : MISMATCH_MISSING;
    }
    if (found.kind == MISMATCH_NONE) {
        next_token(text, length, &found);
        found.kind = found.length ? MISMATCH_EXTRA : MISMATCH_NONE;
    }
    return found.kind == MISMATCH_NONE && layout.kind != MISMATCH_NONE ? layout : found;
}

static const char *layout_cause(mismatch found, const char *text, const char *verb)
{
    const bool starts_line = found.offset == 0 || text[found.offset - 1] == '\n';
    const char *where = !starts_line ? "on the line of the one before"
                        : memchr(text + found.offset, '\n', found.length) ? "after an empty line"
                                                                          : "after blanks";
    return format_string(
        "%s the answer to case %zu %s, on line %zu; a judge wants one answer at the "
        "start of each line",
        verb, found.index + 1, where, found.index + starts_line);
}

const char *mismatch_cause(mismatch found, const char *text, const char *verb)
{
    if (found.kind == MISMATCH_LAYOUT)
        return layout_cause(found, text, verb);
    const char *token = escape_lines(text + found.offset, MIN(found.length, SHOWN_BYTES));
    if (found.kind == MISMATCH_EXTRA)
        return format_string("%s '%s' after the last answer", verb, token);
    return format_string("%s %s for case %zu, but the right answer is %d", verb,
                         found.length ? format_string("'%s'", token) : "nothing", found.index + 1,
                         found.expected);
}

size_t count_tokens(const char *text, size_t length)
{
    size_t count = 0;
    for (mismatch token = {0}; next_token(text, length, &token), token.length > 0;)
        count++;
    return count;
}

/* "; 3 of its 20 answers are wrong or missing", or "" if it is only the one. */
static const char *count_wrong(const char *text, size_t length, const int32_t *expected,
                               size_t count)
{
    size_t wrong = 0;
    mismatch token = {0};
    for (size_t i = 0; i < count; i++) {
        next_token(text, length, &token);
        wrong += !spells(text + token.offset, token.length, expected[i]);
    }
    return wrong > 1 ? format_string("; %zu of its %zu answers are wrong or missing", wrong, count)
                     : "";
}

static bool check_answer_file(const char *path, const int32_t *expected, size_t count,
                              string_list *faults, error *err)
{
    size_t length;
    char *text = file_read(path, &length, err);
    if (!text)
        return false;
    length -= length > 0 && text[length - 1] == '\x1a';
    const mismatch found = compare_answers(text, length, expected, count);
    size_t line = 1, column = 1;
    for (size_t i = 0; i < found.offset; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + 1;
    }
    if (strlen(text) < length)
        APPEND(*faults, format_string("%s:1:1: this is not ASCII or UTF-8 text (UTF-16?); save the "
                                      "file as plain text in UTF-8",
                                      path));
    else if (found.kind != MISMATCH_NONE)
        APPEND(*faults, format_string("%s:%zu:%zu: %s%s", path, line, column,
                                      mismatch_cause(found, text, "has"),
                                      count_wrong(text, length, expected, count)));
    free(text);
    return true;
}

bool check_answer_files(string_list paths, const int32_t *expected, size_t count,
                        string_list *faults, error *err)
{
    bool ok = true;
    for (size_t i = 0; i < paths.count && ok; i++)
        ok = check_answer_file(paths.items[i], expected, count, faults, err);
    return ok;
}
