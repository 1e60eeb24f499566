#include "bench/judge/cli/program_config.h"

#include "bench/cli/common/console.h"
#include "bench/judge/sandbox/sandbox.h"
#include "bench/judge/verdict/find_submissions.h"
#include "support/files.h"

#include <popt.h>

enum { DEFAULT_SECONDS = 5, MAX_MEGABYTES = 1 << 20 };

uint32_t parse_max_floors(option_parser *parser, uint32_t fallback)
{
    return (uint32_t)parse_integer_option(parser, &OPTION_MAX_N, 1, MOST_JUDGE_FLOORS, fallback);
}

static size_t parse_megabytes(option_parser *parser, const option *key)
{
    return (size_t)(parse_real_option(parser, key, 1, MAX_MEGABYTES, 0) * MEGABYTE);
}

/* Splits at blanks and quotes, as a shell would, but expands nothing. */
static string_list parse_command(option_parser *parser)
{
    const char *text = get_last_value(parser, &OPTION_COMMAND, NULL), **argv = NULL;
    int argc = 0;
    if (!text)
        return (string_list){0};
    if (poptParseArgvString(text, &argc, &argv) == 0)
        return (string_list){.items = make_permanent((void *)argv), .count = (size_t)argc};
    reject(parser, "--command takes a program and its arguments, as in 'ruby {}', not '%s'", text);
    return (string_list){0};
}

static string_list parse_allowed_paths(option_parser *parser)
{
    const string_list paths = get_values(parser, &OPTION_ALLOW);
    string_list resolved = {0};
    FOR_EACH (path, paths) {
        const char *canonical = path_resolve(*path);
        if (canonical)
            APPEND(resolved, canonical);
        else
            reject(parser, "--allow takes a file or directory that exists, not '%s'", *path);
    }
    return resolved;
}

program_config parse_program_config(option_parser *parser, dialect default_dialect)
{
    static const option *const rerun_options[] = {&OPTION_COMMAND,
                                                  &OPTION_TIME_LIMIT,
                                                  &OPTION_WALL_LIMIT,
                                                  &OPTION_MEMORY_LIMIT,
                                                  &OPTION_STACK_LIMIT,
                                                  &OPTION_OUTPUT_LIMIT,
                                                  &OPTION_MAX_N,
                                                  &OPTION_OUT,
                                                  &OPTION_ALLOW,
                                                  &OPTION_NO_SANDBOX,
                                                  NULL};
    const judge_options options = {
        .seed = parse_seed(parser, 1),
        .cases = parse_integer_option(parser, &OPTION_CASES, 1, MAX_CASE_COUNT, NO_CASE_LIMIT),
        .most_floors = parse_max_floors(parser, JUDGE_FLOORS),
        .seconds = parse_search_seconds(parser, DEFAULT_SECONDS),
        .shrink_seconds = parse_shrink_seconds(parser),
        .shares_seconds = !has_option(parser, &OPTION_TIME) && !has_option(parser, &OPTION_CASES),
        .dialect = parse_dialect(parser, default_dialect),
        .limits = {.seconds = parse_seconds(parser, &OPTION_TIME_LIMIT, 0),
                   .wall_seconds = parse_seconds(parser, &OPTION_WALL_LIMIT, 0),
                   .memory_bytes = parse_megabytes(parser, &OPTION_MEMORY_LIMIT),
                   .output_bytes = parse_megabytes(parser, &OPTION_OUTPUT_LIMIT),
                   .stack_bytes = parse_megabytes(parser, &OPTION_STACK_LIMIT)},
        .command = parse_command(parser),
        .no_sandbox = has_option(parser, &OPTION_NO_SANDBOX),
        .allowed = parse_allowed_paths(parser),
        .rerun = append_given_options(parser, "bench judge", rerun_options),
        .threads = parse_thread_count(parser),
        .progress = show_progress};
    return (program_config){.options = options,
                            .paths = parser->line->operands,
                            .command_text = get_last_value(parser, &OPTION_COMMAND, NULL),
                            .rerun_command = format_rerun_command(parser, options.seed)};
}

bool find_programs(const program_config *config, judge_result *result, error *err)
{
    const bool has_command = config->options.command.count > 0;
    if (!config->options.no_sandbox && (config->paths.count > 0 || has_command) &&
        !sandbox_available(err))
        return false;
    *result = (judge_result){.command = config->rerun_command, .seed = config->options.seed};
    if (!find_submissions(config->paths, has_command, result, err))
        return false;
    if (config->paths.count == 0 && has_command)
        APPEND(result->programs, (program_result){.path = config->command_text});
    return true;
}
