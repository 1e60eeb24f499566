/* Extends bench/toolchain with the tools that only submissions use. */
#ifndef LIFT_LANGUAGE_TOOLS_H
#define LIFT_LANGUAGE_TOOLS_H

#include "bench/toolchain/toolchain.h"

/* Starts a pattern, and may be followed by more variables. Compilers then print English. */
#define IN_UTF8 "/usr/bin/env LC_ALL=C.UTF-8 LANGUAGE="

/* As command_expand, with two more kinds of argument in `pattern`:
 *
 *   $PYTHON    a tool of language_tools.c, which no placeholder overrides
 *   +STEM      the object of STEM.c, built once by the compiler that starts the pattern */
[[nodiscard]] bool expand_language_command(const char *pattern, const placeholder *values,
                                           string_list *argv, error *err);

/* As command_version, for those tools too. */
const char *query_language_version(const char *pattern);

#endif
