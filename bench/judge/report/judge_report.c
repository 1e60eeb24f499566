/* Verdicts on programs as a report. */
#include "bench/judge/report/grades.h"
#include "bench/judge/report/json_rows.h"
#include "bench/judge/report/program_rows.h"
#include "bench/judge/report/reports.h"
#include "bench/judge/report/short_names.h"
#include "support/files.h"

#include <string.h>

enum { CROWDED_COMPILER_LINES = 5 }; /* shown for one of many programs */

static const field judgement_fields[] = {
    {"command", MEMBER(judge_result, command)},
    {"seed", MEMBER_AS(FIELD_DECIMAL, judge_result, seed)},
    {"tests", MEMBER_AS(FIELD_ANY_TEXTS, judge_result, tests)},
    {"wrong_tests", MEMBER(judge_result, wrong_tests)},
    {"notes", MEMBER(judge_result, notes)},
    {"partial", MEMBER(judge_result, partial), .is_optional = true},
    {0},
};

bool check_judge(const json_t *document, error *err)
{
    const size_t programs = size_at(document, "programs") + size_at(document, "not_judged");
    return check_fields(document, judgement_fields, err) &&
           require_key(programs > 0, "programs", err) && check_programs(document, err);
}

/* Programs that fail on the same input are shown together, without what is particular to each. */
static void add_failure(report *r, const json_t *row, bool is_alone)
{
    finding found = finding_of(row);
    const char *headline = format_headline(text_at(row, "path"), &found),
               *input = found.counterexample, *cause = text_at(row, "explanation"),
               *how_often = text_at(row, "how_often"),
               *explanation =
                   format_string("%s%s%s", cause, *cause && *how_often ? " " : "", how_often);
    for (size_t i = 0; input && i < r->failures.count; i++) {
        shown_failure *shared = &r->failures.items[i];
        if (shared->finding.counterexample && strcmp(shared->finding.counterexample, input) == 0) {
            APPEND(shared->headlines, headline);
            APPEND(shared->explanations, explanation);
            shared->finding.printed = shared->finding.messages = NULL;
            return;
        }
    }
    if (!is_alone && found.verdict == VERDICT_CE && found.messages) {
        string_list lines = split_string(found.messages, "\n");
        lines.count = lines.count < CROWDED_COMPILER_LINES ? lines.count : CROWDED_COMPILER_LINES;
        found.messages = join_strings(lines, "\n");
    }
    restore_shown_building(&found);
    APPEND(r->failures, (shown_failure){CELLS(headline), found, CELLS(explanation)});
}

static void describe_pass(report *r, const json_t *row)
{
    APPEND(r->notes,
           format_string(
               "Tried %s in %s: %s of them in a guided search, and %s again under sanitizers.",
               format_quantity(count_at(row, "cases"), "case"),
               format_seconds(real_at(row, "seconds")),
               format_count(count_at(row, "searched_cases")),
               format_count(count_at(row, "sanitized_cases"))));
    const json_t *slowest = json_object_get(row, "slowest");
    const char *input = text_at(slowest, "input");
    const double seconds = real_at(slowest, "seconds"), limit = real_at(row, "time_limit");
    if (slowest)
        APPEND(r->notes, format_string("The slowest input (N A B = %.*s; whole in --format json) "
                                       "took %s, %.1f%% of the %g s limit. "
                                       "The most memory was %s, of %s.",
                                       (int)strcspn(input, "\n"), input, format_seconds(seconds),
                                       100 * seconds / limit, limit,
                                       format_bytes(real_at(slowest, "peak_bytes")),
                                       format_bytes(real_at(row, "memory_limit"))));
    const char *power = text_at(row, "growth");
    if (count_at(row, "memory") > 0)
        APPEND(r->notes,
               format_string("On the hard cases that all programs are timed on, it takes "
                             "%s a case and %s.%s",
                             cell_at(row, "time", UNIT_SECONDS), cell_at(row, "memory", UNIT_BYTES),
                             *power ? format_string(" Its work grows as %s.", power) : ""));
}

static void add_program(report *r, json_t *row, bool is_alone)
{
    const finding found = finding_of(row);
    const json_t *slowest = json_object_get(row, "slowest");
    set_text(row, "detail",
             found.saved ? path_basename(found.saved)
             : slowest   ? format_string("at most %s", format_seconds(real_at(slowest, "seconds")))
                         : "");
    if (count_at(row, "out_of") > 0)
        set_text(row, "score_text",
                 format_string("%s of %s", cell_at(row, "score", UNIT_COUNT),
                               cell_at(row, "out_of", UNIT_COUNT)));
    APPEND(r->checks, check_of_program(row));
    if (!was_judged(row))
        APPEND(r->notes, format_string("%s was not judged: %s", text_at(row, "path"),
                                       text_at(row, "reason")));
    else if (!has_passed(row))
        add_failure(r, row, is_alone);
    else if (is_alone)
        describe_pass(r, row);
}

static string_list describe_only(const json_t *row)
{
    const verdict given = finding_of(row).verdict;
    string_list parts = CELLS(format_string("%s is %s (%s)", text_at(row, "path"),
                                            verdict_codes[given], verdict_meanings[given]));
    if (count_at(row, "out_of") > 0)
        APPEND(parts, format_string("passing %s of %s", cell_at(row, "score", UNIT_COUNT),
                                    format_quantity(count_at(row, "out_of"), "test")));
    const char *note = text_at(row, "hdu_note"),
               *caveat = *note ? format_string(" (%.*s)", (int)strlen(note) - 1, note) : "";
    if (given != VERDICT_CE)
        APPEND(parts, format_string("as %s%s, after %s", text_at(row, "dialect"), caveat,
                                    format_quantity(count_at(row, "cases"), "case")));
    return parts;
}

static void give_verdict(report *r, const json_t *rows)
{
    const size_t unjudged = size_at(r->json, "not_judged"), wrong = size_at(r->json, "wrong_tests");
    size_t counts[VERDICT_COUNT] = {0};
    foreach (program, r->json, "programs")
        counts[finding_of(program).verdict]++;
    string_list parts = {0};
    if (json_array_size(rows) == 1 && !unjudged)
        parts = describe_only(json_array_get(rows, 0));
    for (size_t i = 0; i < VERDICT_COUNT && json_array_size(rows) > 1; i++)
        if (counts[i] > 0)
            APPEND(parts, format_string("%zu %s", counts[i], verdict_codes[i]));
    if (unjudged > 0)
        APPEND(parts, format_string("%zu not judged", unjudged));
    if (wrong > 0)
        APPEND(parts, format_quantity(wrong, "wrong answer file"));
    const bool passed = counts[VERDICT_AC] == json_array_size(rows) && wrong == 0;
    r->outcome = unjudged > 0 ? OUTCOME_UNDECIDED : passed ? OUTCOME_PASS : OUTCOME_FAIL;
    r->verdict = format_string("%s: %s, seed %s",
                               passed                                                ? "PASS"
                               : unjudged > 0 && json_object_get(r->json, "partial") ? "PARTIAL"
                                                                                     : "FAIL",
                               join_strings(parts, ", "), text_at(r->json, "seed"));
}

report judge_report(json_t *document)
{
    report r = {"bench judge", .command = text_at(document, "command"), .scope = scope_of(document),
                .json = document};
    const json_t *rows = program_rows(document);
    const bool is_alone = json_array_size(rows) == 1;
    string_list paths = {0};
    for (size_t i = 0; i < json_array_size(rows); i++)
        APPEND(paths, text_at(json_array_get(rows, i), "path"));
    const string_list students = short_names(paths);
    for (size_t i = 0; i < students.count; i++) {
        set_text(json_array_get(rows, i), "student", students.items[i]);
        add_program(&r, json_array_get(rows, i), is_alone);
    }
    append_strings(&r.notes, is_alone ? texts_at(json_array_get(rows, 0), "notes")
                                      : notes_of_programs(rows, "class_notes"));
    give_verdict(&r, rows);
    table overview = table_of("Programs", program_fields, rows);
    overview.is_detail = is_alone && r.outcome != OUTCOME_UNDECIDED;
    APPEND(r.tables, overview);
    r.is_class = !is_alone;
    if (r.is_class) {
        add_likely_causes(&r, rows);
        add_ranking(&r, rows);
    }
    add_test_grid(&r, rows);
    r.records = records_of(program_fields, rows);
    foreach (test, document, "wrong_tests")
        add_failed_check(&r, format_string("expected answers: %s", cell_plain(test)), "wrong test",
                         format_string("The expected answer is itself wrong: %s", cell_plain(test)),
                         false);
    add_notes(&r, texts_at(document, "notes"));
    return r;
}

report report_judgement(const judge_result *result)
{
    json_t *document = write_fields(json_document("judge"), judgement_fields, result);
    write_programs(document, result);
    return judge_report(document);
}

report report_feedback(const judge_result *result, size_t index)
{
    program_result own = result->programs.items[index];
    own.finding.saved = own.finding.rerun = NULL;
    own.cost.rank = 0;
    report r = report_judgement(
        &(judge_result){.seed = result->seed, .programs = {&own, 1}, .tests = result->tests});
    r.title = "feedback";
    r.command = NULL;
    /* The overview would repeat the verdict. */
    r.tables.items++;
    r.tables.count--;
    return r;
}
