#include "bench/judge/catalogue/source_constants.h"

#include "gen/families/family.h"
#include "support/allocate.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CONSTANTS = 4096,
    NEIGHBOURS = 4, /* constants this close may belong to one test */
    MOST_HEADERS = 400,
    JUMP_CASES = 1200,
    ORDINARY = 3, /* up to here, constants are in every program and all cases are tried anyway */
    ANY = JUDGE_FLOORS + 1
};

typedef struct constants {
    uint32_t values[MOST_CONSTANTS];
    size_t count;
} constants;

/* N, A and B, counted from 1. */
typedef struct header {
    uint32_t parts[3];
    int score; /* how likely it is that the program tests for it */
} header;

typedef struct header_list {
    header *items;
    size_t count;
} header_list;

static void find_constants(const char *source, constants *found)
{
    for (const char *text = source; *text && found->count < MOST_CONSTANTS;) {
        if (isalpha((unsigned char)*text) || *text == '_') {
            while (isalnum((unsigned char)*text) || *text == '_')
                text++;
        } else if (isdigit((unsigned char)*text)) {
            char *end;
            const unsigned long value =
                strtoul(text, &end, tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
            if (value <= JUDGE_FLOORS)
                found->values[found->count++] = (uint32_t)value;
            text = end;
        } else {
            text++;
        }
    }
}

/* Each of `picks` is a constant's index, or SIZE_MAX for any value. */
static void consider(header_list *headers, const constants *found, const size_t picks[3],
                     uint32_t shift)
{
    header next = {{ANY, ANY, ANY}, -4 * (int)shift};
    uint32_t largest = 0;
    for (size_t part = 0; part < 3; part++) {
        if (picks[part] == SIZE_MAX)
            continue;
        const uint32_t value = found->values[picks[part]] + (part > 0 ? shift : 0);
        if (value == 0 || value > smaller(next.parts[0], JUDGE_FLOORS))
            return;
        next.parts[part] = value;
        const bool is_reused =
            (part > 0 && picks[part] == picks[0]) || (part > 1 && picks[part] == picks[1]);
        const bool follows = part > 0 && picks[part] > 0 && picks[part] - 1 == picks[part - 1];
        next.score += is_reused ? -1 : 1 + 2 * (value > ORDINARY) + 2 * follows;
        largest = MAX(largest, value);
    }
    if (largest > ORDINARY)
        headers->items[headers->count++] = next;
}

static int by_parts(const void *a, const void *b)
{
    const header *left = a, *right = b;
    const int order = memcmp(left->parts, right->parts, sizeof left->parts);
    return order ? order : right->score - left->score;
}

static int by_score(const void *a, const void *b)
{
    const int order = ((const header *)b)->score - ((const header *)a)->score;
    return order ? order : by_parts(a, b);
}

/* Every way to give N, A and B constants of one neighbourhood, or none. A program that
 * counts floors from 0 has its A and B one lower. */
static header_list find_headers(const constants *found)
{
    enum { CHOICES = NEIGHBOURS + 1, WAYS = CHOICES * CHOICES * CHOICES * 2 };
    header_list headers = {allocate(found->count * WAYS, sizeof(header)), 0};
    for (size_t first = 0; first < found->count; first++) {
        for (uint32_t way = 0; way < WAYS; way++) {
            size_t picks[3];
            for (uint32_t part = 0, rest = way / 2; part < 3; part++, rest /= CHOICES)
                picks[part] = rest % CHOICES < NEIGHBOURS && first + rest % CHOICES < found->count
                                  ? first + rest % CHOICES
                                  : SIZE_MAX;
            consider(&headers, found, picks, way % 2);
        }
    }
    qsort(headers.items, headers.count, sizeof(header), by_parts);
    size_t distinct = 0;
    for (size_t i = 0; i < headers.count; i++)
        if (i == 0 || memcmp(headers.items[i].parts, headers.items[distinct - 1].parts,
                             sizeof headers.items->parts) != 0)
            headers.items[distinct++] = headers.items[i];
    qsort(headers.items, distinct, sizeof(header), by_score);
    headers.count = MIN(distinct, MOST_HEADERS);
    return headers;
}

/* Every jump is `jump`. With 1 and then 0, whatever answer is special-cased, one of the two
 * differs. */
static mutable_case case_with(const header *wanted, uint32_t jump, random_stream *random,
                              uint32_t *k)
{
    const uint32_t floors = smaller(wanted->parts[0], JUDGE_FLOORS);
    uint32_t ends[2];
    for (int end = 0; end < 2; end++)
        ends[end] = wanted->parts[end + 1] == ANY ? random_below(random, floors)
                                                  : wanted->parts[end + 1] - 1;
    fill_repeating(k, floors, &jump, 1);
    return (mutable_case){k, floors, ends[0], ends[1], ANSWER_UNKNOWN};
}

/* How constants may name jumps: in a row, as in a table, or as pairs of a floor and its jump, as in
 * k[7] == 68. */
typedef enum jump_form {
    FROM_GROUND,
    FROM_START,
    PAIRS_FROM_0,
    PAIRS_FROM_1,
    JUMP_FORMS
} jump_form;

static void set_jumps(mutable_case *building, const uint32_t *values, uint32_t count,
                      jump_form form)
{
    const bool in_pairs = form >= PAIRS_FROM_0;
    /* Backwards, so that constants beyond the test's own cannot undo it. */
    for (uint32_t item = in_pairs ? smaller(count / 2, NEIGHBOURS)
                                  : smaller(count, building->floors);
         item-- > 0;) {
        const uint32_t i = item << in_pairs;
        const uint32_t floor = in_pairs
                                   ? values[i] - (form == PAIRS_FROM_1)
                                   : (i + (form == FROM_START) * building->from) % building->floors;
        if (floor < building->floors)
            building->k[floor] = smaller(values[i + in_pairs], building->floors);
    }
}

/* Each form from each constant near one that is not in every program: in the tallest building, in
 * one as tall as the constant before, and under the header before or else the likeliest. */
static void add_jump_cases(case_list *list, const constants *found, header likeliest,
                           random_stream *random)
{
    uint32_t k[JUDGE_FLOORS];
    for (size_t first = 0, end = list->count + JUMP_CASES;
         first + 1 < found->count && list->count < end; first++) {
        const uint32_t *values = found->values + first,
                       before = first > 0 && values[-1] > 0 ? values[-1] : ANY;
        const bool follows_header =
            first >= 3 && values[-2] - 1 < values[-3] && values[-1] - 1 < values[-3];
        const header choices[] = {{{ANY, ANY, ANY}, 0},
                                  {{before, ANY, ANY}, 0},
                                  follows_header ? (header){{values[-3], values[-2], values[-1]}, 0}
                                                 : likeliest};
        for (uint32_t i = 0;
             i < COUNT_OF(choices) * JUMP_FORMS && (values[0] > ORDINARY || values[1] > ORDINARY);
             i++) {
            mutable_case building = case_with(&choices[i / JUMP_FORMS], 1, random, k);
            set_jumps(&building, values, (uint32_t)(found->count - first),
                      (jump_form)(i % JUMP_FORMS));
            case_list_add(list, case_view(&building));
        }
    }
}

void add_cases_from_constants(case_list *list, const char *source, uint64_t seed)
{
    constants found = {0};
    find_constants(source, &found);
    const header_list headers = find_headers(&found);
    random_stream random = random_start(seed, "constants", 0, 0);
    uint32_t k[JUDGE_FLOORS];
    for (size_t i = 0; i < 2 * headers.count; i++) {
        const mutable_case building = case_with(&headers.items[i / 2], 1 - i % 2, &random, k);
        case_list_add(list, case_view(&building));
    }
    if (headers.count > 0)
        add_jump_cases(list, &found, headers.items[0], &random);
    free(headers.items);
}
