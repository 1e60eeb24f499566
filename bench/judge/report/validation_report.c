/* The faults and the strength of test data as a report. */
#include "bench/judge/report/json_rows.h"
#include "bench/judge/report/reports.h"

#include <inttypes.h>

static const field validated_file_fields[] = {
    {"path", MEMBER(validated_file, path)},
    {"cases", MEMBER(validated_file, cases)},
    {.key = "valid"},
    {"faults", MEMBER(validated_file, faults)},
    {"refused_for", MEMBER_AS(FIELD_LINES, validated_file, refused_for), .no_csv = true},
    {0},
};

static const field validation_fields[] = {
    {"cases", MEMBER(validation, cases)},
    {"unreachable", MEMBER(validation, unreachable)},
    {"answer_files", MEMBER(validation, answers_checked)},
    {"untouched", MEMBER(validation, untouched)},
    {"notes", MEMBER_AS(FIELD_ANY_TEXTS, validation, notes)},
    {0},
};

bool check_validation(const json_t *document, error *err)
{
    uint64_t cases = 0, faults = 0;
    foreach (file, document, "files") {
        cases += count_at(file, "cases");
        faults += size_at(file, "faults") + (*text_at(file, "refused_for") != '\0');
    }
    return check_fields(document, validation_fields, err) &&
           require_key(faults > 0 || (cases > 0 && cases == count_at(document, "cases")), "cases",
                       err) &&
           check_rows(document, "files", validated_file_fields, 1, err);
}

static void add_strength(report *r)
{
    const double share = real_at(r->json, "unreachable") / real_at(r->json, "cases");
    add_note(r, format_string("Strength: %.0f%% of the answers are -1, the largest answer is "
                              "%.0f, and the largest N is %.0f.",
                              100 * share, real_at(r->json, "largest_answer"),
                              real_at(r->json, "largest_n")));
    if (share > 0.5)
        add_note(
            r, format_string("The set is weak: a program that always prints -1 gets %s case right.",
                             share < 1 ? "more than every second" : "every"));
    const string_list untouched = texts_at(r->json, "untouched");
    add_note(r, untouched.count ? format_string("Never touched: %s.", join_strings(untouched, ", "))
                                : "Every boundary is touched.");
}

report validation_report(json_t *document)
{
    report r = {"bench validate", .json = document};
    json_t *rows = rows_new();
    size_t refused = 0;
    foreach (file, document, "files") {
        const string_list faults = texts_at(file, "faults");
        const bool valid = faults.count == 0;
        json_object_set_new(rows_add(rows, file), "valid", json_boolean(valid));
        APPEND(r.checks,
               (check){text_at(file, "path"), valid ? NULL : "invalid",
                       valid ? NULL : faults.items[0], .details = join_strings(faults, "\n")});
        refused += *text_at(file, "refused_for") != '\0';
        if (!valid)
            APPEND(r.failures, (shown_failure){.headlines = faults});
    }
    r.records = records_of(validated_file_fields, rows);
    const uint64_t cases = count_at(document, "cases");
    if (cases > 0)
        add_strength(&r);
    const char *files = format_quantity(json_array_size(rows), "file");
    add_note(&r, format_string("Checked the answers beside %" PRIu64 " of %s.",
                               count_at(document, "answer_files"), files));
    if (refused > 0)
        add_note(&r, format_string("Refused %s in invalid_input, as it should be.",
                                   format_quantity(refused, "file")));
    add_notes(&r, texts_at(document, "notes"));
    r.outcome = r.failures.count == 0 ? OUTCOME_PASS : OUTCOME_FAIL;
    r.verdict = r.outcome == OUTCOME_PASS
                    ? format_string("PASS: %s valid, with %s",
                                    format_quantity(json_array_size(rows) - refused, "file"),
                                    format_quantity(cases, "case"))
                    : format_string("FAIL: %zu of %s invalid", r.failures.count, files);
    return r;
}

report report_validation(const validation *result)
{
    json_t *document = write_fields(json_document("validation"), validation_fields, result);
    json_object_set_new(document, "largest_answer", json_integer(result->largest_answer));
    json_object_set_new(document, "largest_n", json_integer(result->largest_floors));
    json_t *files = json_add_array(document, "files");
    for (size_t i = 0; i < result->files.count; i++)
        write_row(files, validated_file_fields, &result->files.items[i]);
    return validation_report(document);
}
