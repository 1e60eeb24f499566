#include "gen/search/mutate.h"

#include "support/allocate.h"

#include <stdlib.h>
#include <string.h>

typedef struct editor {
    mutable_case *b;
    random_stream *random;
    uint32_t most_floors;
    /* From before the edit: a change to a floor that is never reached changes nothing. */
    const uint32_t *order, *presses;
    uint32_t reached;
} editor;

static uint32_t any_floor(const editor *e)
{
    return random_below(e->random, e->b->floors);
}

/* Small values are as likely as large ones. */
static uint32_t any_length(const editor *e)
{
    const uint32_t bits = 32 - (uint32_t)__builtin_clz(e->b->floors);
    return random_between(e->random, 1, smaller(2U << random_below(e->random, bits), e->b->floors));
}

/* Mostly a reached floor, and often one of the last, where a search can be made to go on. */
static uint32_t promising_floor(const editor *e)
{
    if (random_one_in(e->random, 8))
        return any_floor(e);
    const uint32_t among =
        random_one_in(e->random, 3) ? smaller(any_length(e), e->reached) : e->reached;
    return e->order[e->reached - 1 - random_below(e->random, among)];
}

static void set_jump(const editor *e)
{
    const uint32_t floor = promising_floor(e); /* in one statement, the draws have no fixed order */
    e->b->k[floor] = any_length(e);
}

static void nudge_jump(const editor *e)
{
    uint32_t *jump = &e->b->k[promising_floor(e)];
    *jump =
        *jump == 0 || random_one_in(e->random, 2) ? smaller(*jump + 1, e->b->floors) : *jump - 1;
}

static void set_boundary_jump(const editor *e)
{
    const uint32_t floor = promising_floor(e), floors = e->b->floors;
    const uint32_t jumps[] = {0,
                              floors,
                              floor,
                              floor + 1,
                              floors - 1 - floor,
                              floors - floor,
                              floors_apart(floor, e->b->to)};
    e->b->k[floor] = jumps[random_below(e->random, COUNT_OF(jumps))];
}

/* Of a few jumps, takes the one with the most landings that no shorter route has. That widens the
 * frontier, or makes routes of one length meet. */
static void aim_onward(const editor *e)
{
    const uint32_t floor = promising_floor(e), floors = e->b->floors;
    int best = -1;
    for (int tries = 0; tries < 12 && best < 2; tries++) {
        const uint32_t jump = any_length(e), up = floor + jump, down = floor - jump;
        const int onward = (up < floors && e->presses[up] > e->presses[floor]) +
                           (down < floors && e->presses[down] > e->presses[floor]);
        if (onward > best) {
            best = onward;
            e->b->k[floor] = jump;
        }
    }
}

static void swap_jumps(const editor *e)
{
    uint32_t *a = &e->b->k[promising_floor(e)], *b = &e->b->k[any_floor(e)];
    const uint32_t jump = *a;
    *a = *b;
    *b = jump;
}

/* Continues a stretch of jumps as a pattern, so that whatever it does once, it does many times. */
static void repeat_pattern(const editor *e)
{
    const uint32_t period =
        random_one_in(e->random, 2) ? any_length(e) : random_between(e->random, 1, 8);
    const uint32_t step = random_one_in(e->random, 2) ? 1 : UINT32_MAX, floors = e->b->floors;
    uint32_t source = promising_floor(e), target = source + step * period;
    for (uint32_t left = random_one_in(e->random, 3) ? floors : any_length(e);
         left > 0 && target < floors; left--, source += step, target += step)
        e->b->k[target] = e->b->k[source];
}

static void refill_range(const editor *e)
{
    const uint32_t first = random_one_in(e->random, 2) ? 0 : any_floor(e),
                   room = e->b->floors - first;
    const uint32_t count = random_one_in(e->random, 2) ? room : smaller(any_length(e), room);
    const uint32_t most = any_length(e);
    random_fill(e->random, e->b->k + first, count, random_below(e->random, 3) * most / 3, most);
}

static void move_start(const editor *e)
{
    e->b->from = any_floor(e);
}

static void move_goal(const editor *e)
{
    const uint32_t anywhere = any_floor(e);
    const uint32_t goals[] = {anywhere, anywhere, e->order[e->reached - 1], 0, e->b->floors - 1};
    e->b->to = goals[random_below(e->random, COUNT_OF(goals))];
}

static void mirror(const editor *e)
{
    case_mirror(e->b);
}

static void resize(const editor *e)
{
    const uint32_t place = any_floor(e);
    const aim kept = (aim)random_below(e->random, AIM_NOWHERE + 1);
    if (e->b->floors < e->most_floors && !random_one_in(e->random, 3))
        case_insert_floor(e->b, place, kept);
    else if (e->b->floors > 1)
        case_remove_floors(e->b, place, 1, kept);
}

/* An edit that is listed more often is chosen more often. */
static void (*const edits[])(const editor *) = {
    set_jump,   set_jump,   nudge_jump,     set_boundary_jump, aim_onward,   aim_onward, aim_onward,
    aim_onward, swap_jumps, repeat_pattern, repeat_pattern,    refill_range, move_start, move_goal,
    move_goal,  mirror,     resize,
};

void mutate(mutable_case *building, uint32_t most_floors, random_stream *random)
{
    uint32_t *order = reallocate(NULL, 2 * (size_t)most_floors, sizeof *order),
             *presses = order + most_floors;
    do {
        const lift_case before = case_view(building);
        const editor e = {building, random,  most_floors,
                          order,    presses, reached_floors(&before, order, presses)};
        edits[random_below(random, COUNT_OF(edits))](&e);
    } while (random_one_in(random, 3));
    building->known = ANSWER_UNKNOWN;
    free(order);
}

void flat_copy(flat_case *into, lift_case building)
{
    memmove(into->k, building.k, building.floors * sizeof *into->k);
    for (uint32_t floor = building.floors; floor < into->floors; floor++)
        into->k[floor] = 0;
    into->floors = building.floors;
    into->from = building.from;
    into->to = building.to;
}

void mutate_flat(flat_case *flat, uint32_t most_floors, random_stream *random)
{
    mutable_case building = {flat->k, flat->floors, flat->from, flat->to};
    mutate(&building, most_floors, random);
    flat->floors = MAX(flat->floors, most_floors); /* which the edits may have filled */
    flat_copy(flat, case_view(&building));
}
