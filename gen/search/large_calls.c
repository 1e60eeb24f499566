#include "gen/search/large_calls.h"

#include "support/allocate.h"

#include <math.h>

enum { MAX_QUICK_COST = 1 << 22, SLACK = 16, SHAPE_SNAKE = SHAPE_FAMILY + 5 };

#define ZIGZAG(count, floors) {count, floors, .shape = SHAPE_ZIGZAG}
#define TREE(count, floors) {count, floors, .shape = SHAPE_TREE, .goal = END_FARTHEST}
#define ANY(count, floors, min_floors) {count, floors, min_floors, .shape = SHAPE_ANY}
#define RANGE(count, floors, longest)                                                              \
    {count, floors, .shape = SHAPE_RANGE, .low = 1, .high = (longest), .goal = END_FARTHEST}
/* One building again, so many cases apart; call_edits.c says why. */
#define PERIOD(cases) ZIGZAG(2, 200), ZIGZAG((cases) - 1, 4), ZIGZAG(2, 200)
/* The same above the sizes of fast paths. The cases between have no move. */
#define TALL_PERIOD(cases, floors)                                                                 \
    ZIGZAG(2, floors), {(cases) - 1, (floors) * 3 / 4, .shape = SHAPE_RANGE}, ZIGZAG(2, floors)

/* A zigzag has the longest route and every jump, a tree the widest frontier, and a star the most
 * moves into one floor. A slow solver may not reach the end, so the most redundant calls go last.
 */
static const call_spec kinds[] = {
    {{ANY(48, 300, 1)}},
    {{PERIOD(255)}},
    {{PERIOD(256)}},
    {{PERIOD(255)}, .batch_size = 1},
    {{PERIOD(256)}, .batch_size = 1},
    {{{1, 70000, .goal_count = 4, .shape = SHAPE_ZIGZAG},
      TREE(1, 140000),
      {2, 70000, .shape = SHAPE_STAR}}},
    {{ZIGZAG(16, 3000), RANGE(16, 3000, 3), {2, 140000, .shape = SHAPE_SNAKE}}},
    {{TREE(1, 600000), ANY(64, 16, 1), RANGE(1, 140000, 3)}},
    {{ANY(72, 20000, 0)}},
    /* Many ordinary cases, for a bug that shows in one of thousands. */
    {{{1400, 400, .query_count = 7, .shape = SHAPE_RANGE, .low = 5, .high = 15},
      /* One array at many heights, often with one start. */
      {4, 60, 30, .query_count = 500, .shape = SHAPE_RANGE, .low = 1, .high = 5}}},
    {{TALL_PERIOD(255, 12000)}},
    {{TALL_PERIOD(256, 12000)}},
    {{{1, 200000, .goal_count = 8, .shape = SHAPE_RANGE, .low = 1, .high = 50000,
       .twist = TWIST_HUB, .twisted = 200000}}},
    {{ZIGZAG(1, 1100000)}},
    {{{1, LARGEST_CALLED, .shape = SHAPE_RANGE, .high = LARGEST_CALLED, .start = END_HIGH,
       .twist = TWIST_WAYS_IN, .twisted = 64}}},
    /* A wide frontier and few ways to the goal, where searching from both ends pays. */
    {{{400, 6000, 2000, .shape = SHAPE_RANGE, .low = 1, .high = 400, .twist = TWIST_ONLY_WAYS_IN,
       .twisted = 4},
      /* Goals all along a long, irregular route, so that one falls at each point of a loop. */
      {8, 17000, .query_count = 63, .shape = SHAPE_SNAKE}}},
    /* A few jumps at the end of k decide the answer; or a move of a chain lands just outside. */
    {{{100, 3000, 1000, .shape = SHAPE_RANGE, .low = 1, .high = 100, .twist = TWIST_ROOF_ENTRY},
      {500, 800, 400, .shape = SHAPE_RANGE, .low = 1, .high = 14, .start = END_GROUND,
       .twist = TWIST_STRIDE, .twisted = 4},
      {40, 3000, 2000, .shape = SHAPE_SNAKE}},
     .batch_size = 1},
    {{PERIOD(32767)}},
    {{PERIOD(32768)}},
    {{ZIGZAG(1, LARGEST_CALLED)}},
    {{PERIOD(65535)}},
    {{PERIOD(65536)}},
    {{PERIOD(65535)}, .batch_size = 1},
    {{PERIOD(65536)}, .batch_size = 1},
    {{ANY(70000, 12, 1)}},
    {{ANY(17, 140000, 70000)}},
    {{TREE(1, LARGEST_CALLED)}},
    {{{1, LARGEST_CALLED, .shape = SHAPE_RANGE, .low = 1, .high = 1, .start = END_GROUND,
       .goal = END_ROOF}}},
    {{RANGE(1, 1100000, 300000), ANY(64, 16, 1)}},
    {{TREE(1, 2200000)}},
    {{RANGE(1, 2200000, 3)}},
    {{RANGE(1, LARGEST_CALLED, 3)}},
};

size_t large_call_kinds(void)
{
    return COUNT_OF(kinds);
}

uint64_t large_call_cases(uint64_t number)
{
    return count_spec_cases(&kinds[number % COUNT_OF(kinds)]);
}

call_spec large_call(uint64_t number, uint32_t floors, uint32_t max_floors, random_stream *random)
{
    call_spec call = kinds[number % COUNT_OF(kinds)];
    const uint32_t seed = (uint32_t)random_next(random), mirrored = random_below(random, 2);
    for (call_part *part = call.parts; part < call.parts + CALL_PARTS && part->count; part++) {
        const uint32_t own = floors ? floors : smaller(part->floors, max_floors);
        /* It costs no more with other floors than with its own. */
        const double fraction = fmin((double)(part->floors + SLACK) / (own + SLACK), 1);
        part->count = smaller(part->count, 1 + (uint32_t)(part->count * fraction));
        part->query_count = (uint32_t)(part->query_count * fraction);
        part->floors = own;
        part->min_floors = floors ? 0 : part->min_floors;
        part->seed = seed - seed % TRUNCATING_SEED_DIVISOR;
        part->mirrored = part->count > 1 ? MIRRORED_SOME : mirrored;
    }
    call.conditions = random_below(random, UINT8_MAX + 1);
    return call;
}

/* Where most jumps leave the building, a search ends soon. */
bool large_call_is_quick(const call_spec *spec)
{
    return estimate_spec_cost(spec) <= MAX_QUICK_COST || spec->parts->high >= spec->parts->floors;
}
