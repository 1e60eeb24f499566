#include "gen/search/call_edits.h"

#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define KEPT_NAME "kept="

enum {
    MAX_PERIOD = 1 << 20,
    MAX_CALL_CASES = 1 << 26,
    MAX_WIDE_GOALS = 128,
    MAX_LATTICE_FLOORS = 256
};

/* A part's numbers, and then the spec's own, in the order of their structs. */
static const char *const number_names[] = {"count",    "floors", "least",      "questions", "goals",
                                           "variants", "shape",  "low",        "high",      "start",
                                           "goal",     "twist",  "twisted",    "mirrored",  "seed",
                                           "dead",     "order",  "conditions", "batch"};
enum { PART_NUMBERS = sizeof(call_part) / sizeof(uint32_t), SIZE_NUMBERS = 6 };
static_assert(COUNT_OF(number_names) == PART_NUMBERS + 3, "a name for each number");

static uint32_t *get_number(call_spec *spec, size_t part, size_t number)
{
    const size_t target = number + PART_NUMBERS * (number < PART_NUMBERS ? part : CALL_PARTS - 1);
    return (uint32_t *)(void *)((char *)spec + target * sizeof(uint32_t));
}

/* From 1 to `max`, and often at or beside a boundary: a hint, a power of two, or a multiple of
 * one. */
static uint32_t draw_number(const call_limits *limits, uint32_t max, random_stream *random)
{
    static const uint32_t nudges[] = {0, 0, 0, 1, 1, UINT32_MAX, UINT32_MAX, 2};
    const uint32_t any = draw_scale(random, max), kind = random_below(random, 8),
                   power = 1U << (31 - __builtin_clz(any));
    uint32_t near = kind < 4 ? power : any & -(8U << random_below(random, 4));
    if (kind < 2 && limits->hints.count > 0)
        near = limits->hints.items[random_below(random, (uint32_t)limits->hints.count)]
               << (random_one_in(random, 4) ? random_below(random, 7) : 0);
    near += nudges[random_below(random, COUNT_OF(nudges))];
    return kind < 5 && near >= 1 && near <= max ? near : any;
}

static uint32_t draw_floors(const call_limits *limits, uint32_t max, random_stream *random)
{
    if (limits->sizes.count > 0)
        return limits->sizes.items[random_below(random, (uint32_t)limits->sizes.count)];
    return draw_number(limits, smaller(max, limits->max_floors), random);
}

/* The greater of two, so that more calls come near their cost. */
static uint32_t draw_count(const call_limits *limits, uint32_t max, random_stream *random)
{
    const uint32_t one = draw_number(limits, MAX(max, 1), random),
                   other = draw_number(limits, MAX(max, 1), random);
    return MAX(one, other);
}

/* The width leaves at least two levels, and the jumps are long enough to reach it. */
static void draw_random_tree(call_part *part, const call_limits *limits, random_stream *random)
{
    part->shape = SHAPE_RANDOM_TREE;
    part->low = draw_count(limits, part->floors / 3, random);
    part->high = random_one_in(random, 2) ? part->floors : 8 * part->low;
    part->start = part->goal = END_OWN;
    part->twist = TWIST_NONE;
}

/* Few floors are reached, so many goals cost a sparse solver little. */
static void draw_lattice(call_part *part, const call_limits *limits, random_stream *random)
{
    const uint32_t point_count = 1 + draw_scale(random, MAX_LATTICE_FLOORS),
                   stride = MAX(part->floors / point_count, 1);
    part->shape = SHAPE_LATTICE;
    part->low = random_one_in(random, 2) ? stride : 1U << (31 - __builtin_clz(stride));
    part->high = part->low * draw_count(limits, part->floors / part->low, random);
    part->start = part->goal = END_OWN;
    part->twist = TWIST_NONE;
}

/* The twists that draw_building omits. They may change every floor. */
static void draw_broad_twist(call_part *part, const call_limits *limits, random_stream *random)
{
    part->twist = random_between(random, TWIST_HUB, TWISTS - 1);
    part->twisted =
        random_one_in(random, 2) ? part->floors : draw_count(limits, part->floors, random);
}

static call_part draw_part(const call_limits *limits, uint32_t cost, random_stream *random)
{
    call_part part = {.floors = draw_floors(limits, cost, random),
                      .seed = (uint32_t)random_next(random)};
    draw_building(&part, random);
    if (random_one_in(random, 3))
        part.shape = SHAPE_ANY;
    else if (random_one_in(random, 5)) /* as in a timing run */
        part = (call_part){.floors = part.floors,
                           .shape = SHAPE_FAMILY + random_below(random, DEFAULT_FAMILIES),
                           .seed = part.seed};
    else if (random_one_in(random, 4))
        draw_random_tree(&part, limits, random);
    else if (random_one_in(random, 6))
        draw_lattice(&part, limits, random);
    else if (random_one_in(random, 4)) /* the worst case for most capacities */
        part = (call_part){.floors = part.floors,
                           .shape = SHAPE_TREE,
                           .goal = END_FARTHEST,
                           .mirrored = MIRRORED_SOME,
                           .seed = part.seed};
    if (random_one_in(random, 5))
        part.goal = END_UNREACHED;
    part.dead_end = random_below(random, DEAD_ENDS);
    if (random_one_in(random, 4))
        part.high = draw_number(limits, part.floors, random);
    if (random_one_in(random, 4) && part.shape != SHAPE_ANY)
        draw_broad_twist(&part, limits, random);
    if (random_one_in(random, 2) && limits->sizes.count == 0)
        part.min_floors =
            random_one_in(random, 2) ? 1 : part.floors + 1 - draw_scale(random, part.floors);
    const uint32_t capacity = cost / (part.floors + 16), kind = random_below(random, 10),
                   extra_count = draw_number(limits, MAX(capacity, 2), random);
    part.query_count = kind < 2 ? extra_count : 0;
    if (kind == 0 && part.min_floors)
        part.seed -= part.seed % TRUNCATING_SEED_DIVISOR;
    part.goal_count = kind == 2 || (kind > 3 && part.shape >= SHAPE_RANDOM_TREE) ? extra_count : 0;
    part.variant_count = kind == 3 ? extra_count : 0;
    part.count = draw_count(
        limits, capacity / (1 + part.query_count + part.goal_count + part.variant_count), random);
    return part;
}

void call_spec_draw(call_spec *spec, const call_limits *limits, random_stream *random)
{
    const uint32_t cost = 256 * draw_scale(random, MAX(limits->max_cost / 256, 1));
    *spec = (call_spec){.order = random_one_in(random, 2) ? ORDER_BY_PART
                                                          : random_below(random, ORDERS)};
    for (size_t i = 0; i < CALL_PARTS && (i == 0 || random_one_in(random, 3)); i++)
        spec->parts[i] = draw_part(limits, cost, random);
    if (random_one_in(random, 6))
        spec->batch_size = random_one_in(random, 2) ? 1 : draw_scale(random, spec->parts->count);
}

call_spec draw_wide_call(const call_limits *limits, random_stream *random)
{
    const uint32_t max_floors = smaller(MAX(limits->max_cost / 16, 1), limits->max_floors),
                   any = max_floors >> random_below(random, 4);
    call_part part = {.count = 1,
                      .floors = limits->sizes.count
                                    ? draw_floors(limits, max_floors, random)
                                    : random_between(random, any / 2 + 1, MAX(any, 1)),
                      .seed = (uint32_t)random_next(random)};
    draw_random_tree(&part, limits, random);
    part.low = random_between(random, part.floors / 8, part.floors / 4) >> random_below(random, 6);
    part.high = random_one_in(random, 2) ? part.floors : 8 * part.low;
    part.goal_count = smaller(limits->max_cost / part.floors, MAX_WIDE_GOALS);
    if (random_one_in(random, 3))
        draw_broad_twist(&part, limits, random);
    return (call_spec){.parts = {part}, .conditions = random_below(random, UINT8_MAX + 1)};
}

call_spec draw_sparse_call(const call_limits *limits, random_stream *random)
{
    call_spec spec = draw_wide_call(limits, random);
    draw_lattice(spec.parts, limits, random);
    return spec;
}

/* One building again, `period` cases apart, with cases between that have no move. A solver that
 * numbers its cases in place of clearing its visited array meets its own old entries, if the number
 * wraps in that period. Both ends are doubled, so that the wrap falls on a case between. */
static call_spec make_period_spec(uint32_t period, uint32_t floors, uint32_t filler_floors,
                                  uint32_t seed)
{
    const call_part pair = {2, floors, .shape = SHAPE_ZIGZAG, .seed = seed};
    return (call_spec){{pair, {period - 1, filler_floors, .shape = SHAPE_RANGE}, pair}};
}

/* The part's first building becomes the kept one, unless that is in use. */
static void edit_kept(call_spec *spec, call_part *part, const call_limits *limits,
                      random_stream *random)
{
    flat_case *kept = get_kept_building(spec);
    if (!call_spec_needs_kept(spec)) {
        call_spec first = {{*part}};
        first.parts->count = 1;
        first.parts->query_count = first.parts->goal_count = first.parts->variant_count = 0;
        lift_case building;
        kept->floors = limits->kept_floors; /* so that the rest is cleared */
        call_spec_build(&first, &building, kept->k);
        flat_copy(kept, building);
    }
    mutate_flat(kept, limits->kept_floors, random);
    *part = (call_part){part->shape == SHAPE_KEPT ? part->count : 1,
                        limits->sizes.count ? part->floors : kept->floors,
                        .query_count = part->query_count, .shape = SHAPE_KEPT, .seed = part->seed};
}

static void edit_once(call_spec *spec, const call_limits *limits, random_stream *random)
{
    const size_t index = random_below(random, CALL_PARTS),
                 target = spec->parts[index].count ? index : 0;
    call_part *part = &spec->parts[target];
    const uint32_t kind = random_below(random, 64);
    call_spec other;
    call_spec_draw(&other, limits, random);
    if (kind == 0 && limits->sizes.count == 0) {
        const uint32_t period = draw_number(limits, MAX_PERIOD, random),
                       floors = draw_floors(limits, MAX(limits->max_cost / period, 256), random);
        *spec = make_period_spec(period, floors, draw_scale(random, floors), other.parts->seed);
        spec->batch_size = random_one_in(random, 3);
    } else if (kind < 6) {
        spec->parts[index] =
            other.parts[index == 0 ? 0 : random_below(random, 2)]; /* which may have no cases */
    } else if (kind < 8) {
        spec->order = random_below(random, ORDERS);
        spec->batch_size = other.batch_size;
    } else if (kind < (part->shape == SHAPE_KEPT ? 56 : 16) &&
               part->floors <= limits->kept_floors) {
        edit_kept(spec, part, limits, random);
    } else if (kind < 30) {
        part->seed = other.parts->seed;
    } else if (kind < 36) {
        draw_building(part, random);
    } else {
        const size_t number = random_below(random, kind < 52 ? SIZE_NUMBERS : PART_NUMBERS);
        *get_number(spec, target, number) = *get_number(&other, 0, number);
    }
}

/* Feedback says little about most bugs, so half of all calls are new. */
void call_spec_mutate(call_spec *spec, const call_limits *limits, random_stream *random)
{
    if (random_one_in(random, 2))
        call_spec_draw(spec, limits, random);
    else
        do
            edit_once(spec, limits, random);
        while (random_one_in(random, 3));
    spec->conditions = random_below(random, UINT8_MAX + 1);
}

void call_spec_shrink(call_spec *spec, bool (*still_fails)(void *context, const call_spec *),
                      void *context)
{
    static const uint32_t sixteenths[] = {0, 1, 8, 12, 15};
    for (size_t step = 0; step < COUNT_OF(sixteenths); step++) {
        for (size_t i = 0; i < (size_t)CALL_PARTS * SIZE_NUMBERS; i++) {
            for (call_spec lower = *spec; lower.parts[i / SIZE_NUMBERS].count > 0; *spec = lower) {
                uint32_t *number = get_number(&lower, i / SIZE_NUMBERS, i % SIZE_NUMBERS);
                const uint32_t before = *number;
                *number = (uint32_t)((uint64_t)before * sixteenths[step] / 16);
                if (*number == before || lower.parts[i / SIZE_NUMBERS].floors == 0 ||
                    count_spec_cases(&lower) == 0 || !still_fails(context, &lower))
                    break;
            }
        }
    }
}

const char *call_spec_format(const call_spec *spec)
{
    call_spec copy = *spec;
    string_list parts = {0};
    for (size_t part = 0; part <= CALL_PARTS; part++) {
        string_list numbers = {0};
        for (size_t i = 0; i < COUNT_OF(number_names); i++)
            if ((part == CALL_PARTS ? i >= PART_NUMBERS
                                    : i < PART_NUMBERS && copy.parts[part].count) &&
                *get_number(&copy, part, i))
                APPEND(numbers,
                       format_string("%s=%u", number_names[i], *get_number(&copy, part, i)));
        if (numbers.count > 0)
            APPEND(parts, join_strings(numbers, ","));
    }
    if (call_spec_needs_kept(spec)) {
        const flat_case *kept = get_kept_building(spec);
        string_builder text;
        fprintf(begin_string(&text), KEPT_NAME "%u.%u", kept->from, kept->to);
        for (uint32_t floor = 0; floor < kept->floors; floor++)
            fprintf(text.stream, ".%u", kept->k[floor]);
        APPEND(parts, end_string(&text));
    }
    return join_strings(parts, "/");
}

/* Advances `*text` past the number. */
static bool parse_number(const char **text, uint32_t *number)
{
    const size_t length = strspn(*text, "0123456789");
    const uint64_t value = strtoull(*text, NULL, 10);
    *text += length;
    *number = (uint32_t)value;
    return length > 0 && value <= UINT32_MAX;
}

/* "A.B.K.K..." */
static bool parse_kept(const char *text, flat_case *kept)
{
    bool ok = parse_number(&text, &kept->from) && *text++ == '.' && parse_number(&text, &kept->to);
    for (kept->floors = 0; ok && *text; kept->floors++)
        ok = kept->floors < MAX_KEPT_FLOORS && *text++ == '.' &&
             parse_number(&text, &kept->k[kept->floors]);
    return ok;
}

static bool parse_setting(const char *text, size_t part, call_spec *spec)
{
    if (strncmp(text, KEPT_NAME, strlen(KEPT_NAME)) == 0)
        return parse_kept(text + strlen(KEPT_NAME), get_kept_building(spec));
    for (size_t i = 0; i < COUNT_OF(number_names); i++) {
        const size_t length = strlen(number_names[i]);
        if (strncmp(text, number_names[i], length) == 0 && text[length] == '=' &&
            (part < CALL_PARTS || i >= PART_NUMBERS)) {
            text += length + 1;
            return parse_number(&text, get_number(spec, part, i)) && !*text;
        }
    }
    return false;
}

bool call_spec_parse(const char *text, fuzz_input *input, error *err)
{
    *input = (fuzz_input){};
    call_spec *spec = &input->spec;
    const string_list parts = split_string(text, "/");
    bool ok = true;
    for (size_t part = 0; part < parts.count; part++) {
        const string_list settings = split_string(parts.items[part], ",");
        FOR_EACH (setting, settings)
            ok &= parse_setting(*setting, part, spec);
    }
    for (const call_part *part = spec->parts; part < spec->parts + CALL_PARTS; part++)
        ok &= part->count == 0 ||
              (part->floors >= 1 && part->floors <= LIFT_MAX_FLOORS &&
               part->count * (1.0 + part->query_count + part->goal_count + part->variant_count) <=
                   MAX_CALL_CASES);
    return (ok && count_spec_cases(spec) > 0 &&
            (!call_spec_needs_kept(spec) || get_kept_building(spec)->floors > 0)) ||
           FAIL(err, "'%s' is no call; copy it whole from a finding's command", text);
}

fuzz_input canonicalize_input(const fuzz_input *input)
{
    fuzz_input result = call_spec_needs_kept(&input->spec) ? *input : (fuzz_input){input->spec};
    call_part *next = memset(result.spec.parts, 0, sizeof result.spec.parts);
    for (size_t i = 0; i < CALL_PARTS; i++)
        if (input->spec.parts[i].count > 0)
            *next++ = input->spec.parts[i];
    return result;
}
