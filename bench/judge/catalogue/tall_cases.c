#include "bench/judge/catalogue/tall_cases.h"

#include "gen/catalogue/basic_cases.h"
#include "gen/catalogue/small_queues.h"
#include "support/allocate.h"

#include <stdlib.h>

static void zigzag(mutable_case *b, random_stream *random)
{
    (void)random;
    case_make_zigzag(b);
}

/* Gives each floor, as a BFS meets it, the best of some random jumps: one that lands on two new
 * floors if it can. A third of the building then waits in the queue at once. */
static void widest_tree(mutable_case *b, random_stream *random)
{
    enum { TRIES = 32 };
    const uint32_t floors = b->floors;
    uint32_t *order = allocate(floors, sizeof *order);
    bool *seen = allocate(floors, sizeof *seen);
    random_fill(random, b->k, floors, 0, 0);
    seen[order[0] = b->from = floors / 2] = true;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        const uint32_t floor = order[head], longest = smaller(floor, floors - 1 - floor);
        for (int tries = 0, best = 0; tries < TRIES && best < 2; tries++) {
            const uint32_t jump = random_between(random, 0, longest);
            const int fresh = !seen[floor + jump] + !seen[floor - jump];
            b->k[floor] = fresh > best ? jump : b->k[floor];
            best = MAX(best, fresh);
        }
        for (uint32_t move = 0; move < 2; move++) {
            const uint32_t next = move == 0 ? floor + b->k[floor] : floor - b->k[floor];
            if (!seen[next])
                seen[order[tail++] = next] = true;
        }
    }
    free(order);
    free(seen);
}

enum { ROOF = LIFT_MAX_FLOORS }; /* as a floor or a jump, the highest there is */

/* Its steps are taken in this order. Without them, A and B are the ground. */
typedef struct tall_kind {
    const char *meaning;
    const char *family;
    uint32_t pattern[3], period, from, to;
    void (*build)(mutable_case *building, random_stream *random);
    uint32_t (*goal)(lift_case building);
    bool is_mirrored;
} tall_kind;

/* With jumps of 7, 2 and 4 over and over, a DFS that moves down first takes every detour, and each
 * short cut then improves all the floors above: it enters floors about N * N / 3 times. A sweep of
 * Bellman-Ford gains only a few presses on the snake and the zigzag, whichever way it goes. */
static const tall_kind kinds[] = {
    {"one irregular route through every floor", "snake"},
    {"detours for DFS that moves down first", NULL, {7, 2, 4}, 3, 3, .goal = farthest_floor},
    {"detours for DFS that moves up first", NULL, {7, 2, 4}, 3, 3, .goal = farthest_floor, true},
    {"a wide BFS queue", .build = widest_tree, most_often_lost},
    {"a full search before -1", "trap"},
    {"a zigzag from the ends inwards", .build = zigzag},
    {"a chain of diamonds", NULL, {DIAMOND}, 3, 1, .goal = farthest_floor},
    {"single steps from the ground to the roof", NULL, {1}, 1, .to = ROOF},
    {"single steps from the roof to the ground", NULL, {1}, 1, .from = ROOF},
    {"random jumps up to the root of N", "local", .goal = farthest_floor},
    {"landings on and just past the ends", "edge", .goal = farthest_floor},
    {"A = B = N, and every jump N", NULL, {ROOF}, 1, ROOF, ROOF},
};

const char *tall_case_meaning(size_t kind)
{
    return kind < COUNT_OF(kinds) ? kinds[kind].meaning : NULL;
}

void add_tall_case(case_list *list, size_t kind, uint32_t floors, uint64_t seed)
{
    const tall_kind *how = &kinds[kind];
    mutable_case b = {case_list_room(list, floors), floors, smaller(how->from, floors - 1),
                      smaller(how->to, floors - 1), ANSWER_UNKNOWN};
    random_stream random = random_start(seed, "tall", floors, kind);
    if (how->family)
        b = family_case(family_find(how->family), seed, floors, 0, b.k);
    if (how->period)
        fill_repeating(b.k, floors, how->pattern, how->period);
    if (how->build)
        how->build(&b, &random);
    if (how->goal)
        b.to = how->goal(case_view(&b));
    if (how->is_mirrored)
        case_mirror(&b);
    case_list_add(list, case_view(&b));
}
