/* The tactics that edit the buildings of the failing input. */
#include "gen/search/shrinker.h"

#include <string.h>

enum { LARGE_RANGE_PARTS = 10 };

static bool try_edited(shrinker *s, size_t index, const mutable_case *edited)
{
    return try_copies(s, index, 1, case_view(edited), 1);
}

typedef bool range_edit(mutable_case *building, uint32_t first, uint32_t count, int way);

static bool has_same_jumps(const lift_case *a, const lift_case *b)
{
    return a->floors == b->floors && memcmp(a->k, b->k, a->floors * sizeof *a->k) == 0;
}

/* A bug may need several queries on one building, so all its copies get the same edit. */
static bool try_on_copies(shrinker *s, size_t index, range_edit *edit, uint32_t first,
                          uint32_t count, int way)
{
    size_t copies = 0;
    case_list_clear(&s->candidate);
    for (const lift_case *c = s->best.items; c < s->best.items + s->best.count; c++) {
        mutable_case edited = case_copy(c, s->k);
        copies += has_same_jumps(c, &s->best.items[index]) && edit(&edited, first, count, way);
        case_list_add(&s->candidate, case_view(&edited));
    }
    return copies > 1 && try_candidate(s);
}

/* Tries an edit on ranges of every length in every case. An edit returns whether it changed it. */
static bool edit_ranges(shrinker *s, range_edit *edit, int ways, uint32_t max_parts)
{
    bool has_improved = false;
    for (size_t i = 0; i < s->best.count; i++) {
        for (uint32_t length = round_up_to_power_of_two(s->best.items[i].floors);
             length > s->best.items[i].floors / max_parts; length /= 2) {
            for (size_t first = 0; first < s->best.items[i].floors && !has_shrinking_ended(s);) {
                bool worked = false;
                for (int way = 0; way < ways && !worked; way++) {
                    mutable_case edited = case_copy(&s->best.items[i], s->k);
                    const uint32_t count = smaller(length, edited.floors);
                    /* The last range ends at the roof. */
                    const uint32_t start = smaller((uint32_t)first, edited.floors - count);
                    worked = edit(&edited, start, count, way) &&
                             (try_edited(s, i, &edited) ||
                              (s->best.count <= PAIRED_CASES &&
                               try_on_copies(s, i, edit, start, count, way)));
                }
                has_improved |= worked;
                first += worked ? 0 : get_range_stride(s, s->best.items[i].floors, length);
            }
        }
    }
    return has_improved;
}

static bool remove_range(mutable_case *building, uint32_t first, uint32_t count, int way)
{
    if (count == building->floors)
        return false;
    case_remove_floors(building, first, count, (aim)way);
    return true;
}

bool remove_floors(shrinker *s)
{
    return edit_ranges(s, remove_range, AIM_NOWHERE + 1, UINT32_MAX);
}

/* Where a test takes one case at a time, batches are costly, and this gains most for the fewest
 * tries. */
bool remove_large_ranges(shrinker *s)
{
    return s->test.cases_at_once == 1 &&
           edit_ranges(s, remove_range, AIM_NOWHERE + 1, LARGE_RANGE_PARTS);
}

/* A bug between cases may need their sizes to stay as far apart as they are. */
bool remove_from_every_case(shrinker *s)
{
    const size_t before = s->best.floors;
    for (uint32_t length = get_max_floors(span_of(&s->best)) / 2;
         length > 0 && s->best.count > 1;) {
        case_list_clear(&s->candidate);
        for (size_t i = 0; i < s->best.count; i++) {
            mutable_case edited = case_copy(&s->best.items[i], s->k);
            if (edited.floors > length)
                case_remove_floors(&edited, (edited.floors - length) / 2, length, AIM_UP);
            case_list_add(&s->candidate, case_view(&edited));
        }
        if (s->candidate.floors >= s->best.floors || !try_candidate(s))
            length /= 2;
    }
    return s->best.floors < before;
}

enum { TO_ZERO, TO_ONE, TO_HALF, BY_ONE, LOWERINGS };

static uint32_t lower_value(uint32_t value, int way)
{
    const uint32_t values[LOWERINGS] = {0, smaller(value, 1), value / 2, value - (value > 0)};
    return values[way];
}

static bool lower_range(mutable_case *building, uint32_t first, uint32_t count, int way)
{
    bool changed = false;
    for (uint32_t *jump = building->k + first; jump < building->k + first + count; jump++) {
        changed |= *jump != lower_value(*jump, way);
        *jump = lower_value(*jump, way);
    }
    return changed && (count == 1 || way <= TO_ONE);
}

bool lower_jumps(shrinker *s)
{
    return edit_ranges(s, lower_range, LOWERINGS, UINT32_MAX);
}

/* A long route is easiest to read as a straight line, which no single edit leads to. */
bool straighten_route(shrinker *s)
{
    if (s->best.count > 1 || s->best.items->floors <= ENUMERATED_FLOORS ||
        s->straightened == s->best.floors)
        return false;
    const uint32_t floors = s->straightened = s->best.items->floors;
    fill_repeating(s->k, floors, &(uint32_t){1}, 1);
    return try_edited(s, 0, &(mutable_case){s->k, floors, 0, floors - 1, ANSWER_UNKNOWN});
}

bool lower_ends(shrinker *s)
{
    bool has_improved = false;
    for (size_t i = 0; i < s->best.count; i++) {
        for (int choice = 0; choice < 3 * LOWERINGS && !has_shrinking_ended(s); choice++) {
            const lift_case *best = &s->best.items[i];
            mutable_case edited = case_copy(best, s->k);
            edited.from = choice % 3 == 1 ? best->from : lower_value(best->from, choice / 3);
            edited.to = choice % 3 == 2 ? best->to : lower_value(best->to, choice / 3);
            if (edited.from != best->from || edited.to != best->to)
                has_improved |= try_edited(s, i, &edited);
        }
    }
    return has_improved;
}
