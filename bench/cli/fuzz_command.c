#include "bench/cli/commands.h"
#include "bench/cli/common/console.h"
#include "bench/cli/harness_config.h"
#include "bench/harness/fuzz/fuzz.h"
#include "bench/harness/fuzz/slowest.h"
#include "gen/text/reader.h"
#include "support/printable.h"

#include <inttypes.h>
#include <sys/random.h>

enum {
    SEARCH_SECONDS = 9,
    SLOWEST_SECONDS = 10,
    MAX_EXHAUSTIVE_FLOORS = 100,
    MAX_SLOWEST_FLOORS = 1'000'000
};

static const option OPTION_CALL = {"call", "SPEC"};
static const option OPTION_CORPUS = {"corpus", "DIR"};
static const option OPTION_EXHAUSTIVE = {"exhaustive", "N"};

typedef struct fuzz_config {
    harness_config harness;
    fuzz_options search; /* without its replays */
    string_list replay_paths;
} fuzz_config;

typedef struct slowest_config {
    harness_config harness;
    slowest_options search;
} slowest_config;

/* Each run explores new cases, but shards must agree. */
static uint64_t choose_default_seed(const option_parser *parser)
{
    uint32_t seed = 1;
    const bool is_fixed =
        has_option(parser, &OPTION_SHARD) || has_option(parser, &OPTION_EXHAUSTIVE);
    return is_fixed || getrandom(&seed, sizeof seed, 0) != sizeof seed ? 1 : seed;
}

static fuzz_config parse_fuzz_config(option_parser *parser)
{
    if (has_option(parser, &OPTION_BASELINE) || has_option(parser, &OPTION_THRESHOLD))
        reject(parser, "--%s needs --slowest",
               has_option(parser, &OPTION_BASELINE) ? "baseline" : "threshold");
    reject_combination(parser, &OPTION_CASES, &OPTION_EXHAUSTIVE);
    reject_combination(parser, &OPTION_TIME, &OPTION_EXHAUSTIVE);
    reject_combination(parser, &OPTION_N, &OPTION_EXHAUSTIVE);
    reject_combination(parser, &OPTION_CORPUS, &OPTION_EXHAUSTIVE);
    fuzz_options search = {
        .corpus = get_last_value(parser, &OPTION_CORPUS, NULL),
        .exhaustive_floors =
            (uint32_t)parse_integer_option(parser, &OPTION_EXHAUSTIVE, 1, MAX_EXHAUSTIVE_FLOORS, 0),
        .case_count = parse_integer_option(parser, &OPTION_CASES, 0, MAX_CASE_COUNT, NO_CASE_LIMIT),
        .seconds = parse_search_seconds(parser, SEARCH_SECONDS)};
    const string_list calls = get_values(parser, &OPTION_CALL);
    if (search.case_count == 0 && parser->line->operands.count + calls.count == 0 && !search.corpus)
        reject(parser, "--cases 0 only replays, so it needs a file, --call or --corpus");
    for (size_t i = 0; i < calls.count && parser->ok; i++) {
        APPEND(search.calls, (fuzz_input){});
        parser->ok = call_spec_parse(calls.items[i], &search.calls.items[i], parser->err);
    }
    if (has_option(parser, &OPTION_N)) {
        const size_list sizes = parse_sizes(parser);
        search.sizes = (number_span){sizes.items, sizes.count};
    }
    return (fuzz_config){
        .harness = parse_harness_config(parser, HARNESS_FUZZ, choose_default_seed(parser)),
        .search = search,
        .replay_paths = parser->line->operands};
}

static exit_code run_fuzz_command(const fuzz_config *config, const command_context *context,
                                  error *err)
{
    string_list paths = {0};
    if (!find_valid_inputs(config->replay_paths, &context->component->input_filter, &paths, err))
        return EXIT_ERROR;
    if (!config->search.exhaustive_floors) {
        fprintf(context->output.stdout_format == FORMAT_TABLE ? stdout : stderr,
                "seed %" PRIu64 "\n", config->harness.seed);
        fflush(stdout);
    }
    fuzz_options search = config->search;
    run_result result = {0};
    FOR_EACH (path, paths) {
        case_list *cases = allocate_permanent(1, sizeof *cases);
        if (!read_case_file(*path, make_note_collector(&result.notes), true, cases, &(size_t){0},
                            err))
            return EXIT_ERROR;
        APPEND(search.replays, span_of(cases));
    }
    run_options options;
    if (!prepare_run(&config->harness, &options, &result, err))
        return EXIT_ERROR;
    return write_run_reports(&context->output, &result, run_fuzz(&options, &search, &result, err),
                             err);
}

/* The timing command for the same solvers and baseline. */
static const char *format_timing_command(const option_parser *parser, const harness_config *harness)
{
    const char *line = "bench";
    FOR_EACH (name, harness->solvers.names)
        line = append_argument(line, OPTION_SOLVER.name, *name);
    line = append_given_options(parser, line, (const option *[]){&OPTION_PLUGIN, NULL});
    line = append_argument(line, OPTION_BASELINE.name, harness->baseline);
    return append_given_options(parser, line,
                                (const option *[]){&OPTION_ISA, &OPTION_TIMEOUT, NULL});
}

static slowest_config parse_slowest_config(option_parser *parser)
{
    reject_combination(parser, &OPTION_EXHAUSTIVE, &OPTION_SLOWEST);
    reject_combination(parser, &OPTION_SHARD, &OPTION_SLOWEST);
    reject_combination(parser, &OPTION_CALL, &OPTION_SLOWEST);
    reject_combination(parser, &OPTION_CORPUS, &OPTION_SLOWEST);
    if (parser->line->operands.count > 0)
        reject(parser, "--slowest takes no files; time them with bench --input");
    const harness_config harness =
        parse_harness_config(parser, HARNESS_SLOWEST, choose_default_seed(parser));
    const slowest_options search = {.floors = (uint32_t)parse_integer_option(
                                        parser, &OPTION_N, 1, MAX_SLOWEST_FLOORS, JUDGE_FLOORS),
                                    .max_mutations = parse_integer_option(
                                        parser, &OPTION_CASES, 0, MAX_CASE_COUNT, NO_CASE_LIMIT),
                                    .seconds = parse_search_seconds(parser, SLOWEST_SECONDS),
                                    .rerun = format_timing_command(parser, &harness)};
    return (slowest_config){.harness = harness, .search = search};
}

static exit_code run_slowest_command(const slowest_config *config, const command_context *context,
                                     error *err)
{
    run_options options;
    run_result result = {0};
    if (!prepare_run(&config->harness, &options, &result, err))
        return EXIT_ERROR;
    return write_run_reports(&context->output, &result,
                             run_slowest(&options, &config->search, &result, err), err);
}

static exit_code execute_fuzz(option_parser *parser, const command_context *context)
{
    if (has_option(parser, &OPTION_SLOWEST)) {
        const slowest_config config = parse_slowest_config(parser);
        return parser->ok ? run_slowest_command(&config, context, parser->err) : EXIT_ERROR;
    }
    const fuzz_config config = parse_fuzz_config(parser);
    return parser->ok ? run_fuzz_command(&config, context, parser->err) : EXIT_ERROR;
}

const subcommand fuzz_command = {
    .name = "fuzz",
    .summary = "find and shrink an input that breaks a solver",
    .operands = "[FILE|DIR...]",
    .max_operands = SIZE_MAX,
    .options =
        (const option_help[]){
            {&OPTION_TIME, "stop after this long (9, or 10 with --slowest; no limit with --cases)"},
            {&OPTION_CASES, "stop after this many cases; 0 only replays the files"},
            {&OPTION_EXHAUSTIVE, "check every case of up to N floors, in place of the search"},
            {&OPTION_CALL, "replay a call that was too large to save, as its finding gives it"},
            {&OPTION_CORPUS, "replay the calls that earlier runs kept there, and add new ones"},
            {&OPTION_NO_SANITIZERS, "fuzz source plugins without sanitizers"},
            {&OPTION_SLOWEST, "find and save the buildings on which a solver (auto) is slowest"},
            {&OPTION_N, "only these floors (all up to 17.8 million; with --slowest one size, 200)"},
            {&OPTION_BASELINE, "what --slowest compares solvers with (textbook)"},
            {&OPTION_THRESHOLD, "exit 1 if a saved case is this much slower than the baseline"},
            {&OPTION_SEED, "the seed of the cases (new each run; 1 with --shard)"},
            {&OPTION_ISA, "only this instruction set (all that the CPU has)"},
            HARNESS_HELP,
            REPORT_HELP,
            {0}},
    .details = "Replays the files, then searches for a call that breaks a solver, guided by its\n"
               "code. A wrong answer, a crash or a hang is shrunk and saved. Plugins run alone,\n"
               "unless --solver names others, and it ends early once every plugin has failed.",
    .examples = "  bench fuzz --plugin mine.c\n"
                "  bench fuzz --exhaustive 6 --junit fuzz.xml",
    .execute = execute_fuzz,
};
