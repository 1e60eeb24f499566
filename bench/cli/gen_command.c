#include "bench/cli/commands.h"
#include "bench/cli/workload_options.h"
#include "gen/catalogue/extreme_cases.h"
#include "gen/model/instruction_set.h"
#include "support/machine.h"
#include "support/memory_pages.h"

static const option OPTION_EXTREME = {"extreme", "NAME"};

typedef struct gen_config {
    size_list sizes;
    family_list families;
    const extreme *extreme; /* if set, it replaces the families */
    uint64_t case_count;    /* for each size */
    uint64_t seed;
    dialect dialect;
    unsigned isa;
} gen_config;

static const extreme *parse_extreme(option_parser *parser, size_list sizes)
{
    if (!has_option(parser, &OPTION_EXTREME))
        return NULL;
    reject_combination(parser, &OPTION_FAMILY, &OPTION_EXTREME);
    FOR_EACH (floors, sizes)
        if (*floors > MOST_EXTREME_FLOORS)
            reject(parser, "--extreme searches buildings of up to %d floors", MOST_EXTREME_FLOORS);
    string_list names = {0};
    for (size_t i = 0; i < EXTREME_COUNT; i++)
        APPEND(names, extremes[i].name);
    return &extremes[parse_choice_option(parser, &OPTION_EXTREME, names, 0)];
}

static gen_config parse_gen_config(option_parser *parser)
{
    gen_config config = {.sizes = parse_sizes(parser),
                         .families = parse_families(parser),
                         .seed = parse_seed(parser, 1),
                         .dialect = parse_dialect(parser, DIALECT_HDU),
                         .isa = parse_isa(parser)};
    config.extreme = parse_extreme(parser, config.sizes);
    const bool has_many_cases = dialects[config.dialect].has_many_cases;
    config.case_count =
        parse_integer_option(parser, &OPTION_CASES, 1, MAX_CASE_COUNT,
                             config.extreme || !has_many_cases ? 1 : DEFAULT_FAMILIES);
    if (!has_many_cases && (config.case_count > 1 || config.sizes.count > 1))
        reject(parser, "a %s file contains one case; use --dialect hdu for more",
               dialects[config.dialect].name);
    return config;
}

static void write_extremes(writer *out, const gen_config *config, uint32_t floors)
{
    for (uint64_t i = 0; i < config->case_count && !out->failure; i++) {
        case_list best = {0};
        const uint32_t score = extreme_find(config->extreme, floors, config->seed + i, &best);
        fprintf(stderr, "bench: %s: %u\n", config->extreme->meaning, score);
        write_case(out, best.items);
        case_list_free(&best);
    }
}

/* The cases that `bench` checks. With fewer cases than families, the seed selects the families. */
[[nodiscard]] static bool write_families(writer *out, const gen_config *config, uint32_t floors,
                                         error *err)
{
    const size_t bytes = floors * sizeof(uint32_t), family_count = config->families.count;
    pages jumps = {0};
    if ((floors > 1 << 20 && !require_memory(bytes, "one case", err)) ||
        !pages_reserve(&jumps, bytes, err))
        return false;
    const size_t first = config->case_count < family_count ? config->seed % family_count : 0;
    for (uint64_t i = 0; i < config->case_count && !out->failure; i++) {
        const mutable_case generated =
            family_case(config->families.items[(first + i) % family_count], config->seed, floors,
                        i / family_count, jumps.start);
        const lift_case building = case_view(&generated);
        write_case(out, &building);
    }
    pages_release(&jumps);
    return true;
}

static exit_code run_gen_command(const gen_config *config, error *err)
{
    kernels_use_isa(config->isa);
    writer out;
    writer_start(&out, stdout);
    FOR_EACH (floors, config->sizes) {
        if (config->extreme)
            write_extremes(&out, config, *floors);
        else if (!write_families(&out, config, *floors, err))
            return EXIT_ERROR;
    }
    write_close(&out, config->dialect);
    return writer_flush(&out) || FAIL_ERRNO(err, "write to", "standard output") ? EXIT_OK
                                                                                : EXIT_ERROR;
}

static exit_code execute_gen(option_parser *parser, const command_context * /* context */)
{
    const gen_config config = parse_gen_config(parser);
    return parser->ok ? run_gen_command(&config, parser->err) : EXIT_ERROR;
}

const subcommand gen_command = {
    .name = "gen",
    .summary = "write cases",
    .operands = "",
    .options = (const option_help[]){{&OPTION_N, "floors: sizes, or a range such as 10..200 (200)"},
                                     {&OPTION_CASES, "cases for each size (9; 1 for luogu)"},
                                     {&OPTION_FAMILY, "only these families (all, in turn)"},
                                     {&OPTION_EXTREME,
                                      "search for the hardest case: frontier, routes, spfa or dfs"},
                                     {&OPTION_DIALECT, "hdu or luogu (hdu)"},
                                     SEED_HELP,
                                     ISA_HELP,
                                     {0}},
    .details = "Writes cases to standard output. The same options give the same bytes anywhere.",
    .examples = "  bench gen --n 200 --cases 1000 > cases.in\n"
                "  bench gen --family snake --dialect luogu --seed 7",
    .execute = execute_gen,
};
