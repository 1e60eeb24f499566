/* Cache-blocked BFS: wide frontiers pass through buckets by floor range, and chains bypass them. */
enum bug {
    none,          /* correct */
    top_bound,     /* the bucket path accepts a move to the floor numbered `floors` */
    chain_mark,    /* chain following does not mark the floors that it passes */
    chain_fork,    /* at a fork, the level that follows a chain is not counted */
    bucket_count,  /* the bucket count is rounded down when the fill counts are cleared */
    overflow_drop, /* the move that finds its bucket full is dropped after the drain */
    narrow_base,   /* a bucket's first floor is computed in 16 bits */
    visited_tail,  /* clearing omits the partial last word of the visited bitmap */
};
#ifndef BUG
#define BUG none
#endif

#include <lift.h>
#include <string.h>

/* A block spans 32 KiB of k and 1 KiB of the visited bitmap. */
constexpr uint32_t block_floors = 8192;
constexpr uint32_t bucket_capacity = 512;
constexpr uint32_t wide_frontier = 64;

typedef struct {
    uint64_t *visited;
    uint32_t *queue, *fill_counts;
    uint16_t (*buckets)[bucket_capacity];
    uint32_t block_count, tail;
} search_state;

static size_t get_scratch_bytes(uint32_t floors)
{
    size_t block_count = (floors + block_floors - 1) / block_floors;
    size_t bytes = ((size_t)floors + 63) / 64 * sizeof(uint64_t) + floors * sizeof(uint32_t) +
                   block_count * (sizeof(uint32_t) + bucket_capacity * sizeof(uint16_t));
    return (bytes + LIFT_SCRATCH_ALIGNMENT - 1) / LIFT_SCRATCH_ALIGNMENT * LIFT_SCRATCH_ALIGNMENT;
}

static inline bool is_visited(const search_state *search, uint32_t floor)
{
    return search->visited[floor / 64] >> floor % 64 & 1;
}

static inline void visit_floor(search_state *search, uint32_t floor)
{
    if (is_visited(search, floor))
        return;
    search->visited[floor / 64] |= 1ull << floor % 64;
    search->queue[search->tail++] = floor;
}

static void drain_bucket(search_state *search, uint32_t block)
{
    uint32_t base = BUG == narrow_base ? (uint16_t)(block * block_floors) : block * block_floors;
    for (uint32_t i = 0; i < search->fill_counts[block]; i++)
        visit_floor(search, base + search->buckets[block][i]);
    search->fill_counts[block] = 0;
}

static inline void push_move(search_state *search, uint32_t floor)
{
    uint32_t block = floor / block_floors;
    if (search->fill_counts[block] == bucket_capacity) {
        drain_bucket(search, block);
        if (BUG == overflow_drop)
            return;
    }
    search->buckets[block][search->fill_counts[block]++] = (uint16_t)(floor % block_floors);
}

/* Advances *floor while it has exactly one unvisited successor. Returns the press count. */
static int32_t follow_chain(search_state *search, const lift_case *query, uint32_t *floor)
{
    int32_t length = 0;
    for (; *floor != query->to; length++) {
        uint32_t up = *floor + query->k[*floor], down = *floor - query->k[*floor];
        bool has_up = up < query->floors && !is_visited(search, up);
        bool has_down = down < query->floors && !is_visited(search, down);
        if (has_up == has_down)
            break;
        *floor = has_up ? up : down;
        if (BUG != chain_mark)
            search->visited[*floor / 64] |= 1ull << *floor % 64;
    }
    return length;
}

static void expand_level(search_state *search, const lift_case *query, uint32_t head)
{
    const uint32_t end = search->tail;
    /* Partitioning scans every bucket, which a narrow frontier cannot amortize. */
    const bool is_wide = end - head >= wide_frontier && end - head >= search->block_count;
    for (; head < end; head++) {
        uint32_t floor = search->queue[head];
        uint32_t moves[] = {floor + query->k[floor], floor - query->k[floor]};
        for (size_t i = 0; i < 2; i++) {
            if (!is_wide && moves[i] < query->floors)
                visit_floor(search, moves[i]);
            if (is_wide && moves[i] < query->floors + (BUG == top_bound))
                push_move(search, moves[i]);
        }
    }
    for (uint32_t block = 0; is_wide && block < search->block_count; block++)
        drain_bucket(search, block);
}

static int32_t solve_case(const lift_case *query, void *scratch)
{
    const uint32_t floors = query->floors, word_count = (floors + 63) / 64;
    search_state search = {.visited = scratch};
    search.block_count = (floors + block_floors - 1) / block_floors;
    search.queue = (uint32_t *)(search.visited + word_count);
    search.fill_counts = search.queue + floors;
    search.buckets = (void *)(search.fill_counts + search.block_count);
    uint32_t cleared_words = BUG == visited_tail ? floors / 64 : word_count;
    uint32_t cleared_buckets = BUG == bucket_count ? floors / block_floors : search.block_count;
    memset(search.visited, 0, cleared_words * sizeof *search.visited);
    memset(search.fill_counts, 0, cleared_buckets * sizeof *search.fill_counts);
    visit_floor(&search, query->from);

    int32_t depth = 0;
    for (uint32_t head = 0; head < search.tail;) {
        if (is_visited(&search, query->to))
            return depth;
        int32_t chain_length = 0;
        if (search.tail - head == 1) {
            chain_length = follow_chain(&search, query, &search.queue[head]);
            if (search.queue[head] == query->to)
                return depth + chain_length;
        }
        uint32_t end = search.tail;
        expand_level(&search, query, head);
        head = end;
        depth += BUG == chain_fork && chain_length > 0 ? chain_length : chain_length + 1;
    }
    return LIFT_UNREACHABLE;
}

static void solve_batch(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    for (size_t i = 0; i < count; i++)
        answers[i] = solve_case(&cases[i], scratch);
}

const lift_solver lift_plugin = {
    .abi = LIFT_ABI,
    .name = "blocked",
    .summary = "cache-blocked BFS with chain following",
    .scratch_bytes = get_scratch_bytes,
    .solve = solve_batch,
};
