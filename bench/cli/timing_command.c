#include "bench/cli/commands.h"
#include "bench/cli/common/console.h"
#include "bench/cli/harness_config.h"
#include "bench/harness/timing/profile.h"
#include "bench/report/tables/reports.h"
#include "gen/text/reader.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

#define STDIN_NAME "stdin"

enum { DEFAULT_SECONDS = 4, GATE_SECONDS = 20, PROFILE_SECONDS = 5, MAX_BATCH_SIZE = 100'000'000 };

static const option OPTION_BATCH = {"batch", "CASES"};
static const option OPTION_INPUT = {"input", "FILE"};
static const option OPTION_PROFILE = {"profile", "SOLVER", .is_value_optional = true};

typedef struct timing_config {
    harness_config harness;
    timing_options workload; /* without its inputs */
    string_list input_paths;
    bool reads_stdin;
    const char *profiled_solver; /* "" for every plugin; NULL without --profile */
} timing_config;

static timing_options parse_workload(option_parser *parser)
{
    const size_list sizes = parse_sizes(parser);
    const family_list selected = parse_families(parser);
    timing_options workload = {
        .case_count = parse_integer_option(parser, &OPTION_CASES, 1, MAX_CASE_COUNT, 0),
        .batch_size = parse_integer_option(parser, &OPTION_BATCH, 1, MAX_BATCH_SIZE, 0),
        .counts_all_work = has_option(parser, &OPTION_DETAILS),
        .saves_slowest = has_option(parser, &OPTION_SLOWEST)};
    if (!has_option(parser, &OPTION_INPUT) || has_option(parser, &OPTION_FAMILY)) {
        FOR_EACH (floors, sizes)
            APPEND(workload.sizes, *floors);
        FOR_EACH (shape, selected)
            APPEND(workload.families, *shape);
    } else if (has_option(parser, &OPTION_N) || has_option(parser, &OPTION_CASES)) {
        reject(parser,
               "--n and --cases are for generated cases; beside --input, name those with --family");
    }
    const double default_seconds =
        has_option(parser, &OPTION_THRESHOLD) || has_option(parser, &OPTION_AGAINST) ? GATE_SECONDS
        : workload.case_count                                                        ? 0
                              : DEFAULT_SECONDS;
    workload.seconds =
        has_option(parser, &OPTION_PROFILE)
            ? parse_seconds(parser, &OPTION_TIME, PROFILE_SECONDS)
            : parse_real_option(parser, &OPTION_TIME, 0, MAX_SECONDS, default_seconds);
    return workload;
}

static timing_config parse_timing_config(option_parser *parser)
{
    static const option *const excluded_by_profile[] = {
        &OPTION_HISTORY,  &OPTION_ROW_THRESHOLD, &OPTION_SOLVER, &OPTION_SHARD,
        &OPTION_BASELINE, &OPTION_SLOWEST,       &OPTION_FORMAT, &OPTION_THRESHOLD,
        &OPTION_DETAILS,  &OPTION_HTML,          &OPTION_JUNIT,  &OPTION_SVG};
    timing_config config = {
        .workload = parse_workload(parser),
        .harness = parse_harness_config(
            parser, has_option(parser, &OPTION_PROFILE) ? HARNESS_PROFILE : HARNESS_TIMING, 1),
        .profiled_solver = get_last_value(parser, &OPTION_PROFILE, NULL)};
    if (config.profiled_solver && config.harness.solvers.timed_levels.count > 1)
        reject(parser, "--profile takes one instruction set");
    for (size_t i = 0; i < COUNT_OF(excluded_by_profile); i++)
        reject_combination(parser, excluded_by_profile[i], &OPTION_PROFILE);
    const string_list inputs = get_values(parser, &OPTION_INPUT);
    config.reads_stdin = contains_string(inputs, "-");
    FOR_EACH (path, inputs)
        if (strcmp(*path, "-") != 0)
            APPEND(config.input_paths, *path);
    return config;
}

/* A file's rows have its base name, or its path where the base name is ambiguous. */
static const char *choose_input_name(const char *path, string_list files,
                                     const timing_options *workload)
{
    const char *name = path_basename(path);
    bool is_ambiguous = strcmp(name, STDIN_NAME) == 0;
    FOR_EACH (other, files)
        is_ambiguous |= strcmp(*other, path) != 0 && strcmp(path_basename(*other), name) == 0;
    FOR_EACH (shape, workload->families)
        is_ambiguous |= strcmp((*shape)->name, name) == 0;
    return !is_ambiguous ? name : strchr(path, '/') ? path : path_join(".", path);
}

/* Reads standard input if `path` is NULL. */
[[nodiscard]] static bool load_input(const char *path, const char *name, timing_options *workload,
                                     string_list *notes, error *err)
{
    FOR_EACH (loaded, workload->inputs)
        if (strcmp(loaded->name, name) == 0)
            return true;
    case_list *cases = allocate_permanent(1, sizeof *cases);
    size_t outside_count = 0;
    if (!read_case_file(path, make_note_collector(notes), false, cases, &outside_count, err))
        return false;
    if (outside_count > 0)
        APPEND(*notes, format_string("%s: left out %s with A or B above N.", name,
                                     format_quantity(outside_count, "case")));
    if (cases->count > 0)
        APPEND(workload->inputs, (named_input){.name = name, .cases = span_of(cases)});
    else
        APPEND(*notes, format_string("%s contains no case.", name));
    return true;
}

[[nodiscard]] static bool load_inputs(const timing_config *config, const input_filter *filter,
                                      timing_options *workload, string_list *notes, error *err)
{
    string_list files = {0};
    if (!find_valid_inputs(config->input_paths, filter, &files, err))
        return false;
    FOR_EACH (path, files)
        if (!load_input(*path, choose_input_name(*path, files, workload), workload, notes, err))
            return false;
    if (config->reads_stdin && !load_input(NULL, STDIN_NAME, workload, notes, err))
        return false;
    return workload->inputs.count > 0 || (files.count == 0 && !config->reads_stdin) ||
           FAIL(err, "nothing was checked: %s contains no case",
                files.count ? files.items[0] : STDIN_NAME);
}

/* A profiler reads the symbols after the run, from the path that was loaded. */
[[nodiscard]] static bool keep_shared_object(solver_config *solver, const char *directory,
                                             error *err)
{
    const char *path =
        path_join(directory, format_string("%s-%08x.so", solver->plugin.stem, solver->plugin.hash));
    size_t length;
    char *image = file_read(solver->build.library, &length, err);
    atomic_file copy;
    const bool is_open =
        image && directory_create(directory, err) && atomic_file_open(&copy, path, err);
    if (is_open)
        fwrite(image, 1, length, copy.stream); /* the commit checks it */
    free(image);
    if (!is_open || !atomic_file_commit(&copy, err))
        return false;
    solver->build.library = path_make_absolute(path);
    print_diagnostic("the shared object of %s stays in %s", solver->name, path);
    return true;
}

/* The named solver; without a name, the plugins, or else `auto`. */
static bool select_profiled(const timing_config *config, solver_list all, solver_list *selected,
                            error *err)
{
    const plugin_selection *plugins = &config->harness.solvers.plugins;
    const char *name =
        *config->profiled_solver || plugins->arguments.count > 0 ? config->profiled_solver : "auto";
    const solver_config *named = *name ? resolve_solver(all, name, err) : NULL;
    if (*name && !named)
        return false;
    FOR_EACH (solver, all)
        if (named ? solver == named : solver->plugin.argument != NULL)
            APPEND(*selected, *solver);
    return true;
}

static exit_code profile_solvers(const timing_config *config, const command_context *context,
                                 const run_options *options, const timing_options *workload,
                                 string_list notes, error *err)
{
    solver_list solvers = {};
    if (!select_profiled(config, options->solvers, &solvers, err))
        return EXIT_ERROR;
    const char *directory = config->harness.output_directory;
    FOR_EACH (solver, solvers) {
        if (solver->plugin.compiler &&
            !keep_shared_object(solver, directory ? directory : "profile", err))
            return EXIT_ERROR;
        if (solver->is_reference)
            solver->max_floors = LIFT_MAX_FLOORS; /* since it is requested by name */
    }
    profile_result result = {.notes = notes};
    return run_profile(solvers, workload, options->seed, &result, err)
               ? write_reports(&context->output, report_profile(&result), err)
               : EXIT_ERROR;
}

static exit_code run_timing_command(const timing_config *config, const command_context *context,
                                    error *err)
{
    timing_options workload = config->workload;
    run_options options;
    run_result result = {0};
    if (!load_inputs(config, &context->component->input_filter, &workload, &result.notes, err) ||
        !prepare_run(&config->harness, &options, &result, err))
        return EXIT_ERROR;
    if (config->profiled_solver)
        return profile_solvers(config, context, &options, &workload, result.notes, err);
    return write_run_reports(&context->output, &result,
                             run_timing(&options, &workload, &result, err), err);
}

static exit_code execute_timing(option_parser *parser, const command_context *context)
{
    const timing_config config = parse_timing_config(parser);
    return parser->ok ? run_timing_command(&config, context, parser->err) : EXIT_ERROR;
}

const subcommand timing_command = {
    .operands = "\n       bench COMMAND [OPTION...] [ARGUMENT...]",
    .options =
        (const option_help[]){
            {&OPTION_N, "floors: sizes, or a range such as 100..1e7 (200)"},
            {&OPTION_CASES, "cases for each size, spread over the families (depends on N)"},
            {&OPTION_BATCH, "cases in one call to a solver (depends on N)"},
            {&OPTION_FAMILY, "only these families (all)"},
            {&OPTION_INPUT,
             "time this file's cases, in rows of their own; - is standard input; may be repeated"},
            {&OPTION_AGAINST, "gate the plugin against its version in that git revision"},
            {&OPTION_HISTORY,
             "time each commit of a range, such as v1..HEAD, that changes the plugin"},
            {&OPTION_DEFINE,
             "build the plugin with each value of a macro, and rank them; may be repeated"},
            {&OPTION_PROFILE, "show the hottest lines of the plugins, or of this solver"},
            {&OPTION_BASELINE, "state speed-ups against this solver or plugin (textbook)"},
            {&OPTION_THRESHOLD,
             "exit 1 if a solver is this much slower than the baseline (5 with --against)"},
            {&OPTION_ROW_THRESHOLD,
             "the limit for a single row; --threshold then holds only the mean"},
            {&OPTION_TIME, "the time limit for each size, while its intervals are wide (4; 0 with "
                           "--cases; 20 with --threshold); or how long --profile runs (5)"},
            {&OPTION_SLOWEST, "save each solver's slowest case under --out"},
            SEED_HELP,
            {&OPTION_ISA,
             "use this instruction set, or time several, as in scalar,avx2 (the best available)"},
            HARNESS_HELP,
            REPORT_HELP,
            SVG_HELP,
            DETAILS_HELP,
            {&OPTION_VERSION, "show the version"},
            {0}},
    .details = "Cross-checks and times solvers for the strange lift (HDU 1548, Luogu P1135).\n"
               "Exit codes: 0 success, 1 a finding, 2 an error, 130 interrupted.",
    .examples = "  bench --n 200 --cases 100000\n"
                "  bench --n 100..1e6 --solver auto,textbook --html report.html\n"
                "  bench --plugin mine.c --against origin/main\n"
                "  bench --plugin mine.c --define WIDTH=8,16,32",
    .execute = execute_timing,
};
