/* Batch BFS that sorts cases by building and source, and resumes one search for each group. */
enum bug {
    none,          /* correct */
    group_key,     /* cases with the same k and from share a search although floors differs */
    early_suspend, /* the search suspends after the up move and loses that floor's down move */
    stamp_wrap,    /* the stamp wrap-around clears only the current building's floors */
    stale_search,  /* the last search stays valid for the next call with the same scratch */
    narrow_index,  /* the sort key keeps only 16 bits of the case index */
    narrow_depth,  /* the stored depth has 16 bits */
    key_leak,      /* heap-allocated keys are freed only if the batch needed sorting */
};
#ifndef BUG
#define BUG none
#endif

#include <lift.h>
#include <stdlib.h>
#include <string.h>

constexpr size_t stack_key_count = 256;

typedef struct {
    const uint32_t *k;
    uint32_t floors, from;
    size_t index;
} sort_key;

/* depths[i] is valid when stamps[i] == stamp, so a new search clears nothing. */
typedef struct {
    sort_key group;
    uint32_t *queue, *depths;
    uint8_t *stamps;
    uint32_t capacity, head, tail;
    uint8_t stamp;
} search_state;

static size_t get_scratch_bytes(uint32_t floors)
{
    size_t bytes = (size_t)floors * (2 * sizeof(uint32_t) + sizeof(uint8_t));
    return (bytes + LIFT_SCRATCH_ALIGNMENT - 1) / LIFT_SCRATCH_ALIGNMENT * LIFT_SCRATCH_ALIGNMENT;
}

static int compare_keys(const void *left_pointer, const void *right_pointer)
{
    const sort_key *left = left_pointer, *right = right_pointer;
    if (left->k != right->k)
        return (uintptr_t)left->k < (uintptr_t)right->k ? -1 : 1;
    if (left->from != right->from)
        return left->from < right->from ? -1 : 1;
    if (BUG == group_key)
        return 0;
    return (left->floors > right->floors) - (left->floors < right->floors);
}

static inline void visit_floor(search_state *search, uint32_t floor, uint32_t depth)
{
    if (floor >= search->group.floors || search->stamps[floor] == search->stamp)
        return;
    search->stamps[floor] = search->stamp;
    search->depths[floor] = BUG == narrow_depth ? (uint16_t)depth : depth;
    search->queue[search->tail++] = floor;
}

static void start_search(search_state *search, const sort_key *key)
{
    if (++search->stamp == 0) {
        memset(search->stamps, 0, BUG == stamp_wrap ? key->floors : search->capacity);
        search->stamp = 1;
    }
    search->group = *key;
    search->head = search->tail = 0;
    visit_floor(search, key->from, 0);
}

static int32_t resume_search(search_state *search, uint32_t to)
{
    while (search->stamps[to] != search->stamp) {
        if (search->head == search->tail)
            return LIFT_UNREACHABLE;
        uint32_t floor = search->queue[search->head++];
        uint32_t step = search->group.k[floor], depth = search->depths[floor] + 1;
        visit_floor(search, floor + step, depth);
        if (BUG == early_suspend && floor + step == to)
            break;
        /* A move below floor 0 wraps above LIFT_MAX_FLOORS, so one comparison rejects it. */
        visit_floor(search, floor - step, depth);
    }
    return (int32_t)search->depths[to];
}

static void attach_scratch(search_state *search, void *scratch, uint32_t capacity)
{
    if (BUG == stale_search && search->queue == scratch && search->capacity == capacity)
        return;
    *search = (search_state){.queue = scratch, .capacity = capacity};
    search->depths = search->queue + capacity;
    search->stamps = (uint8_t *)(search->depths + capacity);
    memset(search->stamps, 0, capacity);
}

/* Returns whether the cases needed sorting. */
static bool solve_chunk(const lift_case *cases, size_t count, int32_t *answers, void *scratch,
                        sort_key *keys)
{
    static search_state search;
    uint32_t capacity = 0;
    bool needs_sort = false;
    for (size_t i = 0; i < count; i++) {
        keys[i] = (sort_key){cases[i].k, cases[i].floors, cases[i].from,
                             BUG == narrow_index ? (uint16_t)i : i};
        if (cases[i].floors > capacity)
            capacity = cases[i].floors;
        needs_sort = needs_sort || (i > 0 && compare_keys(&keys[i - 1], &keys[i]) > 0);
    }
    if (needs_sort)
        qsort(keys, count, sizeof *keys, compare_keys);
    attach_scratch(&search, scratch, capacity);
    for (size_t i = 0; i < count; i++) {
        if (compare_keys(&search.group, &keys[i]) != 0)
            start_search(&search, &keys[i]);
        answers[keys[i].index] = resume_search(&search, cases[keys[i].index].to);
    }
    return needs_sort;
}

static void solve_batch(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    sort_key *heap_keys = count > stack_key_count ? malloc(count * sizeof *heap_keys) : nullptr;
    if (heap_keys) {
        /* NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only key_leak reads it */
        bool needed_sort = solve_chunk(cases, count, answers, scratch, heap_keys);
        if (BUG != key_leak || needed_sort)
            free(heap_keys);
        return;
    }
    /* Chunks also cover a failed allocation, which solve cannot report. */
    sort_key stack_keys[stack_key_count];
    for (size_t start = 0; start < count; start += stack_key_count) {
        size_t length = count - start < stack_key_count ? count - start : stack_key_count;
        solve_chunk(cases + start, length, answers + start, scratch, stack_keys);
    }
}

const lift_solver lift_plugin = {
    .abi = LIFT_ABI,
    .name = "grouped",
    .summary = "sorted batch with resumable searches and visited stamps",
    .scratch_bytes = get_scratch_bytes,
    .solve = solve_batch,
};
