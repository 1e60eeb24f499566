#include "gen/text/writer.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

enum { GROUP = 1000, WORD = 4, NUMBERS_AT_ONCE = WRITER_SLACK / 16 };

/* Each group of three digits with a blank after it: `padded` with leading zeros, `bare` without. */
static char padded[GROUP][WORD], bare[GROUP][WORD];
static uint8_t bare_length[GROUP];

static void make_tables(void)
{
    for (int value = 0; value < GROUP; value++) {
        const char word[WORD] = {(char)('0' + value / 100), (char)('0' + value / 10 % 10),
                                 (char)('0' + value % 10), ' '};
        bare_length[value] = (uint8_t)(2 + (value >= 10) + (value >= 100));
        memcpy(padded[value], word, WORD);
        memcpy(bare[value], word + WORD - bare_length[value], bare_length[value]);
    }
}

void writer_start(writer *out, FILE *stream)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    out->stream = stream;
    out->failure = 0;
    out->used = 0;
}

static void drain(writer *out)
{
    if (!out->failure && fwrite(out->buffer, 1, out->used, out->stream) != out->used)
        out->failure = errno;
    out->used = 0;
}

bool writer_flush(writer *out)
{
    drain(out);
    if (!out->failure && fflush(out->stream) != 0)
        out->failure = errno;
    errno = out->failure;
    return !out->failure;
}

/* Where to write up to WRITER_SLACK bytes. */
static char *cursor(writer *out)
{
    if (out->used >= WRITER_BYTES)
        drain(out);
    return out->buffer + out->used;
}

static void advance_to(writer *out, const char *text)
{
    out->used = (size_t)(text - out->buffer);
}

/* Each of these writes a blank after the number, and returns the place after the blank. */
static inline char *put_group(char *text, uint32_t value)
{
    memcpy(text, bare[value], WORD);
    return text + bare_length[value];
}

static inline char *put_padded(char *text, uint32_t value)
{
    return (char *)memcpy(text - 1, padded[value % GROUP], WORD) + WORD;
}

static inline char *put_number(char *text, uint32_t value)
{
    const uint32_t thousands = value / GROUP, millions = thousands / GROUP;
    if (__builtin_expect(value < GROUP, 1))
        return put_group(text, value);
    if (millions == 0)
        return put_padded(put_group(text, thousands), value);
    text = millions < GROUP ? put_group(text, millions)
                            : put_padded(put_group(text, millions / GROUP), millions);
    return put_padded(put_padded(text, thousands), value);
}

static void write_line(writer *out, const uint32_t *numbers, size_t count)
{
    for (const uint32_t *end = numbers + count; numbers < end;) {
        const uint32_t *stop = end - numbers > NUMBERS_AT_ONCE ? numbers + NUMBERS_AT_ONCE : end;
        char *text = cursor(out);
#pragma GCC unroll 4
        for (; numbers < stop; numbers++)
            text = put_number(text, *numbers);
        advance_to(out, text);
    }
    out->buffer[out->used - 1] = '\n';
}

void write_case(writer *out, const lift_case *building)
{
    write_line(out, (const uint32_t[]){building->floors, building->from + 1, building->to + 1}, 3);
    write_line(out, building->k, building->floors);
}

void write_close(writer *out, dialect form)
{
    if (dialects[form].has_many_cases)
        write_line(out, &(uint32_t){0}, 1);
}

void write_answers(writer *out, const int32_t *answers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *text = cursor(out);
        *text = '-';
        text = put_number(text + (answers[i] < 0), answers[i] < 0 ? 1 : (uint32_t)answers[i]);
        text[-1] = '\n';
        advance_to(out, text);
    }
}

void write_route(writer *out, const uint32_t *route, int32_t presses)
{
    for (int32_t i = 0; i < presses; i++) {
        char *text = put_number(cursor(out), route[i] + 1);
        advance_to(out, stpcpy(text, route[i + 1] > route[i] ? "-up-> " : "-down-> "));
    }
    write_line(out, &(uint32_t){route[presses] + 1}, 1);
}

bool write_input(FILE *stream, case_span cases, dialect form)
{
    writer out;
    writer_start(&out, stream);
    for (size_t i = 0, written_count = 0; i < cases.count; i++) {
        if (cases.items[i].floors == 0)
            continue;
        if (written_count++ > 0 && cases.items[i - 1].floors == 0)
            write_close(&out, form);
        write_case(&out, &cases.items[i]);
    }
    write_close(&out, form);
    return writer_flush(&out);
}
