#include "gen/text/lexer.h"

#include "gen/model/instruction_set.h"
#include "solvers/isa.h"
#include "support/allocate.h"
#include "support/printable.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 16, SHOWN_BYTES = 24 };

extern const scan_kernel ISA_VARIANTS(, scan_kernel);

const scan_kernel *scan_kernel_in_use(void)
{
    static const scan_kernel *const kernels[] = {ISA_VARIANTS(&, scan_kernel)};
    return kernels[kernels_isa()];
}

typedef struct separator {
    const char *bytes, *name;
    bool is_mark; /* as against a blank */
} separator;

static const separator separators[] = {
    {"\t", "a tab", false},
    {",", "a comma", true},
    {";", "a semicolon", true},
    {"\xc2\xa0", "a no-break space", false},
    {"\xe2\x80\xaf", "a narrow no-break space", false},
    {"\xe2\x80\x82", "an en space", false},
    {"\xe2\x80\x83", "an em space", false},
    {"\xe2\x80\x89", "a thin space", false},
    {"\xe2\x80\x8b", "a zero-width space", false},
    {"\xe3\x80\x80", "an ideographic space", false},
    {"\xef\xbc\x8c", "a full-width comma", true},
    {"\xef\xbc\x9b", "a full-width semicolon", true},
    {"\xef\xbb\xbf", "a byte order mark", false},
    {"\x1a", "a Ctrl-Z", false},
    {"\f", "a form feed", false},
};

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool is_white(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static const separator *separator_at(const char *text)
{
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (*text == *separators[i].bytes &&
            strncmp(text, separators[i].bytes, strlen(separators[i].bytes)) == 0)
            return &separators[i];
    return NULL;
}

static text_place here(const lexer *lex)
{
    return (text_place){lex->out.line_number, lex->listener.violation ? lex->column : 0};
}

void lexer_note(const lexer *lex, text_place place, const char *what)
{
    if (lex->listener.note)
        lex->listener.note(lex->listener.context, lex->name, place, what);
}

void lexer_violation(const lexer *lex, text_place place, const char *what)
{
    if (lex->listener.violation)
        lex->listener.violation(lex->listener.context, place, what);
}

static size_t numbers_on_line(const lexer *lex)
{
    return lex->out.count - (lex->out.lines + lex->out.line_count)[-1].end;
}

/* Ends the reading. Gives 0, the bytes taken. */
#define REFUSE(lex, ...)                                                                           \
    (error_format(&(lex)->fault, __VA_ARGS__), (lex)->fault_place = here(lex),                     \
     (lex)->ended = (lex)->faulty = true, 0U)

static bool is_text(const char *text, const char *end)
{
    return ((unsigned char)*text >= ' ' || *text == '\t') &&
           get_utf8_length(text, (size_t)(end - text));
}

static size_t refuse_bytes(lexer *lex)
{
    return REFUSE(lex, "this is not ASCII or UTF-8 text (UTF-16, or a zip?); "
                       "save the file as plain text in UTF-8");
}

static size_t refuse_word(lexer *lex, const char *word, const char *end)
{
    const char *last = word;
    for (; last < end && last - word < SHOWN_BYTES && !is_white(*last) && !separator_at(last);
         last += get_utf8_length(last, (size_t)(end - last)))
        if (!is_text(last, end))
            return refuse_bytes(lex);
    const size_t length = (size_t)(last - word);
    const char *cause = strspn(word, "0123456789") >= length    ? "too large"
                        : *word == '-' && is_digit(word[1])     ? "negative"
                        : strspn(word, "0123456789.") >= length ? "not a whole number"
                                                                : "not a number";
    return REFUSE(lex, "'%.*s' is %s; the input holds whole numbers from 0 to %u", (int)length,
                  word, cause, UINT32_MAX);
}

static void finish_line(lexer *lex)
{
    if (numbers_on_line(lex) > 0)
        lex->out.lines[lex->out.line_count++] = (text_line){lex->out.count, lex->out.line_number};
}

static size_t take_line_end(lexer *lex, const char *text)
{
    if (*text == '\n' && text[-1] == '\r') {
        lex->column--;
        return 1;
    }
    if (*text == '\r')
        lexer_violation(lex, here(lex), "a carriage return; lines end with a line feed alone");
    if (lex->column == 1)
        lexer_violation(lex, here(lex), "an empty line");
    else if (lex->after_blank)
        lexer_violation(lex, here(lex), "a blank at the end of the line");
    if (lex->in_title && !lex->seen_title)
        lexer_note(lex, here(lex), "skipped a title above the first case");
    lex->seen_title |= lex->in_title;
    finish_line(lex);
    lex->out.line_number++;
    lex->out.gaps = (line_gaps){0};
    lex->in_title = lex->line_has_wide_mark = false;
    lex->column = 0;
    return 1;
}

static void add_mark(lexer *lex, const separator *mark)
{
    lex->line_has_wide_mark |= mark->bytes[1] != '\0';
    if (!lex->out.has_marks)
        lex->out.gaps.has_blank_gap = numbers_on_line(lex) > 1;
    lex->out.has_marks = true;
    lex->out.gaps.in_blank_gap = false;
}

static bool grouping_is_ambiguous(line_gaps *gaps, const char *number, size_t digits)
{
    gaps->has_blank_gap |= gaps->in_blank_gap;
    gaps->in_blank_gap = true;
    gaps->may_group_digits |= digits == GROUPED_DIGITS && number[-1] == ',' && is_digit(number[-2]);
    return gaps->may_group_digits && gaps->has_blank_gap;
}

static size_t take_number(lexer *lex, const char *text, const char *end)
{
    const char *first = text + (*text == '+'), *last = first;
    uint64_t value = 0;
    for (; is_digit(*last) && value <= UINT32_MAX; last++)
        value = value * 10 + (uint64_t)(*last - '0');
    if (value > UINT32_MAX || (last < end && !is_white(*last) && !separator_at(last)))
        return refuse_word(lex, text, end);
    if (lex->out.has_marks &&
        grouping_is_ambiguous(&lex->out.gaps, first, (size_t)(last - first))) {
        return REFUSE(lex, "a comma before three digits, as in 1,200, may be one number or "
                           "two among these blanks; write 1200, or 1 200");
    }
    if (first != text || (*first == '0' && last - first > 1))
        lexer_violation(lex, here(lex), "a number with a leading zero or sign");
    if (lex->listener.violation)
        ((uint64_t *)lex->columns.start)[lex->out.count] = lex->column;
    lex->out.numbers[lex->out.count++] = (uint32_t)value;
    lex->out.max_number = MAX(lex->out.max_number, (uint32_t)value);
    lex->column += (size_t)(last - text) - 1;
    return (size_t)(last - text);
}

static size_t take_title(lexer *lex, const char *text, const char *end)
{
    if (!is_text(text, end))
        return refuse_bytes(lex);
    if (!lex->in_title)
        lexer_violation(lex, here(lex), "a title above the first case");
    lex->in_title = true;
    return get_utf8_length(text, (size_t)(end - text));
}

/* Takes one number or character, and returns its length in bytes. */
static size_t take(lexer *lex, const char *text, const char *end)
{
    if (*text == '\n' || *text == '\r')
        return take_line_end(lex, text);
    if (lex->in_title)
        return take_title(lex, text, end);
    if (*text == ' ') {
        if (lex->after_blank || lex->column == 1)
            lexer_violation(lex, here(lex), "an extra blank");
        return 1;
    }
    if (is_digit(text[*text == '+']))
        return take_number(lex, text, end);
    const separator *found = separator_at(text);
    if (found) {
        lexer_violation(lex, here(lex), found->name);
        if (found->is_mark)
            add_mark(lex, found);
        return strlen(found->bytes);
    }
    const bool is_numeric = (*text == '-' || *text == '.') && is_digit(text[1]);
    if (lex->seen_number || lex->out.count > 0 || is_numeric)
        return refuse_word(lex, text, end);
    return take_title(lex, text, end);
}

/* Takes text up to `limit`, looking no further than `end`. */
static void take_all(lexer *lex, const char *limit, const char *end)
{
    for (const char *text = lex->text; text < limit && !lex->faulty;) {
        if (!lex->listener.violation && !lex->in_title && !lex->line_has_wide_mark &&
            (is_white(text[-1]) || text[-1] == ',' || text[-1] == ';'))
            text = scan_kernel_in_use()->scan(text, limit, &lex->out);
        if (text == limit)
            break;
        const bool blank = *text == ' ';
        text += take(lex, text, end);
        lex->after_blank = blank;
        lex->column++;
    }
    lex->seen_number |= lex->out.count > 0;
}

/* Where the text's last number or character starts, if the next read may continue it. */
static const char *unfinished_part(const char *text, const char *end)
{
    const char *start = end;
    while (start > text && end - start < 3 && (start[-1] & 0xc0) == 0x80)
        start--;
    start -= start > text && (start[-1] & 0xc0) == 0xc0;
    while (start > text && (is_digit(start[-1]) || start[-1] == '+' || start[-1] == '-'))
        start--;
    return end - start < READ_BYTES / 2 ? start : end;
}

/* Grows by a quarter at least, so that a large case moves only now and then. */
static bool make_room(pages *block, size_t items, size_t size, error *err)
{
    return items * size <= block->bytes || pages_reserve(block, (items + items / 4) * size, err);
}

static bool make_room_for_a_read(lexer *lex, error *err)
{
    const size_t most = READ_BYTES / 2 + SCAN_BLOCK + 1, numbers = lex->out.count + most;
    if (!make_room(&lex->numbers, numbers, sizeof(uint32_t), err) ||
        !make_room(&lex->lines, lex->out.line_count + most + 1, sizeof(text_line), err) ||
        (lex->listener.violation && !make_room(&lex->columns, numbers, sizeof(uint64_t), err)))
        return false;
    lex->out.numbers = lex->numbers.start;
    lex->out.lines = (text_line *)lex->lines.start + 1;
    return true;
}

bool lexer_advance(lexer *lex, error *err)
{
    if (!make_room_for_a_read(lex, err))
        return false;
    const ssize_t got = read(lex->descriptor, lex->text + lex->held, READ_BYTES - lex->held);
    if (got < 0)
        return FAIL_ERRNO(err, "read", lex->name);
    char *end = lex->text + lex->held + got;
    *end = '\0';
    const char *limit = got ? unfinished_part(lex->text, end) : end;
    take_all(lex, limit, end);
    lex->held = (size_t)(end - limit);
    memmove(lex->text - SCAN_MARGIN, limit - SCAN_MARGIN, SCAN_MARGIN + lex->held);
    if (got == 0 && !lex->faulty) {
        if (lex->column > 1)
            lexer_violation(lex, here(lex), "no line feed at the end of the file");
        finish_line(lex);
        lex->ended = true;
    }
    return true;
}

void lexer_forget(lexer *lex, size_t numbers, size_t lines)
{
    scanned *out = &lex->out;
    if (numbers == 0)
        return;
    out->count -= numbers;
    out->line_count -= lines;
    memmove(out->numbers, out->numbers + numbers, out->count * sizeof *out->numbers);
    uint32_t max_number = 0;
    for (size_t i = 0; i < out->count; i++)
        max_number = MAX(max_number, out->numbers[i]);
    out->max_number = max_number;
    if (lex->listener.violation)
        memmove(lex->columns.start, (uint64_t *)lex->columns.start + numbers,
                out->count * sizeof(uint64_t));
    /* lines[-1] may now end before the first number. The wrapped difference still counts right. */
    for (text_line *line = out->lines - 1; line < out->lines + out->line_count; line++)
        *line = (text_line){line[lines].end - numbers, line[lines].number};
}

void lexer_start(lexer *lex, int descriptor, const char *name, listener listening)
{
    *lex = (lexer){.descriptor = descriptor, .name = name, .listener = listening, .column = 1};
    lex->out.line_number = 1;
    char *buffer = allocate(READ_BYTES + SCAN_BLOCK + 2 * SCAN_MARGIN, 1);
    lex->text = (char *)memset(buffer, ' ', SCAN_MARGIN) + SCAN_MARGIN;
}

void lexer_finish(lexer *lex)
{
    free(lex->text - SCAN_MARGIN);
    pages_release(&lex->numbers);
    pages_release(&lex->lines);
    pages_release(&lex->columns);
}
