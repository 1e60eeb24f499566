#include "bench/judge/testset/layout.h"

#include "bench/judge/testset/icpc_package.h"
#include "bench/judge/testset/manifest.h"
#include "bench/judge/verdict/answers.h"
#include "support/files.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { FULL_SCORE = 100 };

static long milliseconds(const suite_result *suite)
{
    return lround(1000 * suite->limits.seconds);
}

static bool describe_for_luogu(package *p, FILE *config, error *err)
{
    (void)err;
    suite_result *suite = p->suite;
    const bool grouped = suite->subtasks.count > 0;
    for (size_t i = 0; i < suite->files.count; i++) {
        const suite_file *file = &suite->files.items[i];
        /* The later files take what is left over, so that the shares add up. */
        const size_t score = grouped ? suite->subtasks.items[file->subtask].points
                                     : (FULL_SCORE + i) / suite->files.count;
        fprintf(config, "%s:\n  timeLimit: %ld\n  memoryLimit: %zu\n  score: %zu\n", file->name,
                milliseconds(suite), suite->limits.memory_bytes >> 10, score);
        fprintf(config, "  subtaskId: %zu\n", grouped ? file->subtask + 1 : 0);
    }
    if (grouped)
        APPEND(suite->judged.notes,
               "On Luogu's page, score each subtask by the minimum of its tests, which config.yml "
               "cannot say. Nor can it make a subtask need the earlier ones.");
    return true;
}

static void list_cases_for_hydro(const suite_result *suite, size_t group, FILE *config)
{
    fputs("    cases:\n", config);
    for (size_t i = 0; i < suite->files.count; i++) {
        const suite_file *file = &suite->files.items[i];
        if (file->subtask == group)
            fprintf(config, "      - input: %s\n        output: %s\n", file->name,
                    path_with_extension(file->name, ".out"));
    }
}

static bool describe_for_hydro(package *p, FILE *config, error *err)
{
    (void)err;
    const suite_result *suite = p->suite;
    fprintf(config, "type: default\ntime: %ldms\nmemory: %zum\nsubtasks:\n", milliseconds(suite),
            howmany(suite->limits.memory_bytes, (size_t)1 << 20));
    if (suite->subtasks.count == 0) {
        fprintf(config, "  - id: 1\n    score: %d\n    type: sum\n", FULL_SCORE);
        list_cases_for_hydro(suite, 0, config);
    }
    string_list earlier = {0};
    for (size_t i = 0; i < suite->subtasks.count; i++) {
        fprintf(config, "  - id: %zu\n    score: %" PRIu32 "\n    type: min\n    if: [%s]\n", i + 1,
                suite->subtasks.items[i].points, join_strings(earlier, ", "));
        list_cases_for_hydro(suite, i, config);
        APPEND(earlier, format_string("%zu", i + 1));
    }
    return true;
}

const layout layouts[LAYOUT_COUNT] = {
    {"flat", "", "", NULL, ".out"},
    {"icpc", "data/sample/", "data/secret/", "subtask", ".ans", "problem.yaml",
     .other_parts = "problem_statement/ statement/ input_validators/ submissions/ testdata.yaml "
                    "test_group.yaml problem.txt",
     .describe = describe_for_icpc},
    {"luogu", "", "", NULL, ".out", "config.yml", .describe = describe_for_luogu,
     .most_zipped_megabytes = 50, .most_megabytes = 100},
    /* By default Hydro takes under 100 files: the config, and two for each test. */
    {"hydro", "", "", NULL, ".out", "config.yaml", .describe = describe_for_hydro, .most_tests = 49,
     .most_seconds = 60},
};

const char *layout_test_name(const layout *shape, size_t number, size_t group)
{
    const bool is_grouped = group > 0 && shape->subtask_folder;
    return format_string(
        "%s%s%02zu", number == 1 && !is_grouped ? shape->sample_folder : shape->secret_folder,
        is_grouped ? format_string("%s%02zu/", shape->subtask_folder, group) : "", number);
}

void package_add(package *p, const char *name, const char *text)
{
    APPEND(p->files, (package_file){name, text});
}

bool package_add_test(package *p, size_t number, size_t group, const suite_file *file, error *err)
{
    const char *stem = layout_test_name(p->shape, number, group);
    const case_span cases = span_of(&file->cases);
    pages scratch = {0};
    int32_t *answers = allocate(cases.count, sizeof *answers);
    const bool ok = prove_answers(cases, &scratch, answers, err);
    string_builder text;
    FILE *stream = begin_string(&text);
    for (size_t i = 0; i < cases.count; i++)
        fprintf(stream, "%" PRId32 "\n", answers[i]);
    APPEND(p->files, (package_file){format_string("%s.in", stem), .cases = cases});
    package_add(p, format_string("%s%s", stem, p->shape->answer_extension), end_string(&text));
    free(answers);
    pages_release(&scratch);
    return ok;
}

bool holds_given_program(const suite_result *suite, const char *path)
{
    for (size_t i = 0; i < suite->judged.programs.count; i++)
        if (path_is_within(suite->judged.programs.items[i].path, path))
            return true;
    return false;
}

bool package_make(package *p, suite_result *suite, const layout *shape, error *err)
{
    *p = (package){suite, shape};
    for (size_t i = 0; i < suite->files.count; i++) {
        suite_file *file = &suite->files.items[i];
        const size_t group = i > 0 && suite->subtasks.count ? file->subtask + 1 : 0;
        file->name = format_string("%s.in", layout_test_name(shape, i + 1, group));
        if (!package_add_test(p, i + 1, group, file, err))
            return false;
    }
    if (shape->most_tests > 0 &&
        (suite->files.count > shape->most_tests ||
         (double)suite->files.count * suite->limits.seconds > shape->most_seconds))
        APPEND(
            suite->judged.notes,
            format_string("Unless its settings are raised, %s takes at most %zu tests, whose time "
                          "limits add up to %g s; lower --files.",
                          shape->name, shape->most_tests, shape->most_seconds));
    if (!shape->describe)
        return true;
    const size_t tests = p->files.count;
    string_builder config;
    fprintf(begin_string(&config),
            "# The inputs pass: bench validate --dialect %s --max-n %" PRIu32 "\n",
            dialects[suite->dialect].name, suite->most_floors);
    const bool ok = shape->describe(p, config.stream, err);
    package_add(p, shape->config, end_string(&config));
    manifest_append(p->files.items + tests, p->files.count - tests);
    return ok;
}

bool package_write_file(const package *p, size_t index, FILE *stream)
{
    const package_file *file = &p->files.items[index];
    return file->text ? fputs(file->text, stream) >= 0 && fflush(stream) == 0
                      : write_input(stream, file->cases, p->suite->dialect);
}
