/* The languages that programs are written in. */
#ifndef LIFT_LANGUAGE_H
#define LIFT_LANGUAGE_H

#include "bench/judge/program/recipe.h"

typedef enum build_kind {
    BUILD_PLAIN,
    BUILD_SANITIZED,
    BUILD_TRACED,     /* counts how often each part of the program runs */
    BUILD_MANY_CASES, /* a one-case program inside a loop over cases, which spares its start-up */
    BUILD_CHECKING,   /* in place of BUILD_SANITIZED; it only says where a failure lies */
    BUILD_COUNT
} build_kind;

/* Patterns, as in language_tools.h. Both are NULL if the language has no such build. They may use
 * {copy} (of the source), {flags} (the recipe's), {folder} (the build's own, and all that it may
 * write), {source_folder}, {runtime} (the files of runtime/), {class}, {memory_kb} and {stack_kb}.
 */
typedef struct build_commands {
    const char *build, *run;
} build_commands;

typedef struct language {
    const char *name, *extensions;
    build_commands builds[BUILD_COUNT];
    const char *least_program; /* which any working compiler builds */
    const char *copy; /* the source's name in the build's folder; NULL if it keeps its own, and its
                         headers */
    const build_option *standards, *helps; /* or NULL */
    const char *may_be; /* a file name in the language to try if it does not compile as this one */
    const char *sign, *in_place_of; /* a source that matches is in this language, not in that one */
    const char *idle;               /* starts the runtime and does nothing */
    const char *compiler_variable;  /* in which the user may fix a -std=, or NULL */
    const char *icpc_flags; /* the standard that problemtools builds it in, if there is a choice */
    int stack_signal;       /* makes the build that checks most print its stack; or 0 */
    int out_of_memory_exit;
    bool has_runtime; /* whose own time and memory are added to the limits */
} language;

/* For a file that runs as it is, and for one that the user gives a command for. */
extern const language executable_language, command_language;

/* By its extension. NULL if it is the source of none. */
const language *language_of(const char *path);

/* `named`, unless the source shows that it is in another language. */
const language *language_of_source(const language *named, const char *source);

#endif
