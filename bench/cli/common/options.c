#include "bench/cli/common/options.h"

#include "support/printable.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <popt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

typedef LIST_OF(struct poptOption) popt_table;

/* popt returns a row's `val`, which is its index plus 1. */
static popt_table make_popt_table(const option_help *accepted)
{
    popt_table rows = {0};
    for (const option_help *row = accepted; row->option; row++)
        APPEND(rows, (struct poptOption){.longName = row->option->name,
                                         .argInfo = !row->option->value_name ? POPT_ARG_NONE
                                                    : row->option->is_value_optional
                                                        ? POPT_ARG_STRING | POPT_ARGFLAG_OPTIONAL
                                                        : POPT_ARG_STRING,
                                         .val = (int)(row - accepted) + 1,
                                         .descrip = row->text,
                                         .argDescrip = row->option->value_name});
    APPEND(rows, (struct poptOption){.longName = OPTION_HELP.name,
                                     .shortName = 'h',
                                     .val = (int)rows.count + 1,
                                     .descrip = "show this help"});
    APPEND(rows, (struct poptOption)POPT_TABLEEND);
    return rows;
}

static poptContext create_context(popt_table rows, int argc, const char **argv)
{
    return check_allocation(poptGetContext(NULL, argc, argv, rows.items, POPT_CONTEXT_NO_EXEC));
}

bool parse_command_line(const option_help *accepted, int argc, const char **argv,
                        command_line *line, error *err)
{
    const popt_table rows = make_popt_table(accepted);
    poptContext context = create_context(rows, argc, argv);
    bool ok = true;
    for (int code; (code = poptGetNextOpt(context)) != -1;) {
        if (code > 0) {
            char *value = poptGetOptArg(context);
            APPEND(line->options, (option_value){.name = rows.items[code - 1].longName,
                                                 .value = value ? make_permanent(value) : ""});
        } else if (ok) {
            ok = FAIL(err, "%s: %s", poptBadOption(context, POPT_BADOPTION_NOALIAS),
                      poptStrerror(code));
        }
    }
    for (const char *operand; (operand = poptGetArg(context));)
        APPEND(line->operands, format_string("%s", operand));
    poptFreeContext(context);
    return ok;
}

void print_options(FILE *out, const option_help *accepted)
{
    string_builder help;
    poptContext context = create_context(make_popt_table(accepted), 1, (const char *[]){"", NULL});
    poptPrintHelp(context, begin_string(&help), 0);
    poptFreeContext(context);
    fprintf(out, "Options:%s", strchr(end_string(&help), '\n')); /* skips popt's usage line */
}

void reject(option_parser *parser, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    if (parser->ok)
        vsnprintf(parser->err->message, sizeof parser->err->message, format, values);
    va_end(values);
    parser->ok = false;
}

void reject_combination(option_parser *parser, const option *first, const option *second)
{
    if (has_option(parser, first) && has_option(parser, second))
        reject(parser, "--%s cannot be combined with --%s", first->name, second->name);
}

string_list get_values(const option_parser *parser, const option *key)
{
    string_list values = {0};
    FOR_EACH (given, parser->line->options)
        if (strcmp(given->name, key->name) == 0)
            APPEND(values, given->value);
    return values;
}

const char *get_last_value(const option_parser *parser, const option *key, const char *fallback)
{
    const string_list values = get_values(parser, key);
    return values.count > 0 ? values.items[values.count - 1] : fallback;
}

bool has_option(const option_parser *parser, const option *key)
{
    return get_values(parser, key).count > 0;
}

const char *append_given_options(const option_parser *parser, const char *command,
                                 const option *const *keys)
{
    for (; *keys; keys++) {
        const string_list values = get_values(parser, *keys);
        FOR_EACH (value, values)
            command = append_argument(command, (*keys)->name, (*keys)->value_name ? *value : NULL);
    }
    return command;
}

string_list parse_list_option(option_parser *parser, const option *key)
{
    const string_list items = split_string(join_strings(get_values(parser, key), ","), ",");
    if (has_option(parser, key) && items.count == 0)
        reject(parser, "--%s is empty", key->name);
    return items;
}

/* NAN unless all of `text` is a decimal number. */
static double parse_decimal(const char *text)
{
    char *end;
    const double value = strtod(text, &end);
    return *text && !*end && !text[strspn(text, "0123456789.eE+-")] ? value : NAN;
}

uint64_t parse_integer(option_parser *parser, const option *key, const char *text, uint64_t min,
                       uint64_t max)
{
    const double real = parse_decimal(text);
    const bool is_digits = *text && !text[strspn(text, "0123456789")];
    const bool is_integral = real >= 0 && real < 0x1p64 && real == floor(real);
    errno = 0;
    const uint64_t value = is_digits ? strtoull(text, NULL, 10) : is_integral ? (uint64_t)real : 0;
    if ((is_digits || is_integral) && errno == 0 && value >= min && value <= max)
        return value;
    reject(parser, "--%s takes an integer from %" PRIu64 " to %s, not '%s'", key->name, min,
           format_count(max), text);
    return min;
}

uint64_t parse_integer_option(option_parser *parser, const option *key, uint64_t min, uint64_t max,
                              uint64_t fallback)
{
    const char *text = get_last_value(parser, key, NULL);
    return text ? parse_integer(parser, key, text, min, max) : fallback;
}

double parse_real_option(option_parser *parser, const option *key, double min, double max,
                         double fallback)
{
    const char *text = get_last_value(parser, key, NULL);
    const double value = text ? parse_decimal(text) : fallback;
    if (!text || (value >= min && value <= max))
        return value;
    reject(parser, "--%s takes a number from %g to %.0f, not '%s'", key->name, min, max, text);
    return min;
}

size_t parse_choice(option_parser *parser, const char *noun, const char *text, string_list choices)
{
    for (size_t i = 0; i < choices.count; i++)
        if (strcmp(choices.items[i], text) == 0)
            return i;
    reject(parser, "unknown %s '%s'; choose from %s", noun, text, join_strings(choices, ", "));
    return 0;
}

size_t parse_choice_option(option_parser *parser, const option *key, string_list choices,
                           size_t fallback)
{
    const char *text = get_last_value(parser, key, NULL);
    return text ? parse_choice(parser, key->name, text, choices) : fallback;
}
