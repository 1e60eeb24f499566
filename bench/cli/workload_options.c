#include "bench/cli/workload_options.h"

#include "gen/model/instruction_set.h"
#include "solvers/isa.h"

#include <string.h>

static void add_size(size_list *sizes, uint64_t floors)
{
    FOR_EACH (size, *sizes)
        if (*size == floors)
            return;
    APPEND(*sizes, (uint32_t)floors);
}

/* One size, or MIN..MAX in steps of a factor of 10, or of 2 where that would give too few. */
static void parse_size_range(option_parser *parser, const char *text, size_list *sizes)
{
    const char *dots = strstr(text, "..");
    const char *min_text = dots ? format_string("%.*s", (int)(dots - text), text) : text;
    const uint64_t max =
        parse_integer(parser, &OPTION_N, dots ? dots + 2 : text, 1, LIFT_MAX_FLOORS);
    const uint64_t min = parse_integer(parser, &OPTION_N, min_text, 1, LIFT_MAX_FLOORS);
    if (min > max)
        reject(parser, "a range of --n must be ascending, as in 100..1e6, not '%s'", text);
    for (uint64_t floors = min; floors < max; floors *= max / min >= 100 ? 10 : 2)
        add_size(sizes, floors);
    add_size(sizes, max);
}

size_list parse_sizes(option_parser *parser)
{
    const string_list ranges = parse_list_option(parser, &OPTION_N);
    size_list sizes = {0};
    FOR_EACH (range, ranges)
        parse_size_range(parser, *range, &sizes);
    if (sizes.count == 0)
        add_size(&sizes, JUDGE_FLOORS);
    return sizes;
}

static string_list parse_unique_names(option_parser *parser, const option *key)
{
    const string_list names = parse_list_option(parser, key);
    string_list unique = {0};
    FOR_EACH (name, names)
        if (!contains_string(unique, *name))
            APPEND(unique, *name);
    return unique;
}

family_list parse_families(option_parser *parser)
{
    const string_list names = parse_unique_names(parser, &OPTION_FAMILY);
    string_list choices = {0};
    family_list selected = {0};
    for (size_t i = 0; families[i].name; i++) {
        APPEND(choices, families[i].name);
        if (i < DEFAULT_FAMILIES && names.count == 0)
            APPEND(selected, &families[i]);
    }
    FOR_EACH (name, names)
        APPEND(selected, &families[parse_choice(parser, "family", *name, choices)]);
    return selected;
}

static unsigned parse_isa_name(option_parser *parser, const char *name)
{
    string_list choices = {0};
    for (unsigned level = 0; level < ISA_COUNT; level++)
        APPEND(choices, lift_isa_name(level));
    const unsigned best = get_best_isa_level(),
                   level = (unsigned)parse_choice(parser, "isa", name, choices);
    if (level > best)
        reject(parser, "this CPU cannot run %s; its best is %s", name, lift_isa_name(best));
    return MIN(level, best);
}

isa_list parse_isa_list(option_parser *parser)
{
    const string_list names = parse_unique_names(parser, &OPTION_ISA);
    isa_list levels = {0};
    FOR_EACH (name, names)
        APPEND(levels, parse_isa_name(parser, *name));
    return levels;
}

unsigned parse_isa(option_parser *parser)
{
    const char *name = get_last_value(parser, &OPTION_ISA, lift_isa_name(get_best_isa_level()));
    if (strchr(name, ','))
        reject(parser, "only a timing takes several instruction sets; give --isa one, or omit it");
    return parse_isa_name(parser, name);
}
