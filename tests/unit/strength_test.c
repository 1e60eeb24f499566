/* The standard files of a test set, against weak solutions. Steps are counted, and nothing is
 * timed.
 */
#include "bench/judge/testset/standard_files.h"
#include "unit.h"

enum { TALL = 3000, FAR = 1 << 30 };
static const lift_case *building;
static int presses[TALL];
static uint64_t steps;

static void start(const lift_case *next)
{
    building = next;
    steps = 0;
    for (uint32_t floor = 0; floor < next->floors; floor++)
        presses[floor] = floor == next->from ? 0 : FAR;
}

/* Where the move lands if it is a better way there, or -1. */
static int improve(int floor, int way)
{
    const int next = floor + way * (int)building->k[floor];
    if (next < 0 || next >= (int)building->floors || presses[floor] + 1 >= presses[next])
        return -1;
    presses[next] = presses[floor] + 1;
    return next;
}

static suite_result standard_set(dialect form, uint32_t floors, uint64_t seed)
{
    suite_result suite = {.dialect = form, .most_floors = floors};
    add_standard_files(&suite, seed, SIZE_MAX);
    return suite;
}

static void free_set(const suite_result *suite)
{
    for (size_t i = 0; i < suite->files.count; i++)
        case_list_free(&suite->files.items[i].cases);
}

/* A BFS in a circular queue, whose indices are either counts or wrapped. */
static bool ring_is_right(const lift_case *tried, int length, int first_way, bool wraps)
{
    int queue[JUDGE_FLOORS] = {(int)tried->from};
    start(tried);
    for (int head = 0, tail = 1; wraps ? (tail - head) % length != 0 : head < tail;) {
        const int floor = queue[head++ % length];
        for (int way = first_way, moves = 0; moves < 2; moves++, way = -way) {
            const int next = floor + way * (int)tried->k[floor];
            if (next >= 0 && next < (int)tried->floors && presses[next] == FAR)
                queue[tail++ % length] = improve(floor, way);
        }
    }
    return (presses[tried->to] == FAR ? LIFT_UNREACHABLE : presses[tried->to]) ==
           lift_solve(tried->k, tried->floors, tried->from, tried->to);
}

START_TEST(one_case_files_fail_rings_of_every_small_length)
{
    const suite_result suite = standard_set(DIALECT_LUOGU, JUDGE_FLOORS, (uint64_t)_i);
    for (int ring = 4; ring < 4 * 73; ring++) {
        size_t passed = 0;
        while (passed < suite.files.count && ring_is_right(suite.files.items[passed].cases.items,
                                                           ring / 4, ring & 1 ? 1 : -1, ring & 2))
            passed++;
        ck_assert_msg(passed < suite.files.count, "a ring of %d passes", ring / 4);
    }
    ck_assert(ring_is_right(suite.files.items[0].cases.items, JUDGE_FLOORS, 1, true));
    free_set(&suite);
}

/* A DFS that goes on only where it is the best so far, and could still improve on B. */
static void descend(int floor, int first_way)
{
    for (int way = first_way, moves = 0; moves < 2; moves++, way = -way) {
        const int next = presses[floor] + 1 < presses[building->to] ? improve(floor, way) : -1;
        steps++;
        if (next >= 0)
            descend(next, first_way);
    }
}

static void depth_first(int first_way)
{
    descend((int)building->from, first_way);
}

/* Bellman-Ford until nothing changes: upwards, downwards, or for 0 each in turn. */
static void sweeps(int way)
{
    const int floors = (int)building->floors;
    for (bool changed = true, upwards = way >= 0; changed; upwards ^= way == 0) {
        changed = false;
        for (int i = 0; i < floors; i++, steps++) {
            const int floor = upwards ? i : floors - 1 - i;
            changed |= improve(floor, 1) >= 0;
            changed |= improve(floor, -1) >= 0;
        }
    }
}

/* Dijkstra that scans for the nearest floor, and stops at B. */
static void scans(int way)
{
    bool done[TALL] = {0};
    for (int nearest = (int)building->from; nearest >= 0 && nearest != (int)building->to;) {
        done[nearest] = true;
        improve(nearest, way);
        improve(nearest, -way);
        nearest = -1;
        for (int floor = 0, least = FAR; floor < (int)building->floors; floor++, steps++)
            if (!done[floor] && presses[floor] < least)
                least = presses[nearest = floor];
    }
}

/* At 10^5 floors, the square over 5 is two billion steps. */
START_TEST(both_dialects_have_tall_files_that_take_slow_solutions_quadratic_time)
{
    static const struct {
        void (*solve)(int way);
        int way;
    } slow[] = {{depth_first, 1}, {depth_first, -1}, {sweeps, 1},
                {sweeps, -1},     {sweeps},          {scans, 1}};
    for (dialect form = 0; form < DIALECT_COUNT; form++) {
        const suite_result suite = standard_set(form, TALL, 1);
        for (size_t who = 0; who < COUNT_OF(slow); who++) {
            steps = 0;
            for (size_t i = 0; i < suite.files.count && steps < TALL * TALL / 5; i++) {
                start(suite.files.items[i].cases.items);
                if (building->floors == TALL)
                    slow[who].solve(slow[who].way);
            }
            ck_assert_msg(steps >= TALL * TALL / 5, "solution %zu is quick on every file", who);
        }
        free_set(&suite);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, one_case_files_fail_rings_of_every_small_length, 1, 3);
    tcase_add_test(tests, both_dialects_have_tall_files_that_take_slow_solutions_quadratic_time);
}
