/* The tactics that try whole batches of other, smaller cases. Edits of the failing input get stuck
 * where a bug needs several floors to line up. */
#include "gen/families/enumerate.h"
#include "gen/families/family.h"
#include "gen/search/mutate.h"
#include "gen/search/shrinker.h"

enum {
    BATCH_CASES = 2048,
    BATCH_FLOORS = 1 << 18,
    PLAIN_FLOORS = 6, /* 432,000 plain cases have that many */
    PAIRED_FLOORS = 2,
    MAX_MISSES = 12 /* batches of near misses that may pass in a row */
};

/* Adopts a case of the batch that fails alone, if there is one. They all have fewer floors than the
 * best input. Empties the batch. */
static bool try_batch(shrinker *s)
{
    bool found = false;
    for (size_t first = 0; first < s->batch.count && !found; first += s->test.cases_at_once) {
        case_span part = span_part(span_of(&s->batch), first, s->test.cases_at_once);
        found = does_input_fail(s, part);
        while (found && part.count > 1) {
            const case_span front = span_part(part, 0, part.count / 2);
            const bool in_front = does_input_fail(s, front);
            part = in_front ? front : span_part(part, front.count, SIZE_MAX);
            found = in_front || part.count > 1 || does_input_fail(s, part);
        }
        if (found)
            adopt_cases(s, part);
    }
    case_list_clear(&s->batch);
    return found;
}

/* As many cases of that size as a few calls of the test can take. */
static size_t get_batch_size(const shrinker *s, uint32_t floors)
{
    const size_t affordable = 32 * MIN(s->test.cases_at_once, BATCH_CASES / 32);
    return MIN(affordable, BATCH_FLOORS / floors + 2 * DEFAULT_FAMILIES);
}

/* In one or two floors, a jump of N is just another way to have no move. */
static bool has_short_jumps(lift_case tiny)
{
    return tiny.k[0] < tiny.floors && tiny.k[tiny.floors - 1] < tiny.floors;
}

/* What one case leaves for the next depends on where they stand, so each pair is tried alone. */
bool try_tiny_pairs(shrinker *s)
{
    if (s->has_tried_pairs || s->best.count < 2 || s->best.count > PAIRED_CASES)
        return false;
    s->has_tried_pairs = true;
    case_list tiny = {0};
    enumerate_into(&tiny, 1, PAIRED_FLOORS);
    const size_t before = s->best.floors;
    for (size_t i = 0; i < tiny.count * tiny.count; i++) {
        const lift_case pair[] = {tiny.items[i / tiny.count], tiny.items[i % tiny.count]};
        if (pair[0].floors + pair[1].floors < s->best.floors && has_short_jumps(pair[0]) &&
            has_short_jumps(pair[1]) && does_input_fail(s, (case_span){pair, 2}))
            adopt_cases(s, (case_span){pair, 2});
    }
    case_list_free(&tiny);
    return s->best.floors < before;
}

/* Bisects for the minimum size at which some family fails. */
bool regenerate_smaller(shrinker *s)
{
    const uint32_t before = get_max_floors(span_of(&s->best));
    uint32_t passes = smaller(s->enumerated, before), failing = before;
    while (failing - passes > 1 && !has_shrinking_ended(s)) {
        const uint32_t floors = smaller(passes + (failing - passes) / 2, 4 * passes + 8);
        for (size_t i = 0; i < get_batch_size(s, floors); i++)
            family_add(&s->batch, &families[i % DEFAULT_FAMILIES], 0, floors,
                       random_next(&s->random));
        *(try_batch(s) ? &failing : &passes) = floors;
    }
    return failing < before;
}

bool try_every_tiny_case(shrinker *s)
{
    const uint32_t max = ENUMERATED_FLOORS - (s->test.cases_at_once < BATCH_CASES / 8);
    while (s->enumerated < max && s->enumerated + 1 < s->best.floors) {
        s->enumerated++;
        enumerate_into(&s->batch, s->enumerated, s->enumerated);
        if (try_batch(s)) {
            /* All that come before it pass, though perhaps only in a batch. */
            s->is_minimal = !remove_floors(s);
            return true;
        }
    }
    return false;
}

/* Removes a floor and then mutates, which may repair what the removal broke. */
bool try_near_misses(shrinker *s)
{
    const size_t before = s->best.floors;
    for (int misses = 0;
         misses < MAX_MISSES && s->best.count == 1 && s->best.floors > s->enumerated + 1;) {
        const uint32_t floors = s->best.items[0].floors - 1;
        for (size_t i = 0; i < get_batch_size(s, floors) && !has_shrinking_ended(s); i++) {
            mutable_case near = case_copy(&s->best.items[0], s->k);
            const uint32_t count =
                random_one_in(&s->random, 2) ? 1 : 1 + random_below(&s->random, floors / 4);
            const uint32_t first = random_below(&s->random, near.floors - count + 1);
            case_remove_floors(&near, first, count, (aim)random_below(&s->random, AIM_NOWHERE + 1));
            mutate(&near, floors, &s->random);
            case_list_add(&s->batch, case_view(&near));
        }
        misses = try_batch(s) ? 0 : misses + 1 + (floors > BATCH_CASES) * MAX_MISSES / 2;
    }
    return s->best.floors < before;
}

/* A plain case asks for a route, and has 0 as its only jump with no move. */
static bool is_plain(const mutable_case *building)
{
    bool plain = building->from != building->to;
    for (uint32_t floor = 0; floor < building->floors && plain; floor++)
        plain = building->k[floor] <= MAX(floor, building->floors - 1 - floor);
    return plain;
}

/* A bug may show in only one of 40,000 cases of its minimum size, none of them near the best so
 * far. Where a test takes thousands of cases at once, all can be tried. */
bool try_every_plain_case(shrinker *s)
{
    if (s->test.cases_at_once < BATCH_CASES || s->best.count > 1 ||
        s->best.floors > 2 * PLAIN_FLOORS)
        return false;
    uint32_t k[MOST_ENUMERATED_FLOORS];
    for (s->plain = MAX(s->plain, s->enumerated);
         s->plain < MIN(PLAIN_FLOORS, s->best.floors - 1);) {
        for (mutable_case next = enumerate_case(enumerate_count(s->plain++), k);
             next.floors == s->plain;) {
            if (is_plain(&next))
                case_list_add(&s->batch, case_view(&next));
            enumerate_next(&next);
            if ((s->batch.count == s->test.cases_at_once || next.floors > s->plain) && try_batch(s))
                return true;
        }
    }
    return false;
}
