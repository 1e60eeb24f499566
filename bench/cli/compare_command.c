#include "bench/cli/commands.h"
#include "bench/cli/harness_config.h"
#include "bench/harness/statistics/analysis.h"
#include "bench/harness/statistics/compare.h"
#include "bench/harness/statistics/gate.h"
#include "bench/report/json/load_result.h"
#include "bench/report/tables/reports.h"

enum { DEFAULT_THRESHOLD_PERCENT = 10 };

typedef struct compare_config {
    const char *old_path, *new_path;
    double threshold;
} compare_config;

[[nodiscard]] static bool load_analysed_run(const char *path, run_result *run, error *err)
{
    json_t *document = load_document(path, err);
    const bool ok = document && load_run(document, path, run, err);
    json_decref(document);
    if (ok)
        analyse_stored_timings(run);
    return ok;
}

static exit_code run_compare_command(const compare_config *config, const command_context *context,
                                     error *err)
{
    run_result old = {}, new = {};
    const run_pair runs = {.runs = {&old, &new}, .paths = {config->old_path, config->new_path}};
    comparison result;
    const bool ok = load_analysed_run(config->old_path, &old, err) &&
                    load_analysed_run(config->new_path, &new, err) &&
                    compare_runs(runs, config->threshold, &result, err);
    release_run(&old);
    release_run(&new);
    if (!ok)
        return EXIT_ERROR;
    const gate_decision decision = evaluate_gate(summarize_comparison(&result));
    return write_reports(&context->output, report_comparison(&result, decision), err);
}

static exit_code execute_compare(option_parser *parser, const command_context *context)
{
    const compare_config config = {.old_path = parser->line->operands.items[0],
                                   .new_path = parser->line->operands.items[1],
                                   .threshold = parse_threshold(parser, DEFAULT_THRESHOLD_PERCENT)};
    return parser->ok ? run_compare_command(&config, context, parser->err) : EXIT_ERROR;
}

const subcommand compare_command = {
    .name = "compare",
    .summary = "fail if a solver has become slower",
    .operands = "OLD.json NEW.json",
    .min_operands = 2,
    .max_operands = 2,
    .options = (const option_help[]){{&OPTION_THRESHOLD, "the slowdown that is allowed (10)"},
                                     REPORT_HELP,
                                     DETAILS_HELP,
                                     {0}},
    .details = "Compares each solver's speed relative to textbook in two timing runs. Exits 1\n"
               "for a slowdown that noise cannot explain or a mismatch, and 2 if it cannot tell:\n"
               "a row may be slower or is gone, or the machine was busy.",
    .examples = "  bench --format json > new.json\n"
                "  bench compare old.json new.json --format markdown",
    .execute = execute_compare,
};
