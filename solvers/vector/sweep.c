/* The backward sweep of reach_set.h, on many cases in turn.
 *
 * One case's levels wait for one another, and its last ends in a mispredicted branch. So each
 * pending case has a slot, and every slot gets one level before any gets the next. No slot depends
 * on the one before, so the processor overlaps them. After a turn of a few levels, the finished
 * slots are dropped without a branch, and filled again. */
#include "methods.h"
#include "reach_set.h"

enum {
    MAX_SLOTS = 24,        /* more overlap no further */
    REVIEW_PERIOD = 3,     /* between two looks at how fast the sets grow */
    SLOW_START = 5,        /* presses, in which even a wide search finds little */
    SHUFFLES_A_FLOOR = 16, /* take as long as one floor in a lane, allowing for the restart */
    SHUFFLES_A_LEVEL = 26  /* take as long as the rest of a level */
};

typedef struct slot {
    int32_t *answer, presses;
    /* The first press is made forwards, which saves a level. These are its destinations in a set.
     */
    uint16_t start_bytes[2];
    uint8_t start_bits[2];
    vector vectors[]; /* the set after each level of a turn, and then the moves */
} slot;

/* What the slots have in common. Only `vectors` is not a constant. */
typedef struct slot_size {
    int capacity, blocks, vectors;
    int levels, first_level; /* in a turn, and the one at which a new case joins */
} slot_size;

ALWAYS_INLINE vector *set_after(slot *s, int level, slot_size size)
{
    return s->vectors + level * size.blocks;
}

ALWAYS_INLINE vector *moves_of(slot *s, slot_size size)
{
    return set_after(s, size.levels, size);
}

/* Returns whether every jump is shorter than a vector. */
ALWAYS_INLINE bool fill_slot(slot *s, lift_case building, int32_t *answer, slot_size size)
{
    const uint32_t from = building.from, jump = building.k[from];
    const uint32_t starts[] = {from + jump < building.floors ? from + jump : from,
                               jump <= from ? from - jump : from};
    for (int i = 0; i < 2; i++) {
        s->start_bytes[i] =
            (uint16_t)(starts[i] / BLOCK_FLOORS * VECTOR_FLOORS + starts[i] % COLUMNS);
        s->start_bits[i] = (uint8_t)(1 << starts[i] / COLUMNS % 8);
    }
    s->answer = answer;
    s->presses = 1 - size.first_level; /* the forward press, less the levels that it has missed */
    for (int block = 0; block < size.blocks; block++)
        set_after(s, (size.first_level + size.levels - 1) % size.levels, size)[block] =
            single_floor(building.to, block);
    return all_below(prepare_moves(moves_of(s, size), building.k, (int)building.floors,
                                   size.vectors, size.capacity),
                     VECTOR_FLOORS);
}

ALWAYS_INLINE void add_level(slot *s, int level, slot_size size, bool has_short_jumps)
{
    vector set[MAX_BLOCKS];
    UNROLLED
    for (int block = 0; block < size.blocks; block++)
        set[block] = set_after(s, (level + size.levels - 1) % size.levels, size)[block];
    UNROLLED
    for (int block = 0; block < size.blocks; block++)
        set_after(s, level, size)[block] =
            set[block] | floors_leading_in(set, moves_of(s, size), block, size.vectors,
                                           size.capacity, has_short_jumps);
}

/* Writes the answer as it stands after a turn. Returns whether it may still change. */
ALWAYS_INLINE bool check_slot(slot *s, slot_size size)
{
    int32_t presses = s->presses, is_out = 1;
    for (int level = 0; level < size.levels; level++) {
        const uint8_t *bytes = (uint8_t *)set_after(s, level, size);
        presses += is_out;
        is_out = !((bytes[s->start_bytes[0]] & s->start_bits[0]) |
                   (bytes[s->start_bytes[1]] & s->start_bits[1]));
    }
    vector joined = {0};
    for (int block = 0; block < size.blocks; block++)
        joined |=
            set_after(s, size.levels - 2, size)[block] ^ set_after(s, size.levels - 1, size)[block];
    s->presses = presses;
    *s->answer = presses | -is_out;
    return is_out & has_bits(joined);
}

/* Whether a lane would have visited more floors in the time that the slot has had. */
ALWAYS_INLINE bool lags_lane(slot *s, slot_size size)
{
    int floors = 0;
    for (int block = 0; block < size.blocks; block++)
        for (int i = 0; i < COLUMNS / 8; i++)
            floors += __builtin_popcountll((uint64_t)set_after(s, size.levels - 1, size)[block][i]);
    const int shuffles = size.vectors * (size.blocks + 1) + SHUFFLES_A_LEVEL;
    return floors * SHUFFLES_A_FLOOR < (s->presses - SLOW_START) * shuffles;
}

typedef struct slot_lists {
    slot *busy[MAX_SLOTS], *spare[MAX_SLOTS + 1];
    size_t busy_count, spare_count;
} slot_lists;

ALWAYS_INLINE void end_iteration(slot_lists *slots, slot_size size, bool reviews)
{
    bool goes_on[MAX_SLOTS];
    const size_t count = slots->busy_count;
    for (size_t i = 0; i < count; i++)
        goes_on[i] = check_slot(slots->busy[i], size);
    for (size_t i = 0; reviews && i < count; i++) {
        if (goes_on[i] & lags_lane(slots->busy[i], size)) {
            *slots->busy[i]->answer = UNDECIDED;
            goes_on[i] = false;
        }
    }
    size_t kept = 0;
    slot **spare = slots->spare + slots->spare_count;
    for (size_t i = 0; i < count; i++) {
        slots->busy[kept] = spare[i - kept] = slots->busy[i];
        kept += goes_on[i];
    }
    slots->busy_count = kept;
    slots->spare_count += count - kept;
}

ALWAYS_INLINE void run_slots(pending_cases pending, char *scratch, slot_size size, bool may_abandon)
{
    const size_t slot_bytes =
        sizeof(slot) +
        (size_t)(size.levels * size.blocks + size.vectors * count_move_vectors(size.capacity)) *
            sizeof(vector);
    slot_lists slots;
    size_t count = 0;
    for (; count < MAX_SLOTS && count < pending.count && (count + 1) * slot_bytes <= SWEEP_BYTES;
         count++)
        slots.spare[count] = (void *)(scratch + count * slot_bytes);
    slots.busy_count = 0;
    slots.spare_count = count;
    /* Searches with many levels have short jumps, so it pays to have a copy for those. */
    bool has_short_jumps = size.blocks > 1;
    for (size_t turn = 1, next = 0; next < pending.count || slots.busy_count > 0; turn++) {
#pragma GCC unroll 1
        for (int level = 0; level < size.levels; level++) {
            for (; level == size.first_level && next < pending.count && slots.spare_count > 0;
                 next++) {
                slot *s = slots.busy[slots.busy_count++] = slots.spare[--slots.spare_count];
                has_short_jumps &= fill_slot(s, pending.cases[pending.indices[next]],
                                             &pending.answers[pending.indices[next]], size);
            }
            const size_t busy = slots.busy_count;
            for (size_t i = 0; has_short_jumps && i < busy; i++)
                add_level(slots.busy[i], level, size, true);
            for (size_t i = 0; !has_short_jumps && i < busy; i++)
                add_level(slots.busy[i], level, size, false);
        }
        end_iteration(&slots, size, may_abandon && turn % REVIEW_PERIOD == 0);
    }
}

/* Takes the cases that fit in `capacity` and not in the `smaller` one, which is at least half of
 * it. */
ALWAYS_INLINE void sweep_in(const pending_cases *pending, void *scratch, bool may_abandon,
                            int smaller, int capacity)
{
    uint8_t indices[MAX_PENDING_CASES];
    const pending_cases own =
        select_by_size(pending, (uint32_t)smaller + 1, (uint32_t)capacity, indices);
    const int vectors = (int)(own.max_floors + VECTOR_FLOORS - 1) / VECTOR_FLOORS;
    /* Checking a slot costs about as much as a level of one block. Where levels are dearer, a new
     * case is checked after its first, which often shows that no move leads to the goal. */
    const bool is_small = blocks_in(capacity) == 1;
    const slot_size size = {capacity, blocks_in(capacity), vectors, is_small ? 3 : 2,
                            is_small ? 0 : 1};
    if (own.count > 0)
        run_slots(own, scratch, size, may_abandon);
}

/* Three blocks earn their compile time only with 256-bit vectors. */
ALWAYS_INLINE bool is_compiled(int capacity)
{
    return capacity >= (int)get_max(NARROW_FLOORS + 1, VECTOR_FLOORS) && capacity <= SWEEP_FLOORS &&
           (capacity != 384 || VECTOR_FLOORS == 32);
}

void ISA_SYMBOL(lift_sweep_cases)(const pending_cases *pending, bool may_abandon, void *scratch)
{
    static const int capacities[] = {32, 64, 128, BYTE_FLOORS, 384, 512, 1024, 2048};
    uint8_t indices[MAX_PENDING_CASES];
    const pending_cases narrow = select_by_size(pending, 1, NARROW_FLOORS, indices);
    if (NARROW_FLOORS > 0 && narrow.count > 0)
        NARROW_SYMBOL(lift_sweep_cases)(&narrow, may_abandon, scratch);
    int smaller = NARROW_FLOORS;
    UNROLLED
    for (size_t i = 0; i < sizeof capacities / sizeof *capacities; i++) {
        if (is_compiled(capacities[i])) {
            sweep_in(pending, scratch, may_abandon, smaller, capacities[i]);
            smaller = capacities[i];
        }
    }
}

static size_t scratch_bytes(uint32_t floors)
{
    (void)floors;
    return SWEEP_BYTES;
}

static void solve_pending(pending_cases *pending, void *scratch)
{
    ISA_SYMBOL(lift_sweep_cases)(pending, false, scratch);
}

DEFINE_BATCH_SOLVER(ISA_SYMBOL(lift_sweep), "sweep",
                    "backward BFS in vector registers, on many cases in turn", SWEEP_FLOORS,
                    scratch_bytes, solve_pending);
