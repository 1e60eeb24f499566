#include "bench/judge/report/grades.h"

#include "bench/judge/report/json_rows.h"
#include "bench/judge/report/program_rows.h"
#include "bench/judge/report/short_names.h"

#include <string.h>

static string_list claim_of(const json_t *row)
{
    return split_string(text_at(row, "claim"), " ");
}

static const char *words_of(string_list words, size_t first, size_t end)
{
    return join_strings((string_list){words.items + first, end - first}, " ");
}

/* Where the members' claims differ, as in a size, each one's own words follow its name. */
static program_group group_of(const json_t *members)
{
    const size_t count = json_array_size(members);
    const string_list model = claim_of(json_array_get(members, 0));
    size_t head = model.count, tail = model.count, fewest = model.count;
    bool are_alike = true;
    for (size_t i = 1; i < count; i++) {
        const string_list own = claim_of(json_array_get(members, i));
        size_t same = 0;
        fewest = MIN(fewest, own.count);
        while (same < MIN(head, fewest) && strcmp(own.items[same], model.items[same]) == 0)
            same++;
        head = same;
        for (same = 0;
             same < MIN(tail, fewest) &&
             strcmp(own.items[own.count - 1 - same], model.items[model.count - 1 - same]) == 0;)
            same++;
        tail = same;
        are_alike &= head == own.count && head == model.count;
    }
    tail = MIN(tail, fewest - head);
    program_group made = {format_string("%s: %s%s%s%s", format_quantity(count, "program"),
                                        words_of(model, 0, head), are_alike ? "" : " ...",
                                        tail > 0 ? " " : "",
                                        words_of(model, model.count - tail, model.count))};
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(members, i);
        const string_list own = claim_of(row);
        APPEND(made.names, head + tail == own.count
                               ? text_at(row, "student")
                               : format_string("%s (%s)", text_at(row, "student"),
                                               words_of(own, head, own.count - tail)));
    }
    return made;
}

void add_likely_causes(report *r, const json_t *rows)
{
    json_t *by_id = json_permanent(json_object()), *members;
    const char *id;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        id = text_at(row, "explanation_id");
        if (*id && *text_at(row, "explanation"))
            json_array_append(json_object_get(by_id, id) ? json_object_get(by_id, id)
                                                         : json_add_array(by_id, id),
                              row);
    }
    for (size_t size = json_array_size(rows); size > 0; size--)
        json_object_foreach(by_id, id, members) if (json_array_size(members) == size)
            APPEND(r->causes, group_of(members));
}

void add_ranking(report *r, const json_t *rows)
{
    static const field columns[] = {
        {"student", .heading = "student"},
        {"rank", .heading = "rank", .unit = UNIT_COUNT},
        {"time", .heading = "time", .unit = UNIT_SECONDS},
        {"memory", .heading = "memory", .unit = UNIT_BYTES},
        {"growth", .heading = "growth"},
        {"language", .heading = "language"},
        {0},
    };
    json_t *ranked = rows_new();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const uint64_t rank = count_at(row, "rank");
        size_t place = json_array_size(ranked);
        while (place > 0 && count_at(json_array_get(ranked, place - 1), "rank") > rank)
            place--;
        if (rank > 0)
            json_array_insert(ranked, place, row);
    }
    if (json_array_size(ranked) > 0)
        APPEND(r->tables, table_of("Right programs, on the same hard cases", columns, ranked));
}

static table tests_of_one(string_list tests, const json_t *row)
{
    table list = {"Tests", "l", .is_detail = true};
    const string_list verdicts = texts_at(row, "test_verdicts");
    APPEND(list.rows, CELLS("test", "verdict"));
    for (size_t test = 0; test < tests.count; test++)
        APPEND(list.rows,
               CELLS(tests.items[test], test < verdicts.count ? verdicts.items[test] : ""));
    return list;
}

void add_test_grid(report *r, const json_t *rows)
{
    const string_list tests = short_names(texts_at(r->json, "tests"));
    if (tests.count == 0)
        return;
    if (json_array_size(rows) == 1) {
        APPEND(r->tables, tests_of_one(tests, json_array_get(rows, 0)));
        return;
    }
    table grid = {"Programs by tests", "lrl"};
    string_list headings = CELLS("student", "score"), totals = CELLS("programs that fail", "");
    uint64_t *failed = allocate_permanent(tests.count, sizeof *failed);
    append_strings(&headings, tests);
    APPEND(grid.rows, headings);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const string_list verdicts = texts_at(row, "test_verdicts");
        string_list cells = CELLS(text_at(row, "student"), text_at(row, "score_text"));
        for (size_t test = 0; test < tests.count; test++) {
            APPEND(cells, test < verdicts.count ? verdicts.items[test] : "");
            failed[test] += test < verdicts.count &&
                            strcmp(verdicts.items[test], verdict_codes[VERDICT_AC]) != 0;
        }
        APPEND(grid.rows, cells);
    }
    for (size_t test = 0; test < tests.count; test++)
        APPEND(totals, format_count(failed[test]));
    APPEND(grid.rows, totals);
    APPEND(r->tables, grid);
}
