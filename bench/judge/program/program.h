/* Someone's solution, and its builds. */
#ifndef LIFT_PROGRAM_H
#define LIFT_PROGRAM_H

#include "bench/judge/program/language.h"
#include "bench/judge/sandbox/sandbox.h"

typedef struct program {
    const char *path;
    const language *language;
    string_list command; /* the user's, with {} for the path; usually none */
    const char *source;  /* "" if there is none */
    bool is_wide_text;   /* UTF-16, as Notepad's "Unicode" is */
    string_list parts;   /* the other files of a Java program */
    build_recipe recipe;
    const char *first_messages; /* the compiler's, before any help */
    sandbox sandbox;            /* what its compiler's starts from */
} program;

typedef struct build_result {
    const char *folder, *copy; /* of the source */
    bool succeeded;
    const char *messages; /* the compiler's */
} build_result;

/* Whether a file is a source in a known language, or an executable. */
bool looks_like_program(const char *path);

bool program_open(program *p, const char *path, string_list user_command, error *err);

/* By its recipe. Fails if the tools are missing. A program that does not compile is no failure. */
bool program_build(const program *p, build_kind kind, build_result *built, error *err);

/* Makes the plain build, and leaves in the program the language and recipe for all its builds. If
 * none works, the messages are those of the one that came nearest. Fails as program_build does, or
 * if the tools cannot build even a right program. */
bool program_find_recipe(program *p, build_result *built, error *err);

/* With the user's paths in place of those of the build's copies. */
const char *with_own_paths(const program *p, const build_result *built, const char *messages);

void build_remove(const build_result *built);

/* The words of one of the language's patterns, such as the build's `run`. */
bool program_expand(const program *p, const build_result *built, const char *pattern,
                    size_t memory_bytes, size_t stack_bytes, string_list *words, error *err);

/* The words for a program with no language, and the user's files that it needs beside it. */
bool program_own_command(const program *p, string_list *words, string_list *linked_files,
                         error *err);

#endif
