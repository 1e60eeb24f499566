/* The options that `judge` and `suite` share: the programs, and how they are run. */
#ifndef LIFT_PROGRAM_CONFIG_H
#define LIFT_PROGRAM_CONFIG_H

#include "bench/cli/common/shared_options.h"
#include "bench/judge/verdict/submission.h"

static const option OPTION_ALLOW = {"allow", "PATH"};
static const option OPTION_COMMAND = {"command", "WORDS"};
static const option OPTION_MAX_N = {"max-n", "N"};
static const option OPTION_MEMORY_LIMIT = {"memory-limit", "MB"};
static const option OPTION_NO_SANDBOX = {.name = "no-sandbox"};
static const option OPTION_OUTPUT_LIMIT = {"output-limit", "MB"};
static const option OPTION_STACK_LIMIT = {"stack-limit", "MB"};
static const option OPTION_TIME_LIMIT = {"time-limit", "SECONDS"};
static const option OPTION_WALL_LIMIT = {"wall-limit", "SECONDS"};

/* clang-format off */
#define MAX_N_HELP {&OPTION_MAX_N, "the problem's largest N, up to 1e6 (200)"}
#define PROGRAM_HELP \
    {&OPTION_COMMAND, "run programs with these words; {} is the program's path"}, \
    {&OPTION_TIME_LIMIT, "CPU time for one case (1; as hdu, 2 for Java, scripts and commands)"}, \
    {&OPTION_WALL_LIMIT, "real time for one case (twice the CPU time, and 0.5)"}, \
    {&OPTION_MEMORY_LIMIT, "memory (125 as luogu; as hdu, 32, or 64 for Java, scripts and commands)"}, \
    {&OPTION_STACK_LIMIT, "stack (the memory limit)"}, \
    {&OPTION_OUTPUT_LIMIT, "output of one run (8)"}, \
    {&OPTION_ALLOW, "let programs read this file or directory too; may be repeated"}, \
    {&OPTION_NO_SANDBOX, "run programs and their compilers with all of your rights"}, \
    SEED_HELP, THREADS_HELP
/* clang-format on */

typedef struct program_config {
    judge_options options; /* without `out` */
    string_list paths;
    const char *command_text; /* --command as it was given, or NULL */
    const char *rerun_command;
} program_config;

program_config parse_program_config(option_parser *parser, dialect default_dialect);

/* The problem's largest N. */
uint32_t parse_max_floors(option_parser *parser, uint32_t fallback);

/* Starts `result` with the programs that the paths name, and those inside directories. Fails if
 * they need a sandbox that this machine cannot provide. */
[[nodiscard]] bool find_programs(const program_config *config, judge_result *result, error *err);

#endif
