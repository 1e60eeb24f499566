/* Running a compiler or the like to its end. */
#ifndef LIFT_RUN_TOOL_H
#define LIFT_RUN_TOOL_H

#include "support/process.h"

typedef struct tool_result {
    bool succeeded;
    const char *output; /* the start of what it printed on both streams */
} tool_result;

/* With limits on time and memory that no sane job meets. Fails if the fault is the machine's, as
 * with a full disk. */
bool run_tool(string_list argv, tool_result *result, error *err);

/* Someone who starts the tool in surroundings of their own, and serves it while it runs. */
typedef struct supervisor {
    pid_t (*start)(void *context, command to_run, const char *temporary_directory, error *err);
    bool (*wait)(void *context, int descriptor, int milliseconds); /* until that is readable */
    void (*finish)(void *context);
    void *context;
} supervisor;

typedef struct tool_options {
    const char *directory; /* NULL for the working directory */
    string_list environment;
    const supervisor *supervisor; /* optional */
} tool_options;

[[nodiscard]] bool run_tool_with(string_list argv, const tool_options *options, tool_result *result,
                                 error *err);

/* Gives the lines of its whole standard output, without the empty ones. Fails if the tool does. */
[[nodiscard]] bool read_tool_lines(string_list argv, const tool_options *options,
                                   string_list *lines, error *err);

#endif
