#include "bench/judge/testset/icpc_package.h"

#include "support/files.h"

#include <inttypes.h>

static const char embedded_input_validator_c[] = {
#embed "package/input_validator.c" suffix(, 0)
};
static const char embedded_reference_c[] = {
#embed "package/reference.c" suffix(, 0)
};

static const char story[] =
    "\\problemname{Strange Lift}\n\n"
    "A building has $N$ floors, numbered from $1$ to $N$, and a lift with two buttons.\n"
    "Floor $i$ has a jump $K_i$. There, one button takes the lift up to floor $i + K_i$,\n"
    "and the other takes it down to floor $i - K_i$. A button does nothing if that floor\n"
    "does not exist.\n\n"
    "The lift is on floor $A$. How few presses take it to floor $B$?\n";

/* The most floors in one input, rounded up to one digit and zeros. */
static size_t most_floors_in_all(const suite_result *suite)
{
    size_t most = suite->most_floors, unit = 1;
    for (size_t i = 0; i < suite->files.count; i++)
        most = MAX(most, suite->files.items[i].cases.floors);
    while (most > 10 * unit)
        unit *= 10;
    return howmany(most, unit) * unit;
}

/* 100\,000 */
static const char *in_tex(uint64_t number)
{
    return join_strings(split_string(format_count(number), ","), "\\,");
}

static const char *statement(const suite_result *suite)
{
    const bool many = dialects[suite->dialect].has_many_cases;
    string_builder text;
    FILE *out = begin_string(&text);
    fprintf(out,
            "%s\n\\section*{Input}\n\n%s two lines. The first holds the integers $N$, $A$ and $B$\n"
            "($1 \\le N \\le %s$ and $1 \\le A, B \\le N$). The second holds the $N$ integers\n"
            "$K_1, \\ldots, K_N$ ($0 \\le K_i \\le N$).\n",
            story, many ? "The input has one or more cases, each of" : "The input has",
            in_tex(suite->most_floors));
    if (many)
        fprintf(out,
                "\nA line with a single $0$ follows the last case.\n"
                "The sum of $N$ over all cases is at most $%s$.\n",
                in_tex(most_floors_in_all(suite)));
    fprintf(
        out,
        "\n\\section*{Output}\n\n%s one line with the fewest presses, or with $-1$ if the lift\n"
        "cannot reach floor $B$. If $A = B$, the answer is $0$.\n",
        many ? "For each case, print" : "Print");
    if (suite->subtasks.count > 0)
        fputs("\n\\section*{Scoring}\n\nA subtask earns its points if all of its tests pass, and "
              "all those of the subtasks before it.\n",
              out);
    for (size_t i = 0; i < suite->subtasks.count; i++)
        fprintf(out, "\nSubtask %zu has $N \\le %s$, and earns %s.\n", i + 1,
                in_tex(suite->subtasks.items[i].floors),
                format_quantity(suite->subtasks.items[i].points, "point"));
    return end_string(&text);
}

/* DOMjudge does not read TeX. */
static const char *without_tex(const char *text)
{
    static const char *const plain[][2] = {
        {"\\problemname{", ""}, {"\\section*{", ""}, {"}", ""},   {"$", ""},
        {"\\ldots", "..."},     {"\\le", "<="},      {"\\,", ","}};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        text = replace_all(text, plain[i][0], plain[i][1]);
    return text;
}

static void add_sources(package *p)
{
    const suite_result *suite = p->suite;
    const char *floors = format_string("#define MOST_FLOORS %" PRIu32 "\n", suite->most_floors);
    /* Either name means English, and a package may have only one of them. */
    const char *plain_name = "problem_statement/problem.tex";
    package_add(p,
                path_exists(path_join(suite->folder, plain_name))
                    ? plain_name
                    : "problem_statement/problem.en.tex",
                statement(suite));
    package_add(p, "problem.txt", without_tex(statement(suite)));
    package_add(p, "input_validators/validator.c",
                format_string("%s#define MOST_FLOORS_IN_ALL %zu\n#define HAS_MANY_CASES %d\n\n%s",
                              floors, most_floors_in_all(suite),
                              dialects[suite->dialect].has_many_cases, embedded_input_validator_c));
    package_add(p, "submissions/accepted/reference.c",
                format_string("%s\n%s", floors, embedded_reference_c));
}

static void add_group(package *p, const char *folder, const char *on_reject, const char *flags,
                      uint64_t each, uint64_t most, uint32_t floors)
{
    package_add(p, path_join(folder, "testdata.yaml"),
                format_string("on_reject: %s\ngrader_flags: %s\naccept_score: %" PRIu64
                              "\nrange: 0 %" PRIu64 "\ninput_validator_flags: --max-n %" PRIu32
                              "\n",
                              on_reject, flags, each, most, floors));
}

/* Judging stops at the first subtask that fails, so each needs the earlier ones without holding
 * copies of their tests. The sample comes before them all, unless it is too large for the first. */
static bool add_groups(package *p, error *err)
{
    const suite_result *suite = p->suite;
    const layout *shape = p->shape;
    const suite_file *sample = &suite->files.items[0];
    const bool is_copied = sample->subtask > 0;
    uint64_t total = 0;
    for (size_t i = 0; i < suite->subtasks.count; i++) {
        const subtask *group = &suite->subtasks.items[i];
        total += group->points;
        add_group(p, path_dirname(layout_test_name(shape, 1, i + 1)), "break", "min first_error",
                  group->points, group->points, group->floors);
    }
    add_group(p, "data", is_copied ? "continue" : "break",
              is_copied ? "sum first_error ignore_sample" : "sum first_error", 0, total,
              suite->most_floors);
    add_group(p, shape->sample_folder, "break", "sum first_error", 0, 0, suite->most_floors);
    add_group(p, shape->secret_folder, "break", "sum first_error accept_if_any_accepted", 0, total,
              suite->most_floors);
    return !is_copied || package_add_test(p, 1, sample->subtask + 1, sample, err);
}

bool describe_for_icpc(package *p, FILE *config, error *err)
{
    const suite_result *suite = p->suite;
    const bool is_scored = suite->subtasks.count > 0;
    size_t memory_bytes = suite->limits.memory_bytes;
    add_sources(p);
    if (!add_submissions(p, &memory_bytes, err))
        return false;
    fprintf(config, "name: Strange Lift\n%s",
            is_scored ? "type: scoring\ngrading:\n  show_test_data_groups: true\n" : "");
    /* The format has no time limit: tools derive one from the accepted programs, or read this file.
     */
    fprintf(config, "limits:\n  memory: %zu\n  output: %zu\n  time_multiplier: 2\n",
            howmany(memory_bytes, (size_t)1 << 20),
            howmany(suite->limits.output_bytes, (size_t)1 << 20));
    package_add(p, ".timelimit", format_string("%g\n", suite->limits.seconds));
    if (is_scored)
        return add_groups(p, err);
    /* At a tiny N one file holds every case, and a package needs a secret test. */
    return suite->files.count > 1 || package_add_test(p, 2, 0, &suite->files.items[0], err);
}
