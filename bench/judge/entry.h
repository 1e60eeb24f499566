/* The judge's one entry point. Only bench/cli/main.c may include it, and nothing outside
 * bench/judge may include any other header from here. cli/entry.c defines it, or omitted/entry.c in
 * a build with LIFT_BUILD_JUDGE=OFF. */
#ifndef LIFT_JUDGE_ENTRY_H
#define LIFT_JUDGE_ENTRY_H

#include "bench/cli/common/command.h"

extern const component judge_component;

#endif
