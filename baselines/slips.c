/* A right, tuned BFS. With -DSLIP=NAME it has one slip, for comparing fuzzers. */
#include <lift.h>
#include <string.h>

enum slip {
    none,
    level_in_15_bits,
    level_in_20_bits,
    jump_in_16_bits,
    jump_in_22_bits,
    floor_in_18_bits,
    floor_in_24_bits,
    small_path_by_one,
    small_queue,
    frontier_of_5000,
    frontier_in_17_bits,
    wide_level_tail,
    stamp_in_8_bits,
    stamp_in_15_bits,
    case_in_16_bits,
    clears_for_first,
    clears_whole_pages,
    keeps_search_by_k,
    keeps_search_by_start,
    sorted_sizes,
    groups_of_16,
    blocks_of_1000,
    budget_for_a_call,
    size_in_a_float,
    goal_in_17_bits
};
#ifndef SLIP
#define SLIP none
#endif
#define HAS(name) ((int)SLIP == (int)(name))
#define CUT(name, value, bits) (HAS(name) ? (value) & ((1U << (bits)) - 1) : (value))

typedef struct workspace {
    uint32_t *queue, *marks, stamp;
    uint64_t visited;
} workspace;

static size_t scratch_bytes(uint32_t floors)
{
    return 8 * (size_t)floors + 128;
}

/* The end of the level that starts at `head`. */
static uint32_t level_end(uint32_t head, uint32_t tail)
{
    const uint32_t width = CUT(frontier_in_17_bits, tail - head, 17);
    if (HAS(frontier_of_5000) && width > 5000)
        return head + 5000;
    return head + (HAS(wide_level_tail) && width > 1024 ? width & ~7U : width ? width : 1);
}

static int32_t search(lift_case c, workspace *w)
{
    const uint32_t floors = HAS(size_in_a_float) ? (uint32_t)(float)c.floors : c.floors;
    const uint32_t room = HAS(small_queue) && c.floors < 3000 ? 2047 : UINT32_MAX;
    uint32_t head = 0, tail = 0;
    w->queue[tail++] = c.from;
    w->marks[c.from] = w->stamp;
    for (uint32_t level = 0; head < tail; level++) {
        for (const uint32_t end = level_end(head, tail); head < end; head++) {
            const uint32_t here = w->queue[head];
            const uint32_t jump = CUT(jump_in_22_bits, CUT(jump_in_16_bits, c.k[here], 16), 22);
            if (here == CUT(goal_in_17_bits, c.to, 17))
                return (int32_t)CUT(level_in_20_bits, CUT(level_in_15_bits, level, 15), 20);
            if (HAS(budget_for_a_call) && ++w->visited > 5000000)
                return LIFT_UNREACHABLE;
            const uint32_t moves[] = {here + jump, here - jump};
            for (size_t i = 0; i < 2; i++) {
                if (moves[i] >= floors || moves[i] >= c.floors || w->marks[moves[i]] == w->stamp ||
                    tail > room)
                    continue;
                w->marks[moves[i]] = w->stamp;
                w->queue[tail++] = CUT(floor_in_24_bits, CUT(floor_in_18_bits, moves[i], 18), 24);
            }
        }
    }
    return LIFT_UNREACHABLE;
}

/* What a fast path for such calls would get wrong. */
static lift_case as_understood(const lift_case *cases, size_t count, size_t i, int is_sorted)
{
    lift_case c = cases[CUT(case_in_16_bits, i, 16)];
    const int loses_roof =
        (HAS(small_path_by_one) && c.floors == 12288) ||
        (HAS(sorted_sizes) && is_sorted && count > 100 && c.floors > cases->floors) ||
        (HAS(groups_of_16) && i % 16 == 15 && c.floors > 1000 && c.floors == cases[i - 15].floors);
    c.floors -= loses_roof && c.from < c.floors - 1;
    if (HAS(blocks_of_1000) && count > 4000 && i >= count / 1000 * 1000)
        c.to = c.from;
    return c;
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    uint32_t largest = 0;
    int is_sorted = 1;
    for (size_t i = 0; i < count; i++) {
        is_sorted &= cases[i].floors >= largest;
        largest = cases[i].floors > largest ? cases[i].floors : largest;
    }
    workspace w = {scratch, (uint32_t *)scratch + largest + 1};
    const uint32_t cleared = HAS(clears_for_first) && count > 64            ? cases->floors
                             : HAS(clears_whole_pages) && largest > 1 << 19 ? largest & ~1023U
                                                                            : largest;
    memset(w.marks, 0, 4 * (size_t)cleared);
    for (size_t i = 0; i < count; i++) {
        const lift_case c = as_understood(cases, count, i, is_sorted), *last = &cases[i - (i > 0)];
        w.stamp = 1 + CUT(stamp_in_15_bits, CUT(stamp_in_8_bits, (uint32_t)i, 8), 15);
        const int is_same = i > 0 && c.k == last->k && c.floors == last->floors;
        if (is_same && HAS(keeps_search_by_k) && c.to == last->to)
            answers[i] = answers[i - 1];
        else if (HAS(keeps_search_by_start) && is_same && c.from == last->from && c.floors > 5000 &&
                 w.marks[c.to] != w.stamp - 1)
            answers[i] = LIFT_UNREACHABLE;
        else
            answers[i] = search(c, &w);
    }
}

const lift_solver lift_plugin = {LIFT_ABI, "slip", "a BFS with one slip", 0, scratch_bytes, solve};
