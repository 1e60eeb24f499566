#include "bench/judge/report/program_rows.h"

#include "bench/judge/report/json_rows.h"

#include <string.h>

#define NOT_JUDGED "not judged"

const field program_fields[] = {
    {"path", MEMBER(program_result, path), "program"},
    {"language", MEMBER(program_result, language), "language"},
    {"recipe", MEMBER_AS(FIELD_LINES, program_result, recipe), .no_csv = true},
    {"dialect", .heading = "dialect"},
    {"verdict", .heading = "verdict"},
    {"score_text", .heading = "score", .unit = UNIT_PLAIN, .no_csv = true, .is_sparse = true},
    {"cases", MEMBER(program_result, cases), "cases", UNIT_COUNT},
    {"detail", .heading = "input or time", .no_csv = true},
    {"floors", MEMBER(program_result, floors), .no_csv = true},
    {"sanitized_cases", MEMBER(program_result, sanitized_cases), .no_csv = true},
    {"searched_cases", MEMBER(program_result, searched_cases), .no_csv = true},
    {"untried_tiny_cases", MEMBER(program_result, untried_tiny_cases), .no_csv = true},
    {"seconds", MEMBER(program_result, seconds), .no_csv = true},
    {"time_limit", MEMBER(program_result, limits.seconds), .no_csv = true},
    {"files", MEMBER(program_result, files), .no_csv = true},
    {.key = "cause"},
    {.key = "counterexample"},
    {.key = "saved"},
    {"notes", MEMBER(program_result, notes)},
    {.key = "student"},
    {.key = "score"},
    {.key = "out_of"},
    {"time", MEMBER(program_result, cost.seconds), .is_optional = true},
    {"memory", MEMBER(program_result, cost.bytes), .is_optional = true},
    {"growth", MEMBER_AS(FIELD_LINES, program_result, cost.growth)},
    {"rank", MEMBER(program_result, cost.rank), .is_optional = true},
    {"explanation", MEMBER_AS(FIELD_TEXT_OR_NULL, program_result, explanation)},
    {"explanation_id", MEMBER_AS(FIELD_TEXT_OR_NULL, program_result, explanation_id)},
    {"claim", MEMBER_AS(FIELD_TEXT_OR_NULL, program_result, claim), .no_csv = true},
    {"how_often", MEMBER_AS(FIELD_LINES, program_result, how_often), .no_csv = true},
    {"hdu_note", MEMBER_AS(FIELD_TEXT_OR_NULL, program_result, hdu_note), .no_csv = true},
    {0},
};

static const field trouble_fields[] = {
    {"path", MEMBER(program_result, path)},
    {"reason", MEMBER_AS(FIELD_LINES, program_result, trouble)},
    {0},
};

static const field score_fields[] = {
    {"test_verdicts", MEMBER_AS(FIELD_ANY_TEXTS, program_result, test_verdicts)},
    {0},
};

static uint64_t tests_passed(const json_t *row)
{
    uint64_t passed = 0;
    foreach (code, row, "test_verdicts")
        passed += strcmp(cell_plain(code), verdict_codes[VERDICT_AC]) == 0;
    return passed;
}

static void write_outcome(json_t *object, const program_result *p)
{
    write_fields(object, finding_fields, &p->finding);
    set_count(object, "memory_limit", p->limits.memory_bytes);
    if (p->test_verdicts.count > 0) {
        write_fields(object, score_fields, p);
        set_count(object, "score", tests_passed(object));
        set_count(object, "out_of", p->test_verdicts.count);
    }
    if (p->finding.verdict == VERDICT_AC && p->slowest.count > 0) {
        string_builder input;
        write_input(begin_string(&input), span_of(&p->slowest), p->dialect);
        json_object_set_new(object, "slowest",
                            json_pack("{s:s, s:f, s:I}", "input", end_string(&input), "seconds",
                                      p->slowest_seconds, "peak_bytes", (json_int_t)p->peak_bytes));
    }
}

void write_programs(json_t *document, const judge_result *result)
{
    json_t *judged = json_add_array(document, "programs"),
           *unjudged = json_add_array(document, "not_judged");
    for (size_t i = 0; i < result->programs.count; i++) {
        const program_result *p = &result->programs.items[i];
        json_t *object = write_row(p->trouble ? unjudged : judged, program_fields, p);
        if (p->trouble)
            set_count(write_fields(object, trouble_fields, p), "position", i);
        else
            write_outcome(object, p);
        const bool has_run = p->language && p->dialect < DIALECT_COUNT;
        set_text(object, "dialect", has_run ? dialects[p->dialect].name : "unknown");
    }
}

bool check_programs(const json_t *document, error *err)
{
    if (!check_rows(document, "programs", program_fields, 0, err) ||
        !check_rows(document, "programs", score_fields, 0, err) ||
        !check_rows(document, "programs", finding_fields, 0, err))
        return false;
    foreach (row, document, "programs") {
        const uint64_t score = count_at(row, "score"), out_of = count_at(row, "out_of");
        if (score != tests_passed(row) || out_of != size_at(row, "test_verdicts") ||
            out_of != size_at(document, "tests"))
            return require_key(false, "score", err);
        if (has_passed(row) &&
            (!count_at(row, "cases") || json_object_get(row, "counterexample") || score < out_of))
            return require_key(false, "verdict", err);
    }
    return check_rows(document, "not_judged", trouble_fields, 0, err);
}

/* Release 1.1 wrote these two only as parts of other texts. */
static void add_missing_keys(json_t *row)
{
    const char *sentence = text_at(row, "explanation"), *evidence = strrchr(sentence, '(');
    const size_t end =
        evidence ? (size_t)(evidence - sentence) : strlen(sentence) - has_suffix(sentence, ".");
    if (!json_object_get(row, "claim"))
        set_text(row, "claim", format_string("%.*s", (int)end, sentence));
    foreach (note, row, "notes")
        if (!json_object_get(row, "hdu_note") &&
            matches_regex("^HDU would fail it", cell_plain(note)))
            set_text(row, "hdu_note", cell_plain(note));
}

static void set_notes(json_t *row, const char *key, bool explains_dialect)
{
    string_list notes = {0};
    const uint64_t untried = count_at(row, "untried_tiny_cases");
    if (has_passed(row) && untried > 0)
        APPEND(notes,
               format_string("There was no time for %s with N <= 3; raise --time or --cases.",
                             format_quantity(untried, "case")));
    if (explains_dialect && has_passed(row) &&
        has_text(row, "dialect", dialects[DIALECT_LUOGU].name) && !*text_at(row, "hdu_note"))
        APPEND(
            notes,
            "It was judged as luogu, on one case a run. That is no pass for hdu, which has many.");
    if (size_at(row, "files") > 0)
        APPEND(notes, format_string("It uses files (%s), which a judge with standard input and "
                                    "output would not give it.",
                                    join_strings(texts_at(row, "files"), ", ")));
    append_strings(&notes, texts_at(row, "notes"));
    write_fields(row, (const field[]){{key, .type = FIELD_TEXTS}, {0}}, &notes);
}

static void add_caveats(json_t *row)
{
    add_missing_keys(row);
    set_notes(row, "class_notes", false);
    set_notes(row, "notes", true);
}

json_t *program_rows(const json_t *document)
{
    json_t *rows = rows_new();
    foreach (program, document, "programs")
        add_caveats(rows_add(rows, program));
    foreach (program, document, "not_judged") {
        json_t *row = json_pack("{s:s, s:i}", "dialect", "unknown", "cases", 0);
        json_object_update(row, (json_t *)program);
        set_text(row, "verdict", NOT_JUDGED);
        set_text(row, "cause", text_at(row, "reason"));
        add_caveats(row);
        const size_t end = json_array_size(rows), position = count_at(row, "position");
        json_array_insert_new(
            rows, json_object_get(row, "position") && position < end ? position : end, row);
    }
    return rows;
}

string_list notes_of_programs(const json_t *rows, const char *key)
{
    json_t *by_note = json_permanent(json_object()), *names;
    const char *note;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        foreach (own, json_array_get(rows, i), key) {
            names = json_object_get(by_note, cell_plain(own));
            json_array_append(names ? names : json_add_array(by_note, cell_plain(own)),
                              json_object_get(json_array_get(rows, i), "path"));
        }
    }
    string_list notes = {0};
    json_object_foreach(by_note, note, names)
        APPEND(notes, format_string("%s: %s", join_strings(texts_at(by_note, note), ", "), note));
    return notes;
}

bool was_judged(const json_t *row)
{
    return !has_text(row, "verdict", NOT_JUDGED);
}

bool has_passed(const json_t *row)
{
    return has_text(row, "verdict", verdict_codes[VERDICT_AC]);
}

check check_of_program(const json_t *row)
{
    const char *path = text_at(row, "path"), *reason = text_at(row, "reason");
    const finding found = finding_of(row);
    check made = was_judged(row) ? make_check(path, &found)
                                 : (check){path, NOT_JUDGED, reason, reason, .is_error = true};
    if (made.failure && *text_at(row, "explanation"))
        made.details =
            format_string("%s\nLikely cause:\n%s", made.details, text_at(row, "explanation"));
    made.notes = texts_at(row, "notes");
    return made;
}
