/* The second stage: numbers and lines as cases. Line ends carry no meaning in the format, but they
 * are the only evidence that a case has too few or too many jumps. */
#include "gen/text/reader.h"

#include "solvers/certificate.h"
#include "support/machine.h"
#include "support/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    HEADER = 3,
    ALWAYS_ROOM_FLOORS = 1 << 20,
    BYTES_A_JUMP = 5 /* with room to grow */
};

typedef enum step { TAKEN, NEEDS_MORE, FINISHED, FAULTY } step;

/* The line that holds number `index`, from `line` on. line_count is the unfinished one. */
static size_t line_of(const reader *in, size_t index, size_t line)
{
    while (line < in->lex.out.line_count && in->lex.out.lines[line].end <= index)
        line++;
    return line;
}

static size_t line_end(const reader *in, size_t line)
{
    return line < in->lex.out.line_count ? in->lex.out.lines[line].end : in->lex.out.count;
}

static size_t line_length(const reader *in, size_t line)
{
    return line_end(in, line) - (in->lex.out.lines + line)[-1].end;
}

static uint64_t line_number(const reader *in, size_t line)
{
    return line < in->lex.out.line_count ? in->lex.out.lines[line].number : in->lex.out.line_number;
}

text_place locate_number(const reader *in, size_t index)
{
    const uint64_t *columns = in->lex.columns.start;
    return (text_place){line_number(in, line_of(in, index, in->line)),
                        columns ? columns[index] : 0};
}

#define REFUSE_CASE(in, position, ...)                                                             \
    ((in)->fault_place = (position), error_format(&(in)->lex.fault, __VA_ARGS__), FAULTY)

static bool at_end_of_file(const reader *in)
{
    return in->lex.ended && !in->lex.faulty;
}

/* Refuses the jumps up to number `last`: those on the line of the first, if that line ends. */
static step refuse_jump_count(reader *in, size_t last)
{
    const size_t first = in->at + HEADER, line = line_of(in, first, in->line);
    const uint32_t floors = in->lex.out.numbers[in->at];
    const size_t on_line = first > last ? 0 : line_end(in, line) - first;
    const bool wrapped = line_of(in, last, line) > line + 1 && line_length(in, line + 1) > HEADER;
    const size_t jumps = wrapped ? line_end(in, line_of(in, last, line)) - first : on_line;
    return REFUSE_CASE(in, locate_number(in, MIN(first, last)),
                       "case %" PRIu64 " has %s, but its header says %s", in->cases + 1,
                       format_quantity(jumps, "jump"), format_quantity(floors, "floor"));
}

static step refuse_cut_off(reader *in)
{
    const size_t count = in->lex.out.count, have = count - in->at;
    if (have < HEADER)
        return REFUSE_CASE(in, locate_number(in, count - 1),
                           "the file ends inside the header of case %" PRIu64 ", which is N A B",
                           in->cases + 1);
    return REFUSE_CASE(in, locate_number(in, count - 1),
                       "the file ends after %s of case %" PRIu64 ", but its header says %s",
                       format_quantity(have - HEADER, "jump"), in->cases + 1,
                       format_quantity(in->lex.out.numbers[in->at], "floor"));
}

static step take_close(reader *in, read_cases *cases)
{
    const scanned *out = &in->lex.out;
    size_t end = in->at + 1;
    if (end + 1 < out->count && out->numbers[end] == 0 && out->numbers[end + 1] == 0)
        end += 2;
    /* Someone may be waiting for the answers before closing a pipe, so only a file is read on. */
    const bool may_read_on = in->line == out->line_count || in->is_file;
    if (!in->lex.ended && out->count <= in->at + HEADER && may_read_on)
        return NEEDS_MORE;

    const bool alone = line_length(in, in->line) <= end - in->at;
    const bool starts_line = (out->lines + in->line)[-1].end == in->at;
    if (!alone && (starts_line ? in->last_was_wrapped : line_end(in, in->line) < out->count))
        return REFUSE_CASE(in, locate_number(in, in->at),
                           "a 0 stands where a header should start; case %" PRIu64
                           " seems to have too few or too many jumps",
                           in->cases);
    if (in->reads_sequence && alone && end + HEADER <= out->count && out->numbers[end] > 0) {
        cases->outside[cases->count] = false;
        cases->items[cases->count++] = (lift_case){.k = out->numbers};
        in->at = end;
        in->line = line_of(in, end, in->line);
        return TAKEN;
    }
    if (end > in->at + 1)
        lexer_violation(&in->lex, locate_number(in, in->at + 1),
                        "the close is a lone 0, not 0 0 0");
    if (end < out->count || in->lex.faulty) {
        const text_place place = end < out->count ? locate_number(in, end) : in->lex.fault_place;
        lexer_note(&in->lex, place, "ignored what follows the closing 0");
        lexer_violation(&in->lex, place, "text after the closing 0");
    }
    in->closed = true;
    return FINISHED;
}

static step check_start_of_file(reader *in)
{
    in->first_line = line_number(in, 0);
    if (line_length(in, 0) > 1 || in->lex.out.numbers[0] == 0)
        return TAKEN;
    if (in->lex.out.line_count > 0 && line_length(in, 1) >= HEADER)
        return REFUSE_CASE(in, locate_number(in, 0),
                           "this looks like a count of cases, which the format does not have; "
                           "delete the line, and end the file with a 0");
    return in->lex.out.line_count > 1 || in->lex.ended ? TAKEN : NEEDS_MORE;
}

static step check_header(reader *in, const uint32_t *header)
{
    if (header[0] > LIFT_MAX_FLOORS)
        return REFUSE_CASE(in, locate_number(in, in->at),
                           "case %" PRIu64 " has %s, but the most is %s", in->cases + 1,
                           format_quantity(header[0], "floor"), format_count(LIFT_MAX_FLOORS));
    if (header[1] == 0 || header[2] == 0)
        return REFUSE_CASE(in, locate_number(in, in->at + 1 + (header[1] != 0)),
                           "%s is 0 in case %" PRIu64 ", but floors count from 1",
                           header[1] ? "B" : "A", in->cases + 1);
    if (header[0] > in->fitting_floors) {
        const char *job = format_string("a case of %s", format_quantity(header[0], "floor"));
        if (!require_memory((size_t)header[0] * BYTES_A_JUMP + in->scratch_bytes(header[0]), job,
                            &in->lex.fault)) {
            in->fault_place = locate_number(in, in->at);
            return FAULTY;
        }
        in->fitting_floors = header[0];
    }
    return TAKEN;
}

/* Whether the case's last line is `0` or `0 0 0`, after a line that looks like all its jumps. */
static bool may_include_close(const reader *in, size_t last_line, size_t end)
{
    const size_t length = line_length(in, last_line), first_jump = in->at + HEADER;
    if (last_line == in->line || (length != 1 && length != HEADER) || end - length <= first_jump)
        return false;
    for (size_t i = end - length; i < end; i++)
        if (in->lex.out.numbers[i] != 0)
            return false;
    const size_t before = line_length(in, last_line - 1);
    const bool only_line =
        end - length - first_jump <= before && line_length(in, in->line) >= HEADER;
    return before != length || only_line;
}

static step check_end_of_case(reader *in, size_t last_line, size_t end)
{
    if (line_end(in, last_line) > end) {
        if (line_number(in, last_line) == in->first_line)
            return TAKEN; /* everything is on one line */
        return last_line < in->lex.out.line_count || in->lex.ended ? refuse_jump_count(in, end - 1)
                                                                   : NEEDS_MORE;
    }
    if (last_line == in->lex.out.line_count)
        return NEEDS_MORE;
    if (end < in->lex.out.count || !may_include_close(in, last_line, end))
        return TAKEN;
    if (!in->lex.ended)
        return NEEDS_MORE;
    const size_t jumps = end - line_length(in, last_line) - in->at - HEADER;
    return REFUSE_CASE(in, locate_number(in, end - 1),
                       "case %" PRIu64 " has %s before this closing 0, but its header says %s",
                       in->cases + 1, format_quantity(jumps, "jump"),
                       format_quantity(in->lex.out.numbers[in->at], "floor"));
}

static void report_violations(const reader *in, size_t end)
{
    const size_t at = in->at, first_jump = at + HEADER, line = line_of(in, first_jump, in->line);
    if (line_end(in, in->line) != first_jump || line_length(in, in->line) != HEADER)
        lexer_violation(&in->lex, locate_number(in, at),
                        "the header N A B is not a line of its own");
    else if (line_end(in, line) != end)
        lexer_violation(&in->lex, locate_number(in, first_jump),
                        "the jumps are not one line of their own");
    if (in->check_numbers)
        in->check_numbers(in, in->lex.out.numbers + at, end - at);
}

static void give_case(reader *in, uint32_t *header, read_cases *cases)
{
    static const uint32_t no_moves[] = {0, 0};
    const uint32_t floors = header[0], from = header[1] - 1, to = header[2] - 1;
    const bool outside = from >= floors || to >= floors;
    if (outside && !in->noted_outside)
        lexer_note(&in->lex, locate_number(in, in->at),
                   "A or B is above N; such a case has the answer 0 if A = B, else -1");
    in->noted_outside |= outside;
    if (in->lex.out.max_number > floors)
        scan_kernel_in_use()->clamp(header + HEADER, floors, floors);
    cases->outside[cases->count] = outside;
    cases->items[cases->count++] = outside ? (lift_case){no_moves, 2, 0, from != to}
                                           : (lift_case){header + HEADER, floors, from, to};
}

static step take_case(reader *in, read_cases *cases)
{
    const scanned *out = &in->lex.out;
    if (in->at == out->count && !at_end_of_file(in))
        return NEEDS_MORE;
    if (in->at == out->count && in->cases > 0)
        return FINISHED;
    if (in->at == out->count)
        return REFUSE_CASE(in, ((text_place){1, 1}),
                           "there is no case; a case is a line N A B and a line of N jumps");
    step next = in->cases == 0 ? check_start_of_file(in) : TAKEN;
    if (next != TAKEN)
        return next;

    uint32_t *header = out->numbers + in->at;
    if (header[0] == 0)
        return take_close(in, cases);
    if (out->count - in->at >= HEADER && (next = check_header(in, header)) != TAKEN)
        return next;
    const size_t end = in->at + HEADER + header[0];
    if (end > out->count)
        return at_end_of_file(in) ? refuse_cut_off(in) : NEEDS_MORE;
    const size_t first_line = line_of(in, in->at + HEADER, in->line),
                 last_line = line_of(in, end - 1, first_line);
    if ((next = check_end_of_case(in, last_line, end)) != TAKEN)
        return next;

    if (in->lex.listener.violation)
        report_violations(in, end);
    give_case(in, header, cases);
    in->last_was_wrapped = last_line != first_line;
    in->at = end;
    in->line = line_of(in, end, last_line);
    in->cases++;
    return TAKEN;
}

bool reader_next(reader *in, read_cases *cases, error *err)
{
    cases->count = 0;
    while (!in->done && in->fault_place.line == 0 && cases->count < READER_CASES) {
        const step next = take_case(in, cases);
        in->done = next == FINISHED;
        if (next != NEEDS_MORE)
            continue;
        if (cases->count > 0)
            break;
        if (in->lex.faulty) {
            in->fault_place = in->lex.fault_place;
            break;
        }
        lexer_forget(&in->lex, in->at, in->line);
        in->at = in->line = 0;
        if (!lexer_advance(&in->lex, err))
            return false;
    }
    return cases->count > 0 || in->fault_place.line == 0 ||
           FAIL(err, "%s:%" PRIu64 ": %s", in->lex.name, in->fault_place.line,
                in->lex.fault.message);
}

bool reader_open(reader *in, const char *path, listener listening, error *err)
{
    const int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (descriptor < 0)
        return FAIL_ERRNO(err, "read", path);
    struct stat status;
    *in = (reader){.scratch_bytes = lift_prove_bytes,
                   .fitting_floors = ALWAYS_ROOM_FLOORS,
                   .is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)};
    lexer_start(&in->lex, descriptor, path ? path : "standard input", listening);
    return true;
}

void reader_close(reader *in)
{
    if (in->lex.descriptor != STDIN_FILENO)
        close(in->lex.descriptor);
    lexer_finish(&in->lex);
}

bool read_case_file(const char *path, listener listening, bool is_sequence, case_list *list,
                    size_t *outside, error *err)
{
    reader in;
    if (!reader_open(&in, path, listening, err))
        return false;
    in.reads_sequence = is_sequence;
    read_cases cases;
    bool ok;
    *outside = 0;
    while ((ok = reader_next(&in, &cases, err)) && cases.count > 0) {
        for (size_t i = 0; i < cases.count; i++) {
            *outside += cases.outside[i];
            if (!cases.outside[i])
                case_list_add(list, cases.items[i]);
        }
    }
    reader_close(&in);
    return ok;
}
