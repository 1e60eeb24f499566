#include "bench/cli/common/shared_options.h"

#include "support/files.h"
#include "support/machine.h"

#include <inttypes.h>
#include <math.h>

enum { MAX_THREADS = 1024, DEFAULT_SHRINK_SECONDS = 4 };

uint64_t parse_seed(option_parser *parser, uint64_t fallback)
{
    return parse_integer_option(parser, &OPTION_SEED, 0, UINT64_MAX, fallback);
}

dialect parse_dialect(option_parser *parser, dialect fallback)
{
    string_list names = {0};
    for (dialect i = 0; i < DIALECT_COUNT; i++)
        APPEND(names, dialects[i].name);
    return (dialect)parse_choice_option(parser, &OPTION_DIALECT, names, fallback);
}

unsigned parse_thread_count(option_parser *parser)
{
    return (unsigned)parse_integer_option(parser, &OPTION_THREADS, 1, MAX_THREADS,
                                          get_core_count());
}

double parse_seconds(option_parser *parser, const option *key, double fallback)
{
    return parse_real_option(parser, key, MIN_SECONDS, MAX_SECONDS, fallback);
}

double parse_shrink_seconds(option_parser *parser)
{
    return parse_real_option(parser, &OPTION_SHRINK_TIME, 0, MAX_SECONDS, DEFAULT_SHRINK_SECONDS);
}

double parse_search_seconds(option_parser *parser, double fallback)
{
    return parse_seconds(parser, &OPTION_TIME,
                         has_option(parser, &OPTION_CASES) ? INFINITY : fallback);
}

const char *format_rerun_command(const option_parser *parser, uint64_t seed)
{
    return has_option(parser, &OPTION_SEED)
               ? parser->line->text
               : format_string("%s --seed %" PRIu64, parser->line->text, seed);
}

bool prepare_failure_directory(const char *directory, error *err)
{
    return directory_create(directory, err) &&
           file_can_be_written(path_join(directory, "failure.in"), err);
}
