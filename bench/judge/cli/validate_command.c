#include "bench/judge/cli/commands.h"
#include "bench/judge/cli/program_config.h"
#include "bench/judge/report/reports.h"
#include "bench/judge/testset/validate.h"
#include "bench/judge/testset/zip_file.h"

static const option OPTION_ICPC = {.name = "icpc"};

typedef struct validate_config {
    string_list paths;
    bool reads_stdin, is_icpc;
    dialect dialect;
    uint32_t max_floors; /* 0 without --max-n */
} validate_config;

static validate_config parse_validate_config(option_parser *parser)
{
    const string_list paths = parser->line->operands;
    const bool is_icpc = has_option(parser, &OPTION_ICPC);
    const validate_config config = {
        .paths = paths,
        .reads_stdin = contains_string(paths, "-") ? paths.count == 1 : is_icpc && paths.count == 0,
        .is_icpc = is_icpc,
        .dialect = parse_dialect(parser, DIALECT_UNKNOWN),
        .max_floors = parse_max_floors(parser, 0)};
    if (paths.count == 0 && !config.reads_stdin)
        reject(parser, "validate needs files or a directory, as in 'bench validate tests/'");
    return config;
}

/* Appends `paths`, with a temporary directory in place of each zip archive. */
[[nodiscard]] static bool unpack_archives(string_list paths, string_list *unpacked, error *err)
{
    FOR_EACH (path, paths) {
        const char *location = path_is_zip(*path) ? zip_unpack(*path, err) : *path;
        if (!location)
            return false;
        APPEND(*unpacked, location);
    }
    return true;
}

static exit_code run_validate_command(const validate_config *config, const command_context *context,
                                      error *err)
{
    string_list unpacked = {0}, inputs = {0}, orphans = {0};
    if (!unpack_archives(config->paths, &unpacked, err))
        return EXIT_ERROR;
    if (config->reads_stdin)
        APPEND(inputs, NULL);
    else if (!find_all_inputs(unpacked, &context->component->input_filter, &inputs, &orphans, err))
        return EXIT_ERROR;
    validation result = {0};
    if (!validate_files(inputs, orphans, config->dialect, config->max_floors, &result, err))
        return EXIT_ERROR;
    for (size_t i = 0; i < unpacked.count; i++)
        validation_rename(&result, unpacked.items[i], config->paths.items[i]);
    const exit_code code = write_reports(&context->output, report_validation(&result), err);
    if (!config->is_icpc || code == EXIT_ERROR)
        return code;
    return code == EXIT_OK ? EXIT_ICPC_VALID : EXIT_ICPC_INVALID;
}

static exit_code execute_validate(option_parser *parser, const command_context *context)
{
    const validate_config config = parse_validate_config(parser);
    return parser->ok ? run_validate_command(&config, context, parser->err) : EXIT_ERROR;
}

const subcommand validate_command = {
    .name = "validate",
    .summary = "check test data against the judges' format and limits",
    .operands = "FILE|DIR|ZIP...",
    .max_operands = SIZE_MAX,
    .options =
        (const option_help[]){
            {&OPTION_DIALECT, "insist on hdu or luogu (the package's, or either)"},
            {&OPTION_MAX_N, "the largest N, up to 1e6 (the package's, or 200)"},
            {&OPTION_ICPC, "read standard input; exit 42 if it is valid and 43 if not"},
            REPORT_HELP,
            {0}},
    .details = "Reports each violation from the strict format with its line and column, checks\n"
               "the .out or .ans beside each input, and says how strong the set is. An ICPC\n"
               "package's groups keep to their own N, and data/invalid_input/ has to be invalid.",
    .examples = "  bench validate tests/\n"
                "  bench validate --max-n 1e5 lift.zip\n"
                "  bench validate --icpc < tests/01.in",
    .execute = execute_validate,
};
