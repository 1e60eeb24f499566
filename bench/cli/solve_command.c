#include "bench/cli/commands.h"
#include "bench/cli/common/console.h"
#include "bench/cli/harness_config.h"
#include "gen/model/instruction_set.h"
#include "gen/model/proved_answer.h"
#include "gen/text/reader.h"

static const option OPTION_PATH = {.name = "path"};

typedef struct solve_config {
    size_t solver_index;
    unsigned isa;
    bool shows_route;
    const char *path; /* NULL for standard input */
} solve_config;

static solve_config parse_solve_config(option_parser *parser)
{
    const string_list operands = parser->line->operands;
    return (solve_config){
        .solver_index =
            parse_choice(parser, "solver", get_last_value(parser, &OPTION_SOLVER, "auto"),
                         get_builtin_solver_names()),
        .isa = parse_isa(parser),
        .shows_route = has_option(parser, &OPTION_PATH),
        .path = operands.count > 0 && !contains_string(operands, "-") ? operands.items[0] : NULL};
}

typedef struct solve_state {
    const lift_solver *solver;
    bool shows_route;
    pages scratch;
    writer out;
} solve_state;

[[nodiscard]] static bool write_routes(solve_state *state, const read_cases *cases,
                                       const int32_t *answers, error *err)
{
    for (size_t i = 0; i < cases->count; i++) {
        write_answers(&state->out, &answers[i], 1);
        lift_certificate proof;
        if (answers[i] < 0 || cases->outside[i])
            continue;
        if (!oracle_prove(&cases->items[i], &state->scratch, &proof, err))
            return false;
        write_route(&state->out, lift_certificate_route(&proof), proof.answer);
    }
    return true;
}

[[nodiscard]] static bool answer_batch(solve_state *state, const read_cases *cases, error *err)
{
    int32_t answers[READER_CASES];
    const uint32_t max_floors = get_max_floors((case_span){cases->items, cases->count});
    if (state->solver->max_floors && max_floors > state->solver->max_floors)
        return FAIL(err, "%s takes at most %u floors, but a case has %u; choose another --solver",
                    state->solver->name, state->solver->max_floors, max_floors);
    if (!pages_reserve(&state->scratch, state->solver->scratch_bytes(max_floors), err))
        return false;
    state->solver->solve(cases->items, cases->count, answers, state->scratch.start);
    if (state->shows_route)
        return write_routes(state, cases, answers, err);
    write_answers(&state->out, answers, cases->count);
    return true;
}

/* The writer of a pipe or terminal may wait for these answers before it sends more cases. */
[[nodiscard]] static bool answer_all(solve_state *state, reader *in, error *err)
{
    read_cases cases;
    bool ok;
    while ((ok = reader_next(in, &cases, err)) && cases.count > 0 &&
           (ok = answer_batch(state, &cases, err)))
        if ((!in->is_file && cases.count < READER_CASES && !writer_flush(&state->out)) ||
            state->out.failure)
            break;
    return (writer_flush(&state->out) || FAIL_ERRNO(err, "write to", "standard output")) && ok;
}

static exit_code run_solve_command(const solve_config *config, error *err)
{
    kernels_use_isa(config->isa);
    solve_state state; /* no initializer, which would clear the writer's buffer */
    state.solver = lift_solver_at_isa(config->solver_index, config->isa);
    state.shows_route = config->shows_route;
    state.scratch = (pages){0};
    writer_start(&state.out, stdout);
    reader in;
    if (!reader_open(&in, config->path, note_printer, err))
        return EXIT_ERROR;
    const bool proof_needs_more =
        config->shows_route &&
        state.solver->scratch_bytes(LIFT_MAX_FLOORS) < lift_prove_bytes(LIFT_MAX_FLOORS);
    in.scratch_bytes = proof_needs_more ? lift_prove_bytes : state.solver->scratch_bytes;
    const bool ok = answer_all(&state, &in, err);
    reader_close(&in);
    pages_release(&state.scratch);
    return ok ? EXIT_OK : EXIT_ERROR;
}

static exit_code execute_solve(option_parser *parser, const command_context * /* context */)
{
    const solve_config config = parse_solve_config(parser);
    return parser->ok ? run_solve_command(&config, parser->err) : EXIT_ERROR;
}

const subcommand solve_command = {
    .name = "solve",
    .summary = "answer a judge's input",
    .operands = "[FILE]",
    .max_operands = 1,
    .options = (const option_help[]){{&OPTION_SOLVER, "the solver to use (auto)"},
                                     {&OPTION_PATH, "show the presses on a line after each answer"},
                                     ISA_HELP,
                                     {0}},
    .details = "Answers each case in FILE or standard input: N A B, then N jumps. A lone 0 or\n"
               "the end of the file ends the input.",
    .examples = "  echo '5 1 5  3 3 1 2 5' | bench solve --path",
    .execute = execute_solve,
};
