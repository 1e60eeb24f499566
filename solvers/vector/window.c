/* The backward sweep of reach_set.h in a window of one block, which slides from the goal to the
 * start. It is for large buildings whose jumps are all short: none passes over a whole plane.
 *
 * Once a plane is wholly in the set, every route from the start meets that plane before anything
 * behind it. So the window may drop what lies behind. It must do so whenever the set reaches a
 * plane at its edge, since floors outside would join next. */
#define NARROW_VECTORS /* wider planes would be complete too late */
#include "methods.h"

#if HAS_VECTORS && !defined(__AVX512VBMI__) /* see NARROW_SYMBOL */
#include "reach_set.h"

#include <stdlib.h>

enum {
    MIN_PACE = 2,     /* floors a level, below which a queue is faster */
    SPARE_LEVELS = 32 /* to cross the first window at that pace */
};
enum { PLANES = 8, LOWEST = 1, HIGHEST = 1 << (PLANES - 1) };

typedef struct window {
    vector set;
    uint32_t first; /* floor, a multiple of COLUMNS */
    int32_t presses;
} window;

static bool are_short(const lift_case *building, int64_t first, int64_t end)
{
    uint32_t bits = 0;
    end = end < building->floors ? end : building->floors;
    for (int64_t floor = first > 0 ? first : 0; floor < end; floor++)
        bits |= building->k[floor];
    return bits < COLUMNS;
}

/* A shorter route would need a long jump, within that many short ones of the start. The windows
 * have seen the floors between the start and the goal. */
static bool is_shortest(const lift_case *building, int64_t presses)
{
    const int64_t from = building->from, to = building->to, reach = presses * COLUMNS;
    return are_short(building, from - reach, from < to ? from : to) &&
           are_short(building, from < to ? to : from, from + reach);
}

/* The planes at the edges, unless the building ends there. */
static unsigned open_edges(const window *w, uint32_t floors)
{
    return (w->first > 0 ? LOWEST : 0) | (w->first + BLOCK_FLOORS < floors ? HIGHEST : 0);
}

static unsigned whole_planes(vector set)
{
    uint64_t planes = (uint64_t)(set[0] & set[1]);
    for (int bits = 32; bits >= PLANES; bits /= 2)
        planes &= planes >> bits;
    return planes & 0xff;
}

/* Makes the whole plane that is nearest to the start the last that the window holds. */
static bool slide(window *w, const lift_case *building)
{
    unsigned whole = whole_planes(w->set);
    const uint32_t start = (building->from - w->first) / COLUMNS; /* huge if below the window */
    const bool rises = building->from > building->to;
    if (start < PLANES)
        whole &= rises ? (1U << start) - 1 : ~0U << start;
    if (!whole)
        return false;
    if (rises) {
        const int planes = 31 - __builtin_clz(whole);
        w->set = w->set >> planes & each_byte(0xff >> planes);
        w->first += (uint32_t)planes * COLUMNS;
    } else {
        const uint32_t most = PLANES - 1 - (uint32_t)__builtin_ctz(whole);
        const uint32_t planes = most < w->first / COLUMNS ? most : w->first / COLUMNS;
        w->set = (w->set & each_byte(0xff >> planes)) << planes;
        w->first -= planes * COLUMNS;
    }
    return true;
}

int32_t ISA_SYMBOL(lift_window_search)(const lift_case *building)
{
    const uint32_t middle = building->to - building->to % COLUMNS, behind = BLOCK_FLOORS / 2;
    const uint32_t origin = middle > behind ? middle - behind : 0;
    window w = {.first = origin};
    w.set = single_floor(building->to - w.first, 0);
    for (unsigned watched = LOWEST | HIGHEST;;
         watched = building->from > building->to ? HIGHEST : LOWEST) {
        const vector edges = each_byte(watched & open_edges(&w, building->floors));
        const uint32_t index = building->from - w.first;
        const vector start = index < BLOCK_FLOORS ? single_floor(index, 0) : (vector){0};
        vector moves[BLOCK_VECTORS * (DESTINATION_BITS + 2)], before;
        if (has_bits(w.set & edges) || !all_below(prepare_moves(moves, building->k + w.first,
                                                                (int)(building->floors - w.first),
                                                                BLOCK_VECTORS, BLOCK_FLOORS),
                                                  COLUMNS))
            return UNDECIDED;
        const int32_t latest = SPARE_LEVELS + abs((int32_t)(w.first - origin)) / MIN_PACE;
        do {
            before = w.set;
            w.set |= floors_leading_in(&before, moves, 0, BLOCK_VECTORS, BLOCK_FLOORS, false);
            w.presses++;
        } while (!has_bits(w.set & (edges | start)) && has_bits(w.set ^ before) &&
                 w.presses < latest);

        if (has_bits(w.set & start))
            return is_shortest(building, w.presses) ? w.presses : UNDECIDED;
        if (!has_bits(w.set ^ before))
            return are_short(building, 0, building->floors) ? LIFT_UNREACHABLE : UNDECIDED;
        if (w.presses >= latest || !slide(&w, building))
            return UNDECIDED;
    }
}
#endif
