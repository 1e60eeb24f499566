/* Several cases at once, as one BFS over all their buildings.
 *
 * One search is a chain of dependent loads, and each of its levels ends in a mispredicted branch.
 * Together the searches have a wide frontier, however narrow each is, so their loads overlap.
 *
 * A queue entry is lane * stride + floor, and entry >> shift is its lane. The frontier stays in the
 * order of the lanes. Each entry has a byte for its mark. A lane's floors have as many VISITED
 * bytes on each side, so a move out of the building needs no test. */
#include "forward.h"
#include "methods.h"

enum {
    MAX_LANES = 64,
    MIN_LANES = 16,         /* even if they outgrow the first-level cache */
    CACHED_MARKS = 1 << 15, /* those of as many lanes as fit in the first-level cache */
    OVERLAPPING_WIDTH = 6,  /* below it, a level waits for the stores of the one before */
    FIRST_LEVELS = 15,      /* in which searches can widen */
    DEEP_WIDTH = 3,         /* entries a lane after those, up to which many levels will follow */
    SPARE_ENTRIES = 16      /* past a frontier, for stores that are not kept */
};

enum { VISITED, UNVISITED, GOAL = 3 };

typedef struct lanes {
    pending_cases pending; /* lane i has the i-th */
    size_t width;
    unsigned shift;
    uint32_t stride;
    int32_t presses;
    uint32_t *frontier, *next;
    uint8_t *marks;
    uint16_t *copied_jumps;     /* by entry, after copy_jumps */
    uintptr_t jumps[MAX_LANES]; /* where entry 0 would have its jump */
} lanes;

static unsigned lane_shift(uint32_t floors)
{
    return 32 - (unsigned)__builtin_clz(2 * floors - 1);
}

static size_t count_lanes(unsigned shift)
{
    return get_min(get_max((size_t)CACHED_MARKS >> shift, MIN_LANES), MAX_LANES);
}

/* A frontier has capacity for half the entries, and so for every floor. */
static size_t get_frontier_capacity(size_t count, unsigned shift)
{
    return (count << shift) / 2 + SPARE_ENTRIES;
}

/* Two frontiers, the copied jumps, and the marks with a lane to spare on each side. */
size_t ISA_SYMBOL(lift_lanes_bytes)(uint32_t floors)
{
    const unsigned shift = lane_shift(floors < 1 ? 1 : floors < LANE_FLOORS ? floors : LANE_FLOORS);
    return round_to_lines(get_frontier_capacity(count_lanes(shift), shift) *
                          (2 * sizeof(uint32_t) + 3 * (sizeof(uint16_t) + 1)));
}

/* Gives lanes to as many of the cases as fit, and takes those off the list. */
static void lanes_start(lanes *l, pending_cases *rest, void *scratch)
{
    l->shift = lane_shift(rest->max_floors);
    /* Lanes a power of two apart would share a set of the cache whenever their searches agree. */
    l->stride = (1U << l->shift) + (1U << l->shift) / (2 * MAX_LANES);
    l->pending = take_pending(rest, count_lanes(l->shift));
    l->width = l->pending.count;
    l->presses = 0;
    l->frontier = scratch;
    l->next = l->frontier + get_frontier_capacity(l->width, l->shift);
    l->copied_jumps = (uint16_t *)(l->next + get_frontier_capacity(l->width, l->shift));
    l->marks = (uint8_t *)(l->copied_jumps + l->width * l->stride) + ((size_t)1 << l->shift);
    const uint8_t *cleared = scratch; /* up to it, the previous lane's padding serves too */
    for (size_t lane = 0; lane < l->width; lane++) {
        const lift_case building = l->pending.cases[l->pending.indices[lane]];
        const uint32_t base = (uint32_t)lane * l->stride;
        l->pending.answers[l->pending.indices[lane]] =
            LIFT_UNREACHABLE; /* unless more is heard of it */
        l->jumps[lane] = (uintptr_t)building.k - base * sizeof *building.k;
        l->frontier[lane] = base + building.from;
        uint8_t *marks = l->marks + base;
        const size_t padding = get_min(building.floors, (size_t)(marks - cleared));
        memset(marks - padding, VISITED, padding);
        memset(marks, UNVISITED, building.floors);
        memset(marks + building.floors, VISITED, building.floors);
        cleared = marks + 2 * (size_t)building.floors;
        marks[building.to] = GOAL;
        marks[building.from] = VISITED;
    }
}

typedef struct loaded_entry {
    size_t entry, jump;
} loaded_entry;

ALWAYS_INLINE loaded_entry load_entry(const lanes *l, unsigned shift, size_t entry)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): no pointer may lie so far before its array */
    return (loaded_entry){entry, *(const uint32_t *)(l->jumps[entry >> shift] + 4 * entry)};
}

typedef struct queue_ends {
    uint32_t *head, *tail;
} queue_ends;

/* Returns false if the entry arrives at its goal. Destinations are always stored, and only new ones
 * kept: a branch there would be wrong half the time. */
ALWAYS_INLINE bool expand_entry(uint8_t *marks, loaded_entry loaded, uint32_t **tail)
{
    const size_t above = loaded.entry + loaded.jump, below = loaded.entry - loaded.jump;
    const size_t up = marks[above], down = marks[(ptrdiff_t)below];
    marks[above] = marks[(ptrdiff_t)below] = VISITED;
    if (up + down >= GOAL)
        return false;
    (*tail)[0] = (uint32_t)above;
    (*tail)[up] = (uint32_t)below;
    *tail += up + down;
    return true;
}

/* Expands the frontier from `head` on, and stops at an entry that arrives at its goal. Entries are
 * loaded two turns early, which leaves the processor fewer waiting instructions to hold. */
NEVER_INLINE queue_ends expand(const lanes *l, uint32_t *head, uint32_t *tail)
{
    const unsigned shift = l->shift;
    const uint32_t *end = l->frontier + l->width;
    uint8_t *marks = l->marks;
    loaded_entry first = load_entry(l, shift, head[0]), second = load_entry(l, shift, head[1]);
    for (; head < end; head++) {
        const loaded_entry current = first;
        first = second;
        second = load_entry(l, shift, head[2]);
        if (!expand_entry(marks, current, &tail))
            break;
    }
    return (queue_ends){head, tail};
}

/* The same after copy_jumps. */
ALWAYS_INLINE queue_ends expand_copied(const lanes *l, uint32_t *head, uint32_t *tail)
{
    const uint32_t *end = l->frontier + l->width;
    const uint16_t *jumps = l->copied_jumps;
    uint8_t *marks = l->marks;
    while (head < end && expand_entry(marks, (loaded_entry){*head, jumps[*head]}, &tail))
        head++;
    return (queue_ends){head, tail};
}

/* A deep search reads most of its jumps, one at a time. Their copies need no base address, and take
 * half the cache. */
static void copy_jumps(const lanes *l)
{
    static_assert(LANE_FLOORS <= UINT16_MAX, "a jump must fit in its copy");
    for (size_t i = 0, previous = MAX_LANES; i < l->width; i++) {
        const size_t lane = l->frontier[i] >> l->shift;
        if (lane == previous)
            continue;
        previous = lane;
        const lift_case building = l->pending.cases[l->pending.indices[lane]];
        uint16_t *copy = l->copied_jumps + lane * l->stride;
        for (size_t floor = 0; floor < building.floors; floor++)
            copy[floor] = (uint16_t)building.k[floor];
    }
}

/* One level of every lane. */
ALWAYS_INLINE void lanes_advance(lanes *l, bool is_copied)
{
    uint32_t *first = l->next, *end = l->frontier + l->width;
    queue_ends at = {l->frontier, first};
    end[0] = end[1] = 0; /* for the early loads */
    l->presses++;
    while (
        (at = is_copied ? expand_copied(l, at.head, at.tail) : expand(l, at.head, at.tail)).head <
        end) {
        const uint32_t lane = *at.head >> l->shift;
        l->pending.answers[l->pending.indices[lane]] = l->presses;
        while (at.head < end && *at.head >> l->shift == lane)
            at.head++;
        while (at.tail > first && at.tail[-1] >> l->shift == lane)
            at.tail--;
    }
    l->next = l->frontier;
    l->frontier = first;
    l->width = (size_t)(at.tail - first);
}

/* Goes on with each lane that is left, by itself. */
static void finish_alone(const lanes *l)
{
    for (size_t i = 0; i < l->width;) {
        const uint32_t lane = l->frontier[i] >> l->shift, base = lane * l->stride;
        const lift_case *building = &l->pending.cases[l->pending.indices[lane]];
        queue_search bfs = {building->k,     building->floors, building->to,
                            l->marks + base, l->next,          .presses = l->presses};
        for (; i < l->width && l->frontier[i] >> l->shift == lane; i++)
            bfs.queue[bfs.tail++] = l->frontier[i] - base;
        bfs.unvisited[bfs.to] = UNVISITED;
        l->pending.answers[l->pending.indices[lane]] = forward_finish(forward_from(bfs));
    }
}

void ISA_SYMBOL(lift_lanes_search)(const pending_cases *pending, void *scratch)
{
    lanes l;
    for (pending_cases rest = *pending; rest.count > 0;) {
        lanes_start(&l, &rest, scratch);
        while (l.width > 0 && l.presses < FIRST_LEVELS)
            lanes_advance(&l, false);
        const bool is_deep =
            l.width >= OVERLAPPING_WIDTH && l.width <= DEEP_WIDTH * l.pending.count;
        if (is_deep)
            copy_jumps(&l);
        while (l.width >= OVERLAPPING_WIDTH)
            lanes_advance(&l, is_deep);
        finish_alone(&l);
    }
}

static size_t scratch_bytes(uint32_t floors)
{
    return get_max(ISA_SYMBOL(lift_lanes_bytes)(floors), queue_bytes(floors));
}

/* A building that is too large for a lane is searched alone. */
static void solve_pending(pending_cases *pending, void *scratch)
{
    uint8_t indices[MAX_PENDING_CASES];
    pending_cases some = select_by_size(pending, 1, LANE_FLOORS, indices);
    ISA_SYMBOL(lift_lanes_search)(&some, scratch);
    some = select_by_size(pending, LANE_FLOORS + 1, LIFT_MAX_FLOORS, indices);
    for (size_t i = 0; i < some.count; i++)
        some.answers[some.indices[i]] =
            forward_finish(forward_from(queue_start(&some.cases[some.indices[i]], scratch)));
}

DEFINE_BATCH_SOLVER(ISA_SYMBOL(lift_lanes), "lanes", "queue BFS on several cases at once", 0,
                    scratch_bytes, solve_pending);
