/* The judge's commands. Each has a source file, and a row in entry.c. */
#ifndef LIFT_JUDGE_COMMANDS_H
#define LIFT_JUDGE_COMMANDS_H

#include "bench/cli/common/command.h"

extern const subcommand judge_command, suite_command, validate_command;

#endif
