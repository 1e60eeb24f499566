#include "bench/cli/commands.h"
#include "bench/cli/workload_options.h"
#include "bench/report/tables/reports.h"
#include "gen/catalogue/extreme_cases.h"
#include "gen/model/instruction_set.h"
#include "solvers/isa.h"

static name_listing make_listing(unsigned selected_isa)
{
    name_listing names = {.instruction_set = lift_isa_name(selected_isa)};
    for (size_t i = 0; lift_solver_at(i); i++)
        APPEND(names.solvers, (listing_entry){lift_solver_at(i)->name, lift_solver_at(i)->summary});
    for (size_t i = 0; families[i].name; i++)
        APPEND(names.families, (listing_entry){families[i].name, families[i].shape});
    for (size_t i = 0; i < EXTREME_COUNT; i++)
        APPEND(names.extremes, (listing_entry){extremes[i].name, extremes[i].meaning});
    for (unsigned level = 0; level <= get_best_isa_level(); level++)
        APPEND(
            names.instruction_sets,
            (listing_entry){lift_isa_name(level), level == selected_isa ? "in use" : "available"});
    return names;
}

static exit_code execute_list(option_parser *parser, const command_context *context)
{
    const unsigned isa = parse_isa(parser);
    if (!parser->ok)
        return EXIT_ERROR;
    const name_listing names = make_listing(isa);
    return write_reports(&context->output, report_listing(&names), parser->err);
}

const subcommand list_command = {
    .name = "list",
    .summary = "show solvers, families and instruction sets",
    .operands = "",
    .options = (const option_help[]){ISA_HELP, FORMAT_HELP, {0}},
    .details = "Shows the names that other commands take, and the instruction set in use.",
    .examples = "  bench list",
    .execute = execute_list,
};
