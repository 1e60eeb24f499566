#include "bench/report/report.h"

#include "support/printable.h"

#include <inttypes.h>
#include <string.h>

enum { JUNIT_PART_BYTES = 1 << 16 };

string_list make_cells(const char *const *cells, size_t count)
{
    string_list row = {0};
    for (size_t i = 0; i < count; i++)
        APPEND(row, cells[i] ? cells[i] : "");
    return row;
}

void add_note(report *r, const char *note)
{
    APPEND(r->notes, note);
    APPEND(r->run_notes, note);
}

void add_notes(report *r, string_list notes)
{
    FOR_EACH (note, notes)
        add_note(r, *note);
}

void add_failed_check(report *r, const char *name, const char *failure, const char *note,
                      bool is_error)
{
    add_note(r, note);
    APPEND(r->checks, (check){.name = name,
                              .failure = failure,
                              .message = note,
                              .details = note,
                              .is_error = is_error});
}

static void add_part(failure_parts *parts, failure_part part, size_t max_bytes)
{
    if (!part.text)
        return;
    size_t length = strlen(part.text);
    length -= length > 0 && part.text[length - 1] == '\n';
    const bool is_truncated = max_bytes > 0 && length > max_bytes;
    part.text = format_string("%s%s", escape_lines(part.text, is_truncated ? max_bytes : length),
                              is_truncated ? " ... (truncated)" : "");
    part.text = *part.text ? part.text : "(nothing)";
    APPEND(*parts, part);
}

failure_parts list_failure_parts(const finding *failure, size_t max_bytes)
{
    const bool has_several_cases =
        failure->expected && strchr(failure->expected, '\n') != strrchr(failure->expected, '\n');
    const failure_part all[] = {
        {"input", "Input", failure->counterexample},
        {"shown_input", format_string("Case %" PRIu64, failure->shown_case), failure->shown_input},
        {"shrinking", "Shrinking",
         failure->may_shrink_further ? "stopped by --shrink-time; a smaller input may exist"
                                     : NULL},
        {"printed", "Its output", failure->printed},
        {"expected", "Correct answer", failure->expected},
        {"route",
         has_several_cases ? format_string("Presses for case %" PRIu64, failure->shown_case)
                           : "Presses",
         failure->route},
        {"messages", "Messages", failure->messages},
        {"saved", "Saved as", failure->saved},
        {"rerun", "Run it again", failure->rerun},
    };
    failure_parts parts = {0};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        add_part(&parts, all[i], all[i].text == failure->rerun ? 0 : max_bytes);
    return parts;
}

const char *format_headline(const char *name, const finding *failure)
{
    return format_string("%s: %s (%s): %s", name, verdict_codes[failure->verdict],
                         verdict_meanings[failure->verdict],
                         failure->cause ? failure->cause : "fails a test");
}

const char *get_explanation(const shown_failure *shown, size_t index)
{
    const string_list all = shown->explanations;
    return index < all.count && *all.items[index] ? all.items[index] : NULL;
}

const char *format_program_group(const program_group *group)
{
    return format_string("%s: %s", group->heading, join_strings(group->names, ", "));
}

check make_check(const char *name, const finding *failure)
{
    if (failure->verdict == VERDICT_AC)
        return (check){.name = name};
    string_list lines = CELLS(format_headline(escape_text(name), failure));
    const failure_parts parts = list_failure_parts(failure, JUNIT_PART_BYTES);
    for (size_t i = 0; i < parts.count; i++)
        APPEND(lines, format_string("%s:\n%s", parts.items[i].label, parts.items[i].text));
    return (check){.name = name,
                   .failure = verdict_codes[failure->verdict],
                   .message = failure->cause,
                   .details = join_strings(lines, "\n")};
}
