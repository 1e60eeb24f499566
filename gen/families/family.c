/* Each builder gets a case with a random start and goal, and may move both. */
#include "gen/families/family.h"

#include <math.h>
#include <string.h>

static void build_uniform(mutable_case *b, random_stream *random)
{
    random_fill(random, b->k, b->floors, 0, b->floors);
}

/* With no jump of 0, the highest floor reached can always go higher until the roof is near, and the
 * lowest lower. So the search crosses the whole building from any start. */
static void fill_moving(mutable_case *b, random_stream *random, uint32_t longest)
{
    random_fill(random, b->k, b->floors, 1, longest ? smaller(longest, b->floors) : 1);
}

static void build_short(mutable_case *b, random_stream *random)
{
    fill_moving(b, random, 8);
}

static void build_local(mutable_case *b, random_stream *random)
{
    fill_moving(b, random, (uint32_t)sqrt(b->floors));
}

static void build_wide(mutable_case *b, random_stream *random)
{
    fill_moving(b, random, b->floors / 4);
}

static void build_stride(mutable_case *b, random_stream *random)
{
    const uint32_t first = random_between(random, 1, smaller(4, b->floors));
    const uint32_t other = random_between(random, 1, smaller(8, b->floors));
    const uint32_t second = random_one_in(random, 2) ? first : other;
    const bool alternates = !random_one_in(random, 2);
    uint32_t *k = b->k;
    if (!alternates)
        random_fill(random, k, b->floors, 0, 1);
    for (uint32_t floor = 0, floors = b->floors; floor < floors; floor++)
        k[floor] = first + ((second - first) & -(alternates ? floor % 2 : k[floor]));
    const uint32_t apart = floors_apart(b->from, b->to);
    if (first == second)
        b->known = apart % first ? LIFT_UNREACHABLE : (int32_t)(apart / first);
}

/* The floors still to visit lie in low..high, and have a jump of 0. A floor outside that range may
 * jump to any of them, since its other move leads away from them all. A floor inside must jump to
 * the farther end, so that its other move overshoots the nearer one. */
static void build_snake(mutable_case *b, random_stream *random)
{
    uint32_t *k = b->k, low = 0, high = b->floors - 1, here = b->from;
    memset(k, 0, b->floors * sizeof *k);
    if (2 * here == high)
        here = b->from = 0; /* from the very middle, both ends are one press away */
    for (uint32_t left = b->floors - 1; left > 0; left--) {
        low += here == low;
        high -= here == high;
        while (k[low])
            low++;
        while (k[high])
            high--;
        /* The turns are random, so they are chosen without a branch. */
        const uint64_t bits = random_next(random);
        const uint32_t inside = (low < here) & (here < high);
        const uint32_t to_high =
            (inside & (2 * here < low + high)) | (~inside & (uint32_t)bits & 1);
        uint32_t next = low + ((high - low) & -to_high);
        if ((bits & 14) == 0) {
            const uint32_t inner = low + (uint32_t)((bits >> 32) * (high - low) >> 32);
            const uint32_t detour = !inside & !k[inner] & (2 * inner != low + high);
            next ^= (next ^ inner) & -detour;
        }
        k[here] = floors_apart(here, next);
        here = next;
    }
    k[here] = random_below(random, b->floors + 1);
    b->to = here;
    b->known = (int32_t)b->floors - 1;
}

/* Each fork leads to the floors just below and above it, and both of those to the next fork. Their
 * other moves lead back to floors already passed. So each diamond doubles the shortest routes. */
static void build_diamond(mutable_case *b, random_stream *random)
{
    static const uint32_t diamond[] = {4, 1, 2};
    if (b->floors < 5) {
        build_short(b, random);
        return;
    }
    const uint32_t offset = random_below(random, smaller(3, b->floors - 4));
    const uint32_t forks = (b->floors - offset + 1) / 3, spare = (forks - 1) / 8 + 1;
    memset(b->k, 0, offset * sizeof *b->k);
    uint32_t floor = offset;
    for (; floor + 3 <= b->floors; floor += 3)
        memcpy(b->k + floor, diamond, sizeof diamond);
    memcpy(b->k + floor, diamond, (b->floors - floor) * sizeof *b->k);

    const uint32_t first = random_below(random, spare);
    const uint32_t last = forks - 1 - random_below(random, spare);
    b->from = offset + 1 + 3 * first;
    b->to = offset + 1 + 3 * last;
    b->known = (int32_t)(2 * (last - first));
    if (random_one_in(random, 2))
        case_mirror(b);
}

/* The goal has no way in. A jump that would land on it grows by one, and still misses it the other
 * way. */
static void build_trap(mutable_case *b, random_stream *random)
{
    const uint32_t longest[] = {8, (uint32_t)sqrt(b->floors), b->floors / 4};
    fill_moving(b, random, longest[random_below(random, 3)]);
    if (b->from == b->to)
        b->to = (b->to + 1) % b->floors;
    const uint32_t to = b->to, floors = b->floors;
    for (uint32_t floor = 0; floor < floors; floor++)
        b->k[floor] += b->k[floor] == floors_apart(floor, to);
    b->known = floors > 1 ? LIFT_UNREACHABLE : 0;
}

static void ask_anywhere(mutable_case * /* b */, random_stream * /* random */)
{
}

static void ask_at_the_ends(mutable_case *b, random_stream *random)
{
    const uint32_t ends[] = {0, b->floors - 1, b->from, b->to};
    b->from = ends[random_below(random, 3)];
    b->to = ends[random_below(random, 4)];
    if (b->from == b->to)
        b->known = 0;
}

static void build_edge(mutable_case *b, random_stream *random)
{
    const uint32_t floors = b->floors, top = floors - 1;
    random_fill(random, b->k, floors, 0, 15);
    for (uint32_t floor = 0; floor < floors; floor++) {
        /* The landings are the ground and the roof, and one past each. */
        const uint32_t pick = b->k[floor], past = pick / 2 % 2;
        const uint32_t boundary = (pick % 2 ? floor : top - floor) + past;
        const uint32_t plain = pick == 8 ? 0 : pick == 9 ? floors : smaller(pick - 9, floors);
        b->k[floor] = pick < 8 ? boundary : plain;
    }
    ask_at_the_ends(b, random);
}

/* New rows go at the end, after the default set. */
const family families[] = {
    {"uniform", "K in 0..N: most searches die at once", build_uniform, ask_anywhere},
    {"short", "K in 1..8: deep, narrow searches", build_short},
    {"local", "K in 1..sqrt(N): middling depth and width", build_local},
    {"wide", "K in 1..N/4: shallow, wide searches", build_wide},
    {"stride", "one or two K values: regular chains, parity traps", build_stride},
    {"snake", "one irregular path through every floor: the answer N - 1", build_snake},
    {"diamond", "forks that rejoin: exponentially many shortest paths", build_diamond},
    {"trap", "most floors reachable, B not: a full search before -1", build_trap},
    {"edge", "A = B, K = 0, K = N, landings on and just past the ends", build_edge,
     ask_at_the_ends},
    {0},
};

const family *family_find(const char *name)
{
    for (size_t i = 0; families[i].name; i++)
        if (strcmp(families[i].name, name) == 0)
            return &families[i];
    return NULL;
}

static mutable_case random_ends(uint32_t *k, uint32_t floors, random_stream *random)
{
    const uint32_t from = random_below(random, floors);
    return (mutable_case){k, floors, from, random_below(random, floors), ANSWER_UNKNOWN};
}

mutable_case family_case(const family *shape, uint64_t seed, uint32_t floors, uint64_t index,
                         uint32_t *k)
{
    random_stream random = random_start(seed, shape->name, floors, index);
    mutable_case building = random_ends(k, floors, &random);
    shape->build(&building, &random);
    return building;
}

mutable_case family_question(const family *shape, uint64_t seed, uint32_t floors, uint64_t index,
                             uint32_t *k)
{
    random_stream random = random_start(seed, shape->name, floors, index);
    mutable_case building = random_ends(k, floors, &random);
    shape->ask(&building, &random);
    return building;
}

void family_add(case_list *list, const family *shape, uint64_t seed, uint32_t floors,
                uint64_t index)
{
    const mutable_case made = family_case(shape, seed, floors, index, case_list_room(list, floors));
    case_list_add(list, case_view(&made));
}
