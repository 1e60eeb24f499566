#include "bench/cli/harness_config.h"

#include "bench/cli/common/console.h"
#include "bench/harness/statistics/gate.h"
#include "bench/report/tables/reports.h"
#include "gen/model/instruction_set.h"
#include "support/interrupt.h"

#include <math.h>
#include <string.h>

enum { MAX_PERCENT = 100'000, MAX_SHARDS = 1'000'000'000, AGAINST_PERCENT = 5 };
static constexpr double HISTORY_SHRINK_SECONDS = 0.25; /* many commits may have one bug */

double parse_threshold(option_parser *parser, double default_percent)
{
    return parse_real_option(parser, &OPTION_THRESHOLD, 0, MAX_PERCENT, default_percent) / 100;
}

static shard parse_shard(option_parser *parser)
{
    const char *text = get_last_value(parser, &OPTION_SHARD, "1/1"), *slash = strchr(text, '/');
    if (!slash) {
        reject(parser, "--shard takes I/M, as in 2/8, not '%s'", text);
        return (shard){0};
    }
    const uint64_t count = parse_integer(parser, &OPTION_SHARD, slash + 1, 1, MAX_SHARDS);
    const char *index = format_string("%.*s", (int)(slash - text), text);
    return (shard){.index = parse_integer(parser, &OPTION_SHARD, index, 1, count), .count = count};
}

/* "auto" for "auto@avx2". A plugin's name may end like that too, and is left as it is. */
static const char *strip_isa_suffix(const char *name)
{
    for (unsigned level = 0; level < ISA_COUNT; level++) {
        const char *stripped = replace_all(name, format_string("@%s", lift_isa_name(level)), "");
        if (lift_solver_find(stripped))
            return stripped;
    }
    return name;
}

/* The baseline joins any selection of solvers or plugins, which then excludes the other solvers. */
static string_list parse_solver_names(option_parser *parser, harness_mode mode,
                                      const char *baseline)
{
    string_list names = parse_list_option(parser, &OPTION_SOLVER);
    const bool has_plugin = has_option(parser, &OPTION_PLUGIN);
    if (mode == HARNESS_SLOWEST && names.count == 0 && !has_plugin)
        APPEND(names, "auto");
    const char *copied = baseline ? capture_regex("^(.+)#[0-9]+(@[a-z0-9]+)?$", baseline) : NULL;
    if (baseline && (names.count > 0 || has_plugin) &&
        !(copied && contains_string(names, copied)) &&
        !contains_string(names, strip_isa_suffix(baseline)))
        APPEND(names, strip_isa_suffix(baseline));
    return names;
}

static plugin_selection parse_plugin_selection(option_parser *parser, harness_mode mode)
{
    const plugin_selection selection = {
        .arguments = get_values(parser, &OPTION_PLUGIN),
        .against = get_last_value(parser, &OPTION_AGAINST, NULL),
        .history = get_last_value(parser, &OPTION_HISTORY, NULL),
        .defines = get_values(parser, &OPTION_DEFINE),
        .layout_count = mode == HARNESS_TIMING || mode == HARNESS_SLOWEST ? CODE_LAYOUT_COUNT : 1};
    reject_combination(parser, &OPTION_AGAINST, &OPTION_BASELINE);
    reject_combination(parser, &OPTION_AGAINST, &OPTION_HISTORY);
    reject_combination(parser, &OPTION_DEFINE, &OPTION_HISTORY);
    if ((selection.against || selection.history || selection.defines.count > 0) &&
        selection.arguments.count != 1)
        reject(parser, "--%s needs exactly one --plugin",
               selection.against   ? "against"
               : selection.history ? "history"
                                   : "define");
    if (selection.history && !strstr(selection.history, ".."))
        reject(parser, "--history takes a range such as v1..HEAD, not '%s'", selection.history);
    return selection;
}

static solver_selection parse_solver_selection(option_parser *parser, harness_mode mode,
                                               const char *baseline)
{
    solver_selection selection = {.names = parse_solver_names(parser, mode, baseline),
                                  .plugins = parse_plugin_selection(parser, mode),
                                  .plugins_replace_builtins = mode == HARNESS_FUZZ ||
                                                              has_option(parser, &OPTION_HISTORY) ||
                                                              has_option(parser, &OPTION_DEFINE),
                                  .omits_sanitizers = has_option(parser, &OPTION_NO_SANITIZERS),
                                  .timeout = parse_seconds(parser, &OPTION_TIMEOUT, 0)};
    const isa_list levels = mode <= HARNESS_PROFILE ? parse_isa_list(parser) : (isa_list){};
    selection.timed_levels = (level_list){levels.items, levels.count};
    selection.max_level = levels.count > 0 ? 0 : parse_isa(parser);
    FOR_EACH (level, levels)
        selection.max_level = MAX(selection.max_level, *level);
    selection.min_level = has_option(parser, &OPTION_ISA) ? selection.max_level : 0;
    return selection;
}

harness_config parse_harness_config(option_parser *parser, harness_mode mode, uint64_t default_seed)
{
    const char *against = get_last_value(parser, &OPTION_AGAINST, NULL);
    const bool has_series =
        has_option(parser, &OPTION_HISTORY) || has_option(parser, &OPTION_DEFINE);
    harness_config config = {.is_gate = has_option(parser, &OPTION_THRESHOLD) || against,
                             .output_directory = get_last_value(parser, &OPTION_OUT, NULL)};
    config.baseline = get_last_value(parser, &OPTION_BASELINE,
                                     against ? get_revision_name(against)
                                     : (config.is_gate && !has_series) || mode == HARNESS_SLOWEST
                                         ? BASELINE_SOLVER
                                         : NULL);
    config.solvers = parse_solver_selection(parser, mode, config.baseline);
    config.threshold = parse_threshold(parser, against ? AGAINST_PERCENT : 0);
    config.row_threshold =
        parse_real_option(parser, &OPTION_ROW_THRESHOLD, 0, MAX_PERCENT, NAN) / 100;
    if (!isnan(config.row_threshold) && !config.is_gate)
        reject(parser, "--row-threshold needs --threshold or --against");
    config.seed = parse_seed(parser, default_seed);
    config.shard = parse_shard(parser);
    config.thread_count = parse_thread_count(parser);
    config.shrink_seconds =
        has_option(parser, &OPTION_HISTORY) && !has_option(parser, &OPTION_SHRINK_TIME)
            ? HISTORY_SHRINK_SECONDS
            : parse_shrink_seconds(parser);
    config.rerun_command = format_rerun_command(parser, config.seed);
    config.unseeded_command = strip_seed_option(parser->line->text, config.seed);
    return config;
}

bool prepare_run(const harness_config *config, run_options *options, run_result *result, error *err)
{
    const char *directory = config->output_directory;
    *options = (run_options){
        .min_level = config->solvers.min_level,
        .max_level = config->solvers.max_level,
        .seed = config->seed,
        .shard = config->shard,
        .thread_count = config->thread_count,
        .triage = {.output_directory = directory ? directory : DEFAULT_FAILURE_DIRECTORY,
                   .shrink_seconds = config->shrink_seconds,
                   .progress = show_progress}};
    kernels_use_isa(options->max_level);
    result->command = config->rerun_command;
    result->unseeded_command = config->unseeded_command;
    result->is_gate = config->is_gate;
    result->threshold = config->threshold;
    result->has_row_threshold = !isnan(config->row_threshold);
    result->row_threshold = result->has_row_threshold ? config->row_threshold : 0;
    catch_interrupts();
    if ((directory && !prepare_failure_directory(directory, err)) ||
        !load_solvers(&config->solvers, &options->solvers, &result->series, err))
        return false;
    FOR_EACH (entry, result->series.entries)
        if (!result->baseline && !entry->is_broken && result->series.entries.count > 1)
            result->baseline = entry->name;
    if (!config->baseline)
        return !config->is_gate || result->baseline ||
               FAIL(err, "--threshold needs a second value or --baseline");
    const solver_config *baseline = resolve_solver(options->solvers, config->baseline, err);
    if (!baseline)
        return false;
    result->baseline = baseline->name;
    return options->solvers.count > 1 ||
           FAIL(err, "there is nothing to compare with the baseline '%s'; add a solver or a plugin",
                config->baseline);
}

exit_code write_run_reports(const output_config *output, run_result *result, bool is_finished,
                            error *err)
{
    result->partial |= !is_finished || is_interrupted();
    bool has_results = !result->partial || result->mismatches > 0;
    FOR_EACH (group, result->groups)
        has_results |= group->rows.count > 0 && is_interrupted();
    if (!has_results) {
        if (is_interrupted())
            print_diagnostic("%s checked, with no mismatch",
                             format_quantity(result->cases, "case"));
        return EXIT_ERROR;
    }
    if (is_finished)
        err->message[0] = '\0';
    return write_reports(output, report_run(result, evaluate_gate(summarize_run(result))), err);
}
