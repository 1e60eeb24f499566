/* A written test set as a report. */
#include "bench/judge/report/json_rows.h"
#include "bench/judge/report/program_rows.h"
#include "bench/judge/report/reports.h"
#include "support/printable.h"

static const field file_fields[] = {
    {"name", MEMBER(suite_file, name), "file"},
    {"cases", .heading = "cases", UNIT_PLAIN},
    {"subtask", .heading = "subtask", UNIT_PLAIN, .no_csv = true, .is_sparse = true},
    {"purpose", MEMBER(suite_file, purpose), "holds"},
    {"fails", MEMBER(suite_file, fails)},
    {0},
};

static const field suite_fields[] = {
    {"folder", MEMBER(suite_result, folder)},
    {"seed", MEMBER_AS(FIELD_DECIMAL, suite_result, judged.seed)},
    {"survivors", MEMBER(suite_result, survivors)},
    {"command", MEMBER_AS(FIELD_LINES, suite_result, judged.command)},
    {"notes", MEMBER_AS(FIELD_ANY_TEXTS, suite_result, judged.notes)},
    {0},
};

static const field program_columns[] = {
    {"path", .heading = "program"},
    {"verdict", .heading = "verdict"},
    {"score", .heading = "score", UNIT_PLAIN, .is_sparse = true},
    {"fails_on", .heading = "fails on"},
    {0},
};

static const field subtask_columns[] = {
    {"subtask", .heading = "subtask", UNIT_PLAIN},
    {"max_n", .heading = "largest N", UNIT_COUNT},
    {"points", .heading = "points", UNIT_PLAIN},
    {"earned_by", .heading = "earned by"},
    {0},
};

static const field proposal_fields[] = {
    {"seconds", MEMBER(time_proposal, seconds), .is_optional = true},
    {"slowest_passing", MEMBER(time_proposal, slowest_passing)},
    {"passing_seconds", MEMBER(time_proposal, passing_seconds)},
    {"fastest_failing", MEMBER_AS(FIELD_LINES, time_proposal, fastest_failing)},
    {"failing_seconds", MEMBER(time_proposal, failing_seconds)},
    {"was_stopped", MEMBER(time_proposal, was_stopped)},
    {0},
};

static string_list files_that_fail(const json_t *document, const json_t *program)
{
    string_list names = {0};
    foreach (file, document, "files")
        if (contains_string(texts_at(file, "fails"), text_at(program, "path")))
            APPEND(names, text_at(file, "name"));
    return names;
}

bool check_suite(const json_t *document, error *err)
{
    if (!check_fields(document, suite_fields, err) ||
        !check_rows(document, "files", file_fields, 1, err) || !check_programs(document, err))
        return false;
    if (json_object_get(document, "proposal") &&
        !check_fields(json_object_get(document, "proposal"), proposal_fields, err))
        return false;
    foreach (file, document, "files")
        if (count_at(file, "cases") == 0)
            return require_key(false, "cases", err);
    foreach (program, document, "programs")
        if (!has_passed(program) && finding_of(program).verdict != VERDICT_CE &&
            files_that_fail(document, program).count == 0 &&
            !contains_string(texts_at(document, "survivors"), text_at(program, "path")))
            return require_key(false, "survivors", err);
    return true;
}

/* A wrong program's check passes if the set catches it. */
static void add_suite_program(report *r, json_t *row, json_t *records)
{
    const char *path = text_at(row, "path");
    const char *names = join_strings(files_that_fail(r->json, row), " ");
    set_text(row, "fails_on", names);
    if (was_judged(row)) {
        APPEND(r->checks,
               (check){path, .notes = CELLS(format_string("%s%s%s", text_at(row, "verdict"),
                                                          *names ? " on " : "", names))});
    } else {
        const char *reason = format_string("not judged: %s", text_at(row, "reason"));
        json_array_append_new(records, json_pack("{s:s, s:s}", "name", path, "purpose", reason));
        APPEND(r->checks, check_of_program(row));
        add_note(r, format_string("%s was %s", path, reason));
    }
    if (finding_of(row).verdict == VERDICT_UB)
        add_note(r, format_string("%s fails only under sanitizers, so a judge may still accept it.",
                                  path));
    if (finding_of(row).verdict == VERDICT_CE)
        add_note(r, format_string("%s does not compile, so the set was not tried on it.", path));
}

static const char *proposal_note(const json_t *proposal)
{
    const double limit = real_at(proposal, "seconds"), fast = real_at(proposal, "passing_seconds"),
                 slow = real_at(proposal, "failing_seconds");
    const char *over = json_is_true(json_object_get(proposal, "was_stopped")) ? "over " : "";
    const char *passing = format_string("%s takes up to %s s where it passes",
                                        text_at(proposal, "slowest_passing"),
                                        format_number(fast, UNIT_ROUNDED)),
               *failing = format_string("%s needs %s%s s where it fails",
                                        text_at(proposal, "fastest_failing"), over,
                                        format_number(slow, UNIT_ROUNDED));
    if (!(limit > 0))
        return format_string("No time limit separates the programs with a margin: %s, and %s.",
                             passing, failing);
    return format_string("Proposed time limit: %g s. %s, a margin of %s; %s.", limit, passing,
                         format_number(limit / fast, UNIT_FACTOR),
                         json_object_get(proposal, "fastest_failing")
                             ? format_string("%s, a margin of %s%s", failing, over,
                                             format_number(slow / limit, UNIT_FACTOR))
                             : "no program fails by time alone");
}

static void add_subtasks(report *r)
{
    json_t *rows = rows_new();
    foreach (group, r->json, "subtasks") {
        json_t *row = rows_add(rows, group);
        set_count(row, "subtask", json_array_size(rows));
        set_text(row, "earned_by", join_strings(texts_at(group, "earned_by"), " "));
    }
    if (json_array_size(rows) > 0)
        APPEND(r->tables, table_of("Subtasks", subtask_columns, rows));
}

report suite_report(json_t *document)
{
    report r = {"bench suite", .command = json_string_value(json_object_get(document, "command")),
                .scope = scope_of(document), .json = document};
    json_t *records = rows_new(), *programs = program_rows(document);
    uint64_t cases = 0;
    foreach (file, document, "files") {
        rows_add(records, file);
        cases += count_at(file, "cases");
        APPEND(r.checks, (check){text_at(file, "name"), .notes = CELLS(text_at(file, "purpose"))});
    }
    APPEND(r.tables, table_of("Files", file_fields, records));
    add_subtasks(&r);
    for (size_t i = 0; i < json_array_size(programs); i++)
        add_suite_program(&r, json_array_get(programs, i), records);
    if (json_array_size(programs) > 0)
        APPEND(r.tables, table_of("Which files fail which program", program_columns, programs));
    r.records = records_of(file_fields, records);
    add_notes(&r, notes_of_programs(json_object_get(document, "programs"), "notes"));
    add_notes(&r, texts_at(document, "notes"));
    if (json_object_get(document, "proposal"))
        add_note(&r, proposal_note(json_object_get(document, "proposal")));
    else if (size_at(document, "subtasks") > 0 && json_array_size(programs) > 0)
        add_note(&r, "No program earns a subtask, so no time limit is proposed.");
    if (count_at(document, "max_n") > 0)
        add_note(&r,
                 format_string("Check the set with: bench validate --dialect %s --max-n %s %s",
                               text_at(document, "dialect"), cell_at(document, "max_n", UNIT_PLAIN),
                               quote_for_shell(text_at(document, "folder"))));
    const string_list survivors = texts_at(document, "survivors");
    if (survivors.count > 0)
        add_failed_check(
            &r, "survivors", "not caught",
            format_string("No file fails %s; raise --files.", join_strings(survivors, ", ")),
            false);
    r.outcome = size_at(document, "not_judged") > 0 ? OUTCOME_UNDECIDED
                : survivors.count > 0               ? OUTCOME_FAIL
                                                    : OUTCOME_PASS;
    r.verdict = format_string(
        "%s: wrote %s with %s to %s, as %s, seed %s", r.outcome == OUTCOME_PASS ? "PASS" : "FAIL",
        format_quantity(size_at(document, "files"), "test"), format_quantity(cases, "case"),
        text_at(document, "folder"), text_at(document, "dialect"), text_at(document, "seed"));
    return r;
}

/* Every program of a set was judged, so the document has them all, in order. */
static void write_subtasks(json_t *document, const suite_result *suite)
{
    json_t *groups = json_add_array(document, "subtasks");
    for (size_t i = 0; i < suite->subtasks.count; i++) {
        const subtask group = suite->subtasks.items[i];
        json_t *row =
            json_pack("{s:i, s:i}", "max_n", (int)group.floors, "points", (int)group.points);
        json_array_append_new(groups, row);
        json_t *earners = json_add_array(row, "earned_by");
        for (size_t p = 0; p < suite->judged.programs.count; p++) {
            json_t *program = json_array_get(json_object_get(document, "programs"), p);
            const bool earns = suite->subtasks_passed[p] > i;
            set_count(program, "score", count_at(program, "score") + (earns ? group.points : 0));
            if (earns)
                json_array_append(earners, json_object_get(program, "path"));
        }
    }
}

report report_suite(const suite_result *suite)
{
    json_t *document = write_fields(json_document("suite"), suite_fields, suite);
    set_text(document, "dialect", dialects[suite->dialect].name);
    json_t *files = json_add_array(document, "files");
    for (size_t i = 0; i < suite->files.count; i++) {
        json_t *row = write_row(files, file_fields, &suite->files.items[i]);
        set_count(row, "cases", suite->files.items[i].cases.count);
        if (suite->subtasks.count > 0)
            set_count(row, "subtask", suite->files.items[i].subtask + 1);
    }
    write_programs(document, &suite->judged);
    write_subtasks(document, suite);
    set_count(document, "max_n", suite->most_floors);
    json_object_set_new(document, "time_limit", json_real(suite->limits.seconds));
    set_count(document, "memory_limit", suite->limits.memory_bytes);
    if (suite->proposal.slowest_passing)
        json_object_set_new(document, "proposal",
                            write_fields(json_object(), proposal_fields, &suite->proposal));
    return suite_report(document);
}
