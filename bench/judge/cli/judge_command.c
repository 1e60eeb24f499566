#include "bench/cli/common/console.h"
#include "bench/judge/cli/commands.h"
#include "bench/judge/cli/feedback.h"
#include "bench/judge/cli/program_config.h"
#include "bench/judge/explain/explain.h"
#include "bench/judge/grade/cost.h"
#include "bench/judge/grade/rank.h"
#include "bench/judge/report/reports.h"
#include "bench/judge/testset/package_rules.h"
#include "bench/judge/verdict/judge.h"
#include "support/interrupt.h"
#include "support/printable.h"

static const option OPTION_TESTS = {"tests", "DIR"};

typedef struct judge_config {
    program_config programs;
    string_list test_paths;
    const char *output_directory, *feedback_directory; /* NULL without their options */
    bool has_max_floors;
} judge_config;

static judge_config parse_judge_config(option_parser *parser)
{
    if (parser->line->operands.count == 0 && !has_option(parser, &OPTION_COMMAND))
        reject(parser, "judge needs a program or a directory, as in 'bench judge solution.cpp'");
    reject_combination(parser, &OPTION_CASES, &OPTION_TESTS);
    const char *feedback = get_last_value(parser, &OPTION_FEEDBACK, NULL);
    if (feedback && (!*feedback || *feedback == '-'))
        reject(parser, "--feedback needs a directory name");
    return (judge_config){.programs = parse_program_config(parser, DIALECT_UNKNOWN),
                          .test_paths = get_values(parser, &OPTION_TESTS),
                          .output_directory = get_last_value(parser, &OPTION_OUT, NULL),
                          .feedback_directory = feedback,
                          .has_max_floors = has_option(parser, &OPTION_MAX_N)};
}

/* Returns whether any program has its verdict. An unfinished one may have a saved input. */
static bool name_unfinished(const judge_result *result)
{
    bool has_verdict = false;
    for (const program_result *p = result->programs.items;
         p < result->programs.items + result->programs.count; p++) {
        has_verdict |= !p->trouble;
        if (p->trouble && p->finding.saved)
            print_diagnostic("%s fails on %s", p->path, p->finding.saved);
        if (p->trouble && !result->partial)
            print_diagnostic("%s was not judged: %s", p->path, p->trouble);
    }
    return has_verdict;
}

/* Without --max-n, a package's own largest N holds. */
static void take_largest_floors(string_list tests, judge_options *options)
{
    uint32_t most = 0;
    for (size_t i = 0; i < tests.count; i++)
        most = MAX(most, package_rules_for(tests.items[i]).most_floors);
    if (most > 0) {
        options->most_floors = MIN(most, MOST_JUDGE_FLOORS);
        options->rerun =
            append_argument(options->rerun, "max-n", format_string("%u", options->most_floors));
    }
}

/* Measuring may yet find a failure. */
static bool measure_or_explain(submission *s, size_t index, void *context)
{
    (void)index;
    (void)context;
    return (has_failed(s) || measure_cost(s)) && (!has_failed(s) || explain_failure(s));
}

static exit_code run_judge_command(const judge_config *config, const command_context *context,
                                   error *err)
{
    judge_options options = config->programs.options;
    options.out = config->output_directory ? config->output_directory : DEFAULT_FAILURE_DIRECTORY;
    judge_result result;
    string_list tests = {0}, feedback = {0};
    if ((config->output_directory && !prepare_failure_directory(options.out, err)) ||
        !find_programs(&config->programs, &result, err) ||
        !find_valid_inputs(config->test_paths, &context->component->input_filter, &tests, err) ||
        (config->feedback_directory &&
         !prepare_feedback(config->feedback_directory, &context->output, &result, &feedback, err)))
        return EXIT_ERROR;
    if (!config->has_max_floors)
        take_largest_floors(tests, &options);
    const string_list *answer_files = answers_for_each(tests, &result.wrong_tests, err);
    catch_interrupts();
    if (!answer_files ||
        !judge_programs(&options, tests, answer_files, make_note_collector(&result.notes),
                        measure_or_explain, &result, err) ||
        (!name_unfinished(&result) && result.partial))
        return EXIT_ERROR;
    rank_programs(&result);
    const exit_code code = write_reports(&context->output, report_judgement(&result), err);
    return write_feedback(feedback, &result, err) ? code : EXIT_ERROR;
}

static exit_code execute_judge(option_parser *parser, const command_context *context)
{
    const judge_config config = parse_judge_config(parser);
    return parser->ok ? run_judge_command(&config, context, parser->err) : EXIT_ERROR;
}

const subcommand judge_command = {
    .name = "judge",
    .summary = "find the smallest input that breaks a program",
    .operands = "PROGRAM|DIR...",
    .max_operands = SIZE_MAX,
    .options =
        (const option_help[]){
            {&OPTION_TIME, "CPU time for random and guided cases (5; less in a class)"},
            {&OPTION_CASES, "add random cases up to this many, with no guided search"},
            {&OPTION_DIALECT, "hdu (many cases) or luogu (one); found by trying if not given"},
            {&OPTION_TESTS, "score on these .in files only, and check their .out or .ans"},
            MAX_N_HELP,
            PROGRAM_HELP,
            FAILURE_HELP,
            REPORT_HELP,
            {&OPTION_FEEDBACK, "also write a page for each program, to hand back"},
            {0}},
    .details = "Takes C, C++, Pascal, Rust, Go, Java, Python, JavaScript and executables.\n"
               "A program runs in a sandbox: it can read the system and its toolchain, write its\n"
               "own directory, and reach no socket or other process.",
    .examples = "  bench judge solution.cpp\n"
                "  bench judge submissions/ --html class.html --feedback pages\n"
                "  bench judge --command 'ruby {}' lift.rb",
    .execute = execute_judge,
};
