/* A correct solver with the one bug that -DBUG=name selects. Each needs more than a wrong answer to
 * one case to show. */
#include <lift.h>

#include <stdlib.h>

enum bug {
    none,
    leak,
    uninitialized_flag,
    uninitialized_count,
    write_before_answers,
    read_past_cases,
    call_counter,
    reset_by_scratch_bytes,
    stale_capacity,
    cache_by_sum,
    cache_by_address,
    lost_frontier_entry,
    narrow_count
};
#ifndef BUG
#define BUG none
#endif
#define HAS(name) ((int)BUG == (int)(name))

enum { CALL_PERIOD = 65536, WIDE_FRONTIER = 1500 };

static uint32_t call_count;
static void *volatile last_block;

static size_t get_scratch_bytes(uint32_t floors)
{
    call_count = HAS(reset_by_scratch_bytes) ? 0 : call_count;
    return 2 * sizeof(uint32_t) * floors;
}

static int32_t search(lift_case c, uint32_t *queue)
{
    uint32_t *visited = queue + c.floors, tail = 1;
    for (uint32_t floor = 0; floor < c.floors; floor++)
        visited[floor] = floor == c.from;
    queue[0] = c.from;
    int32_t presses = 0;
    for (uint32_t head = 0; head < tail && !visited[c.to]; presses++) {
        const uint32_t end = tail;
        const int loses_last = HAS(lost_frontier_entry) && (end - head) > WIDE_FRONTIER && end % 2;
        for (; head < end - loses_last; head++) {
            const uint32_t floor = queue[head], moves[] = {floor + c.k[floor], floor - c.k[floor]};
            for (int i = 0; i < 2; i++)
                if (moves[i] < c.floors && !visited[moves[i]])
                    visited[queue[tail++] = moves[i]] = 1;
        }
        head = end;
    }
    return visited[c.to] ? presses : LIFT_UNREACHABLE;
}

static int32_t search_with_cache(lift_case c, void *scratch)
{
    static uint64_t cached_key[4];
    static int32_t cached_answer;
    uint64_t key[] = {c.floors, c.from, c.to, 0};
    int is_cached = HAS(cache_by_sum) && c.floors > 100;
    for (uint32_t floor = 0; floor < c.floors; floor++)
        key[3] += c.k[floor];
    for (int i = 0; i < 4; i++) {
        is_cached &= key[i] == cached_key[i];
        cached_key[i] = key[i];
    }
    return cached_answer = is_cached ? cached_answer : search(c, scratch);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    static size_t first_count;
    _Bool is_reachable;
    uint32_t skipped;
    if (!HAS(uninitialized_flag) || cases->from == cases->to)
        is_reachable = cases->from == cases->to;
    if (!HAS(uninitialized_count) || count != 5)
        skipped = 0;
    for (size_t i = 0; i < (HAS(narrow_count) ? (uint16_t)count : count); i++)
        answers[i] = search_with_cache(cases[i], scratch);
    /* As if a table for an earlier, smaller case on the same array were reused. */
    for (size_t i = 2; i < count && HAS(cache_by_address); i++)
        answers[i] += cases[i].k == cases[i - 2].k && cases[i].k != cases[i - 1].k &&
                      cases[i].floors > cases[i - 2].floors;
    if (is_reachable)
        last_block = NULL;
    if (skipped > count)
        answers[0]++;
    if (HAS(leak) && answers[0] == LIFT_UNREACHABLE)
        last_block = malloc(count);
    if (HAS(write_before_answers) && count == 3)
        answers[-1] = 0;
    if (HAS(read_past_cases) && cases[count].floors == 1)
        last_block = NULL;
    call_count++;
    answers[0] += HAS(call_counter) && call_count % CALL_PERIOD == 0;
    answers[0] += HAS(reset_by_scratch_bytes) && call_count > 2;
    first_count = first_count || count < 2 ? first_count : count;
    answers[0] += HAS(stale_capacity) && first_count && count > first_count;
}

const lift_solver lift_plugin = {LIFT_ABI, "stateful", "", 0, get_scratch_bytes, solve};
