/* The commands of the main job. Each has a source file, and a row in main.c. */
#ifndef LIFT_COMMANDS_H
#define LIFT_COMMANDS_H

#include "bench/cli/common/command.h"

extern const subcommand timing_command, solve_command, gen_command, fuzz_command, compare_command,
    merge_command, list_command;

#endif
