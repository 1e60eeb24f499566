#include "bench/cli/commands.h"
#include "bench/harness/statistics/gate.h"
#include "bench/harness/statistics/merge.h"
#include "bench/report/json/load_result.h"
#include "bench/report/tables/reports.h"

typedef struct merge_config {
    string_list paths;
    const char *command;
    bool draws_chart;
} merge_config;

static exit_code show_report(const merge_config *config, const command_context *context,
                             report content, error *err)
{
    if (!config->draws_chart || (content.run && !content.run->is_fuzz))
        return write_reports(&context->output, content, err);
    error_format(err, "--svg draws timings, and %s contains none", config->paths.items[0]);
    return EXIT_ERROR;
}

static exit_code show_run(const merge_config *config, const command_context *context,
                          const run_result *run, error *err)
{
    return show_report(config, context, report_run(run, evaluate_gate(summarize_run(run))), err);
}

/* Any result but that of a timing or fuzz run. */
static exit_code show_document(const merge_config *config, const command_context *context,
                               json_t *document, error *err)
{
    const document_kind *kind = context->component->document_kinds;
    while (kind->name && !has_text(document, "kind", kind->name))
        kind++;
    const bool is_comparison = has_text(document, "kind", "comparison"),
               is_listing = has_text(document, "kind", "list");
    comparison compared;
    name_listing names = {};
    error cause;
    if (is_comparison && load_comparison(document, &compared, &cause))
        return show_report(
            config, context,
            report_comparison(&compared, evaluate_gate(summarize_comparison(&compared))), err);
    if (is_listing && load_listing(document, &names, &cause))
        return show_report(config, context, report_listing(&names), err);
    if (kind->name && kind->check(document, &cause))
        return show_report(config, context, kind->make_report(document), err);
    if (is_comparison || is_listing || kind->name)
        error_format(err, "%s: %s", config->paths.items[0], cause.message);
    else
        error_format(err, "%s is not a result of bench, by its 'kind'", config->paths.items[0]);
    return EXIT_ERROR;
}

/* Only one shard is in memory at a time. */
static exit_code run_merge_command(const merge_config *config, const command_context *context,
                                   error *err)
{
    const bool is_single = config->paths.count == 1;
    merge_state state = {};
    FOR_EACH (path, config->paths) {
        json_t *document = load_document(*path, err);
        run_result part = {};
        exit_code code = EXIT_ERROR;
        bool is_added = false;
        if (document && is_single && !is_run_document(document)) {
            code = show_document(config, context, document, err);
        } else if (document && load_run(document, *path, &part, err)) {
            if (is_single && part.has_stored_figures)
                code = show_run(config, context, &part, err);
            else
                is_added = add_shard(&state, &part, *path, err);
        }
        release_run(&part);
        json_decref(document);
        if (!is_added)
            return code;
    }
    if (!finish_merge(&state, err))
        return EXIT_ERROR;
    if (!is_single)
        state.merged.command = state.merged.unseeded_command = config->command;
    return show_run(config, context, &state.merged, err);
}

static exit_code execute_merge(option_parser *parser, const command_context *context)
{
    const merge_config config = {.paths = parser->line->operands,
                                 .command = parser->line->text,
                                 .draws_chart = has_option(parser, &OPTION_SVG)};
    return parser->ok ? run_merge_command(&config, context, parser->err) : EXIT_ERROR;
}

const subcommand merge_command = {
    .name = "merge",
    .summary = "join shards, or show a stored result",
    .operands = "FILE.json...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .options = (const option_help[]){REPORT_HELP, SVG_HELP, DETAILS_HELP, {0}},
    .details = "Joins the JSON of every shard of one run of bench or bench fuzz. With the JSON\n"
               "of one whole run of any command, it shows that run again, with its exit code.",
    .examples = "  bench fuzz --exhaustive 6 --shard 1/2 --format json > 1.json\n"
                "  bench fuzz --exhaustive 6 --shard 2/2 --format json > 2.json\n"
                "  bench merge 1.json 2.json",
    .execute = execute_merge,
};
