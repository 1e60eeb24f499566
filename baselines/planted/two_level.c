/* BFS over a two-level bitmap frontier, with a single-word fast path for small buildings. */
enum bug {
    none,           /* correct */
    small_shift,    /* the fast path shifts by k unchecked, which is undefined for k == 64 */
    small_mask,     /* the fast path's mask of valid floors is empty for exactly 64 floors */
    summary_size,   /* the summary size is rounded up from a word count that was rounded down */
    summary_shift,  /* the summary bit is computed with a 32-bit shift */
    range_update,   /* an insertion that lowers the range's minimum skips its maximum */
    stale_frontier, /* an early exit leaves the current frontier's words for the next case */
    run_carry,      /* the uniform-word shortcut drops the carry word of an unaligned down move */
};
#ifndef BUG
#define BUG none
#endif

#include <lift.h>
#include <string.h>

/* Bit i of the summary is set when words[i] is nonzero; low..high bounds the summary in use. */
typedef struct {
    uint64_t *words, *summary;
    uint32_t low, high;
} bitmap;

static size_t count_words(size_t bit_count)
{
    return (bit_count + 63) / 64;
}

static size_t get_scratch_bytes(uint32_t floors)
{
    size_t word_count = 3 * count_words(floors) + 2 * count_words(count_words(floors));
    return (word_count + 7) / 8 * LIFT_SCRATCH_ALIGNMENT;
}

static int32_t solve_small(const lift_case *query)
{
    uint64_t unvisited =
        BUG == small_mask ? (1ull << query->floors % 64) - 1 : UINT64_MAX >> (64 - query->floors);
    uint64_t frontier = 1ull << query->from;
    for (int32_t depth = 0; frontier; depth++) {
        if (frontier >> query->to & 1)
            return depth;
        unvisited &= ~frontier;
        uint64_t next = 0;
        for (; frontier; frontier &= frontier - 1) {
            uint64_t bit = frontier & -frontier;
            uint32_t step = query->k[(uint32_t)__builtin_ctzll(frontier)];
            if (BUG == small_shift || step < 64)
                next |= bit << step | bit >> step;
        }
        frontier = next & unvisited;
    }
    return LIFT_UNREACHABLE;
}

static inline void insert_bits(bitmap *next, uint64_t *visited, uint32_t index, uint64_t bits)
{
    if (!bits || !(bits &= ~visited[index]))
        return;
    visited[index] |= bits;
    next->words[index] |= bits;
    uint32_t group = index / 64;
    next->summary[group] |= BUG == summary_shift ? 1u << index % 64 : 1ull << index % 64;
    bool is_lower = group < next->low;
    if (is_lower)
        next->low = group;
    if (!(BUG == range_update && is_lower) && group > next->high)
        next->high = group;
}

static void expand_word(const lift_case *query, bitmap *next, uint64_t *visited, uint32_t base,
                        uint64_t bits)
{
    const uint32_t *k = query->k + base, step = k[0];
    /* A full word with one k moves as a unit when both destinations are inside the building. */
    if (bits == UINT64_MAX && step <= base && base + step + 64 <= query->floors &&
        memcmp(k, k + 1, 63 * sizeof *k) == 0) {
        uint32_t up = base + step, down = base - step;
        insert_bits(next, visited, up / 64, bits << up % 64);
        insert_bits(next, visited, up / 64 + 1, ~(bits << up % 64));
        insert_bits(next, visited, down / 64, bits << down % 64);
        if (BUG != run_carry)
            insert_bits(next, visited, down / 64 + 1, ~(bits << down % 64));
        return;
    }
    for (; bits; bits &= bits - 1) {
        uint32_t offset = (uint32_t)__builtin_ctzll(bits);
        uint32_t up = base + offset + k[offset], down = base + offset - k[offset];
        if (up < query->floors)
            insert_bits(next, visited, up / 64, 1ull << up % 64);
        if (down < query->floors)
            insert_bits(next, visited, down / 64, 1ull << down % 64);
    }
}

static int32_t solve_large(const lift_case *query, uint64_t *visited, uint32_t *clean_floors)
{
    size_t word_count = count_words(query->floors);
    size_t summary_count = count_words(BUG == summary_size ? query->floors / 64 : word_count);
    size_t stride = word_count + summary_count;
    uint64_t *storage = visited + word_count;
    bitmap current = {storage, storage + word_count, 0, 0};
    bitmap next = {storage + stride, storage + stride + word_count, UINT32_MAX, 0};
    /* Expansion zeroes the frontiers, so the same layout needs only `visited` cleared. */
    memset(visited, 0, (word_count + (*clean_floors == query->floors ? 0 : 2 * stride)) * 8);
    *clean_floors = query->floors;
    current.low = current.high = query->from / 4096;
    insert_bits(&current, visited, query->from / 64, 1ull << query->from % 64);

    for (int32_t depth = 0; current.low <= current.high; depth++) {
        if (visited[query->to / 64] >> query->to % 64 & 1) {
            if (BUG == stale_frontier)
                memset(current.summary, 0, summary_count * sizeof *current.summary);
            else
                *clean_floors = 0;
            return depth;
        }
        for (uint32_t group = current.low; group <= current.high; group++) {
            for (uint64_t mask = current.summary[group]; mask; mask &= mask - 1) {
                uint32_t index = group * 64 + (uint32_t)__builtin_ctzll(mask);
                expand_word(query, &next, visited, index * 64, current.words[index]);
                current.words[index] = 0;
            }
            current.summary[group] = 0;
        }
        bitmap emptied = {current.words, current.summary, UINT32_MAX, 0};
        current = next;
        next = emptied;
    }
    return LIFT_UNREACHABLE;
}

static void solve_batch(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    uint32_t clean_floors = 0;
    for (size_t i = 0; i < count; i++)
        answers[i] = cases[i].floors <= 64 ? solve_small(&cases[i])
                                           : solve_large(&cases[i], scratch, &clean_floors);
}

const lift_solver lift_plugin = {
    .abi = LIFT_ABI,
    .name = "two_level",
    .summary = "two-level bitmap frontier with a single-word fast path",
    .scratch_bytes = get_scratch_bytes,
    .solve = solve_batch,
};
