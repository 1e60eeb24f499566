/* Compilers and interpreters, and the commands that call them. */
#ifndef LIFT_TOOLCHAIN_H
#define LIFT_TOOLCHAIN_H

#include "support/text.h"

/* A table of them ends with a NULL name. */
typedef struct placeholder {
    const char *name, *value;
} placeholder;

typedef struct tool_spec {
    const char *variable, *default_name;
    const char *package; /* Debian's */
    const char *version_option;
    const char *other_variables; /* that it reads */
} tool_spec;

/* Sets `argv` from `setting`, the value of the tool's variable. Its first item is absolute. */
[[nodiscard]] bool find_tool(const tool_spec *spec, const char *setting, string_list *argv,
                             error *err);

/* As in "javac 17.0.15". `argv` is empty if the tool was not found. */
const char *query_tool_version(const tool_spec *spec, string_list argv);

/* What makes a C or C++ build a checking build. */
#define SANITIZE                                                                                   \
    "-g1 -w -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"

/* Appends the words of a command, which `pattern` gives with blanks between:
 *
 *   $CC        a tool of toolchain.c, as the user has set it or else as usual
 *   $CFLAGS    the words of any other environment variable
 *   {name}     in any word, the value of a placeholder
 *
 * A placeholder named "$CC" overrides that variable. Fails if a tool is missing. */
bool command_expand(const char *pattern, const placeholder *values, string_list *words, error *err);

/* The value of "CFLAGS" or the like, as command_expand takes it; "" if it has none. */
const char *command_variable(const char *name, const placeholder *values);

/* The version of the pattern's first tool. */
const char *command_version(const char *pattern, const placeholder *values);

/* "CC='gcc -m32' " for each variable that is set and shapes that command, unless `known` has it. */
const char *command_environment(const char *pattern, const char *known);

#endif
