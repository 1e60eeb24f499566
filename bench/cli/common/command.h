/* A command of `bench`. Each parses its options into a const struct, and runs on that alone. */
#ifndef LIFT_COMMAND_H
#define LIFT_COMMAND_H

#include "bench/cli/common/input_files.h"
#include "bench/cli/common/output.h"

#include <jansson.h>

/* A kind of stored document that contains all of its report. */
typedef struct document_kind {
    const char *name;
    bool (*check)(const json_t *document, error *err);
    report (*make_report)(json_t *document);
} document_kind;

/* What an optional part of the program adds to the rest. */
typedef struct component {
    const struct subcommand *const *commands; /* ends with NULL */
    const document_kind *document_kinds;      /* ends with a NULL name */
    input_filter input_filter;
} component;

/* What main provides to every command. */
typedef struct command_context {
    output_config output;
    const component *component;
} command_context;

typedef struct subcommand {
    const char *name, *summary;
    const char *operands; /* for the usage line */
    size_t min_operands, max_operands;
    const option_help *options;
    const char *details, *examples;
    /* With EXIT_ERROR, main prints the parser's `err` unless it is empty. */
    exit_code (*execute)(option_parser *parser, const command_context *context);
    const char
        *unavailable_reason; /* set in place of the help and `execute`, if it was not built */
} subcommand;

#endif
