/* The command line, and typed access to its options. A parse function records the first invalid
 * value in the parser and returns a harmless one, so that a command checks `ok` once. */
#ifndef LIFT_OPTIONS_H
#define LIFT_OPTIONS_H

#include "support/text.h"

/* Options are equal if their names are. Each is defined beside the code that parses it. */
typedef struct option {
    const char *name;
    const char *value_name; /* NULL for a flag */
    bool is_value_optional; /* a missing one is "" */
} option;

static const option OPTION_HELP = {.name = "help"}, OPTION_VERSION = {.name = "version"};

/* An option that a command accepts. A table of them ends with a NULL `option`. */
typedef struct option_help {
    const option *option;
    const char *text;
} option_help;

typedef struct option_value {
    const char *name, *value; /* a flag's value is "" */
} option_value;

typedef struct command_line {
    LIST_OF(option_value) options; /* in the order given */
    string_list operands;
    const char *text; /* the whole command, quoted for a shell */
} command_line;

typedef struct option_parser {
    const command_line *line;
    bool ok;
    error *err;
} option_parser;

/* `argv` starts with the command's name. After an unknown option it still fills in the rest of
 * `line`, since the options that name reports apply to a failed run too. */
[[nodiscard]] bool parse_command_line(const option_help *accepted, int argc, const char **argv,
                                      command_line *line, error *err);

void print_options(FILE *out, const option_help *accepted);

void reject(option_parser *parser, const char *format, ...) PRINTF_LIKE(2);
void reject_combination(option_parser *parser, const option *first, const option *second);

bool has_option(const option_parser *parser, const option *key);

/* One value for each time that the option is given. */
string_list get_values(const option_parser *parser, const option *key);
const char *get_last_value(const option_parser *parser, const option *key, const char *fallback);

/* `command`, followed by each use of the options in `keys`, which ends with NULL. */
const char *append_given_options(const option_parser *parser, const char *command,
                                 const option *const *keys);

/* All of the option's values, split at commas. */
string_list parse_list_option(option_parser *parser, const option *key);

/* An integer such as 200 or 1e6. `text` is the value of `key`, or a part of it. */
uint64_t parse_integer(option_parser *parser, const option *key, const char *text, uint64_t min,
                       uint64_t max);
uint64_t parse_integer_option(option_parser *parser, const option *key, uint64_t min, uint64_t max,
                              uint64_t fallback);
double parse_real_option(option_parser *parser, const option *key, double min, double max,
                         double fallback);

/* The index of `text` in `choices`. `noun` names them in the error. */
size_t parse_choice(option_parser *parser, const char *noun, const char *text, string_list choices);
size_t parse_choice_option(option_parser *parser, const option *key, string_list choices,
                           size_t fallback);

#endif
