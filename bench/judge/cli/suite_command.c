#include "bench/judge/cli/commands.h"
#include "bench/judge/cli/program_config.h"
#include "bench/judge/report/reports.h"
#include "bench/judge/testset/choose_files.h"
#include "bench/judge/testset/write_files.h"
#include "support/interrupt.h"

#include <string.h>

enum { MAX_FILES = 99, MAX_POINTS = 1000000 };

static const option OPTION_FILES = {"files", "COUNT"};
static const option OPTION_FORCE = {.name = "force"};
static const option OPTION_LAYOUT = {"layout", "NAME"};
static const option OPTION_SUBTASKS = {"subtasks", "N:POINTS,..."};

typedef struct suite_config {
    program_config programs;
    suite_result empty_suite; /* the fields that the options determine */
    const layout *layout;
    size_t max_files;
    bool overwrites;
} suite_config;

/* The last subtask's N is the problem's. */
static void parse_subtasks(option_parser *parser, size_t max_files, judge_options *options,
                           suite_result *suite)
{
    const string_list items = parse_list_option(parser, &OPTION_SUBTASKS);
    uint32_t floors = 0;
    for (size_t i = 0; i < items.count && parser->ok; i++) {
        const char *item = items.items[i], *colon = strchr(item, ':');
        if (!colon) {
            reject(
                parser,
                "--subtasks takes each one's largest N and points, as in 200:40,1e5:60, not '%s'",
                item);
            return;
        }
        const subtask next = {
            (uint32_t)parse_integer(parser, &OPTION_SUBTASKS,
                                    format_string("%.*s", (int)(colon - item), item), 1,
                                    MOST_JUDGE_FLOORS),
            (uint32_t)parse_integer(parser, &OPTION_SUBTASKS, colon + 1, 1, MAX_POINTS)};
        if (next.floors <= floors)
            reject(parser, "--subtasks needs each N above the one before, but %u follows %u",
                   next.floors, floors);
        floors = next.floors;
        APPEND(suite->subtasks, next);
    }
    if (items.count == 0)
        return;
    if (has_option(parser, &OPTION_MAX_N) && options->most_floors != floors)
        reject(parser, "--max-n is %u, but the last subtask's N is %u", options->most_floors,
               floors);
    if (max_files <= items.count)
        reject(parser, "the sample and %s need more than %s",
               format_quantity(items.count, "subtask"), format_quantity(max_files, "file"));
    options->most_floors = floors;
}

static const layout *parse_layout(option_parser *parser)
{
    string_list names = {0};
    for (size_t i = 0; i < LAYOUT_COUNT; i++)
        APPEND(names, layouts[i].name);
    return &layouts[parse_choice_option(parser, &OPTION_LAYOUT, names, 0)];
}

static suite_config parse_suite_config(option_parser *parser)
{
    const layout *shape = parse_layout(parser);
    suite_config config = {
        .layout = shape,
        .max_files = parse_integer_option(parser, &OPTION_FILES, 1, MAX_FILES,
                                          shape->most_tests ? shape->most_tests : MAX_FILES),
        .programs = parse_program_config(parser, DIALECT_HDU),
        .overwrites = has_option(parser, &OPTION_FORCE)};
    config.empty_suite =
        (suite_result){.folder = get_last_value(parser, &OPTION_OUT, ""),
                       .dialect = config.programs.options.dialect,
                       .is_for_icpc = strcmp(shape->name, "icpc") == 0,
                       .most_seconds = has_option(parser, &OPTION_FILES) ? 0 : shape->most_seconds};
    parse_subtasks(parser, config.max_files, &config.programs.options, &config.empty_suite);
    if (!*config.empty_suite.folder)
        reject(parser, "suite needs a directory to write to, as in 'bench suite --out tests'");
    return config;
}

static exit_code run_suite_command(const suite_config *config, const command_context *context,
                                   error *err)
{
    suite_result suite = config->empty_suite;
    if (!find_programs(&config->programs, &suite.judged, err))
        return EXIT_ERROR;
    catch_interrupts();
    if (!suite_may_write(suite.folder, config->layout, config->overwrites, err) ||
        !suite_choose(&config->programs.options, config->max_files, &suite, err) ||
        !suite_write(&suite, config->layout, config->overwrites, err))
        return EXIT_ERROR;
    return write_reports(&context->output, report_suite(&suite), err);
}

static exit_code execute_suite(option_parser *parser, const command_context *context)
{
    const suite_config config = parse_suite_config(parser);
    return parser->ok ? run_suite_command(&config, context, parser->err) : EXIT_ERROR;
}

const subcommand suite_command = {
    .name = "suite",
    .summary = "write a test set for a judge",
    .operands = "--out DIR [PROGRAM|DIR...]",
    .max_operands = SIZE_MAX,
    .options =
        (const option_help[]){
            {&OPTION_OUT, "the directory to write to, or NAME.zip"},
            {&OPTION_DIALECT, "hdu or luogu (hdu)"},
            {&OPTION_FILES, "the most tests to write (99, or as many as hydro takes)"},
            {&OPTION_LAYOUT, "flat, or a whole package: icpc, luogu or hydro (flat)"},
            MAX_N_HELP,
            {&OPTION_SUBTASKS, "groups by largest N, with their points, as in 10:20,200:30,1e5:50"},
            {&OPTION_FORCE, "replace a set that is there already"},
            {&OPTION_TIME, "for finding an input that breaks each program (5)"},
            PROGRAM_HELP,
            FORMAT_HELP,
            {0}},
    .details = "Writes the sample, the boundaries, the extremes and a spread of answers. Given\n"
               "programs, it makes sure that each wrong one fails, and says on which files. They\n"
               "run in a sandbox.",
    .examples = "  bench suite --out tests\n"
                "  bench suite --out tests --subtasks 200:40,1e5:60 submissions/\n"
                "  bench suite --out tests --dialect luogu --force submissions/",
    .execute = execute_suite,
};
