/* Chooses a method for each case, from its size and from probe.h.
 *
 * The sweep and the lanes take lists of cases, and the other methods one case at a time. A queue
 * search keeps its frontier when it changes its step, or starts to look from both ends. */
#include "both_ends.h"
#include "hashed.h"
#include "methods.h"
#include "probe.h"
#include "reach_set.h"
#include "shared_search.h"
#include "word_set.h"

/* The sizes at which one method overtakes another. */
enum {
    TINY_FLOORS = 8,      /* up to it, a search ends before a slot or a lane would be ready */
    UNPROBED_FLOORS = 32, /* up to it, the sweep is too quick for a probe to pay */
    /* Above, lanes are faster; with 128-bit vectors, as soon as a floor outgrows a byte. */
    SWEPT_FLOORS = !HAS_VECTORS         ? 0
                   : VECTOR_FLOORS > 16 ? SWEEP_FLOORS
                                        : BYTE_FLOORS,
    /* Above, a level of the whole set costs more than one of a window and its sliding. */
    UNWINDOWED_FLOORS = VECTOR_FLOORS > 16 ? 10 * VECTOR_FLOORS : BLOCK_FLOORS,
    SMALL_FLOORS = 512,      /* up to it, a lane is cheap to start, and one end is enough */
    ONE_ENDED_FLOORS = 2048, /* up to it, lanes and a plain queue gain more than a second end */
    CLEARED_FLOORS = 6000    /* up to it, clearing an array costs less than hashing a few floors */
};

enum {
    FIRST_FLOORS = 64, /* within which a search usually ends or shows its width */
    NARROW_WIDTH = 2,
    MAX_DYING_FLOORS = 2048,
    DYING_DIVISOR = 16,
    MAX_UNMARKED_PRESSES = 6,
    MAX_STREAK = 6
};

/* The first levels of a regular search, without the set-up that forward.c needs. */
ALWAYS_INLINE int32_t run_plain_loop(queue_search *search)
{
    queue_search s = *search;
    while (s.head < s.tail && s.tail < FIRST_FLOORS) {
        s.presses++;
        for (const size_t end = s.tail; s.head < end; s.head++) {
            const uint32_t floor = s.queue[s.head],
                           moves[] = {floor + s.k[floor], floor - s.k[floor]};
            if (moves[0] == s.to || moves[1] == s.to)
                return s.presses;
            UNROLLED
            for (int i = 0; i < 2; i++)
                if (moves[i] < s.floors && s.unvisited[moves[i]])
                    s.unvisited[s.queue[s.tail++] = moves[i]] = 0;
        }
    }
    *search = s;
    return s.head < s.tail ? UNDECIDED : LIFT_UNREACHABLE;
}

ALWAYS_INLINE int32_t run_queue(queue_search *search, size_t max_visited)
{
    int32_t answer;
    do
        queue_level(search);
    while ((answer = queue_outcome(search)) == UNDECIDED && search->tail < max_visited);
    return answer;
}

/* If it `has_lane`, a long, narrow and irregular search is left UNDECIDED. */
NEVER_INLINE int32_t search_alone(const lift_case *building, search_kind kind, bool has_lane,
                                  void *scratch)
{
    const uint32_t floors = building->floors;
    const bool has_window = HAS_VECTORS && kind == SEARCH_SHORT && floors > UNWINDOWED_FLOORS;
    /* A window clears nothing either, so hashing pays only if the search may end at once. */
    int32_t answer = floors > CLEARED_FLOORS && (!has_window || has_zero_jump_near_start(building))
                         ? hashed_search_bounded(building, scratch)
                         : UNDECIDED;
#if HAS_VECTORS
    if (answer == UNDECIDED && has_window)
        answer = NARROW_SYMBOL(lift_window_search)(building);
#endif
    if (answer != UNDECIDED || (has_lane && kind == SEARCH_TWO_VALUED))
        return answer;
    queue_search bfs = queue_start(building, scratch);
    answer = kind == SEARCH_REGULAR
                 ? run_plain_loop(&bfs)
                 : run_queue(&bfs, FIRST_FLOORS +
                                       (kind == SEARCH_DYING
                                            ? clamp_move(floors / DYING_DIVISOR, MAX_DYING_FLOORS)
                                            : 0));
    if (answer != UNDECIDED)
        return answer;
    const bool is_narrow = bfs.tail <= NARROW_WIDTH * (size_t)bfs.presses;
    if (kind != SEARCH_REGULAR && is_narrow && has_lane)
        return UNDECIDED;
    if (kind != SEARCH_REGULAR && floors <= (kind == SEARCH_DYING ? ONE_ENDED_FLOORS
                                             : is_narrow          ? 0
                                                                  : SMALL_FLOORS))
        return run_queue(&bfs, SIZE_MAX);
    const forward_search search = {.bfs = bfs,
                                   .expanded = bfs.head,
                                   .next_look = kind == SEARCH_REGULAR ? FORWARD_LOOK_PERIOD : 0,
                                   .is_regular = kind == SEARCH_REGULAR,
                                   .is_thin = is_narrow};
    return floors <= (is_narrow ? LANE_FLOORS : SMALL_FLOORS) ? forward_finish(search)
                                                              : both_ends_search(building, search);
}

ALWAYS_INLINE bool suits_sweep(uint32_t floors, search_kind kind)
{
    return floors <= (kind == SEARCH_WIDE         ? SWEPT_FLOORS
                      : kind == SEARCH_SHORT      ? UNWINDOWED_FLOORS * HAS_VECTORS
                      : kind == SEARCH_TWO_VALUED ? WORD_BITS * HAS_VECTORS
                                                  : 0);
}

/* Makes the first press, which the sweep needs, and a few more from floors with a jump of half the
 * building or more. Those have one move at most, so they need no marks. */
ALWAYS_INLINE int32_t follow_long_jumps(const lift_case *building)
{
    const uint32_t floors = building->floors;
    uint32_t floor = building->from;
    for (int32_t presses = 1; presses <= MAX_UNMARKED_PRESSES; presses++) {
        const uint32_t jump = building->k[floor], up = floor + jump, down = floor - jump;
        if ((jump == 0) | ((up >= floors) & (down >= floors)))
            return LIFT_UNREACHABLE;
        if (up == building->to || down == building->to)
            return presses;
        if (2 * jump < floors)
            break;
        floor = up < floors ? up : down;
    }
    return UNDECIDED;
}

ALWAYS_INLINE int32_t solve_single(const lift_case *building, bool may_sweep, void *scratch)
{
    const uint32_t floors = building->floors;
    if (building->from == building->to)
        return 0;
    if (floors <= WORD_BITS)
        return word_set_search(building);
    int32_t answer = follow_long_jumps(building);
    if (answer != UNDECIDED)
        return answer;
    const search_kind kind = probe_search(building);
    if (may_sweep && suits_sweep(floors, kind))
        ISA_SYMBOL(lift_sweep_cases)(
            &(pending_cases){building, &answer, &(uint8_t){0}, 1, floors, floors}, true, scratch);
    return answer != UNDECIDED ? answer : search_alone(building, kind, false, scratch);
}

typedef enum method { METHOD_LANES, METHOD_SWEEP, METHOD_ALONE } method;

ALWAYS_INLINE method choose_method(uint32_t floors, search_kind kind)
{
    static const uint32_t max_lane_floors[] = {[SEARCH_WIDE] = ONE_ENDED_FLOORS,
                                               [SEARCH_SHORT] = !HAS_VECTORS ? ONE_ENDED_FLOORS
                                                                : VECTOR_FLOORS > 16 ? 0
                                                                                     : SMALL_FLOORS,
                                               [SEARCH_TWO_VALUED] = CLEARED_FLOORS,
                                               [SEARCH_DYING] = SMALL_FLOORS,
                                               [SEARCH_REGULAR] = SMALL_FLOORS};
    return suits_sweep(floors, kind)        ? METHOD_SWEEP
           : floors > max_lane_floors[kind] ? METHOD_ALONE
                                            : METHOD_LANES;
}

/* Leaves to the lanes what it does not answer. A probe costs as much as a short search, so after
 * several alike, the next cases of that size follow them unprobed. */
ALWAYS_INLINE void dispatch_cases(const pending_cases all, void *scratch)
{
    static const uint8_t runs[MAX_STREAK + 1] = {1, 1, 1, 2, 4, 12, MAX_RUN};
    uint8_t lists[METHOD_ALONE + 1][MAX_PENDING_CASES + MAX_RUN],
        alone_kinds[MAX_PENDING_CASES + MAX_RUN];
    size_t counts[METHOD_ALONE + 1] = {}, streak = 0;
    method previous = METHOD_LANES;
    for (size_t i = 0; i < all.count;) {
        const lift_case *building = &all.cases[all.indices[i]];
        const uint32_t floors = building->floors;
        if (floors <= TINY_FLOORS) {
            all.answers[all.indices[i++]] = word_set_search(building);
            continue;
        }
        const search_kind kind = floors > UNPROBED_FLOORS ? probe_search(building) : SEARCH_WIDE;
        const method chosen = choose_method(floors, kind);
        streak = chosen == previous ? streak + 1 : 0;
        previous = chosen;
        const bool may_skip = floors <= SMALL_FLOORS || kind >= SEARCH_DYING;
        const size_t max_run =
            get_min(may_skip ? runs[get_min(streak, MAX_STREAK)] : 1, all.count - i);
        size_t run = all.min_floors == all.max_floors ? max_run : 1;
        while (run < max_run && all.cases[all.indices[i + run]].floors == floors)
            run++;
        /* A constant size takes one store, and what lies past the run is not counted. */
        memcpy(lists[chosen] + counts[chosen], all.indices + i, MAX_RUN);
        memset(alone_kinds + counts[METHOD_ALONE], (int)kind, MAX_RUN);
        counts[chosen] += run;
        i += run;
    }
    pending_cases swept = all;
    swept.indices = lists[METHOD_SWEEP];
    swept.count = counts[METHOD_SWEEP];
    if (swept.count > 0) /* in a small building, reviewing a slot costs more than it saves */
        ISA_SYMBOL(lift_sweep_cases)(&swept, swept.max_floors > WORD_BITS, scratch);
    for (size_t i = 0; i < counts[METHOD_ALONE]; i++) {
        const uint8_t index = lists[METHOD_ALONE][i];
        all.answers[index] = search_alone(&all.cases[index], alone_kinds[i],
                                          all.cases[index].floors <= LANE_FLOORS, scratch);
    }
}

static inline void solve_pending(pending_cases *pending, void *scratch)
{
    const bool is_batch = pending->count >= FEW_CASES;
    if (is_batch && HAS_VECTORS && pending->min_floors > TINY_FLOORS &&
        pending->max_floors <= UNPROBED_FLOORS) {
        ISA_SYMBOL(lift_sweep_cases)(pending, false, scratch);
        return;
    }
    if (is_batch) {
        dispatch_cases(*pending, scratch);
        drop_answered(pending);
    }
    if (pending->count >= FEW_CASES) {
        uint8_t indices[MAX_PENDING_CASES];
        const pending_cases lanes = select_by_size(pending, 1, LANE_FLOORS, indices);
        ISA_SYMBOL(lift_lanes_search)(&lanes, scratch);
        return;
    }
    for (size_t i = 0; i < pending->count; i++)
        pending->answers[pending->indices[i]] =
            solve_single(&pending->cases[pending->indices[i]], !is_batch, scratch);
}

NEVER_INLINE void solve_batch(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    const bool has_answers = lift_answer_shared_cases(cases, count, answers, scratch);
    solve_in_chunks(cases, count, answers, has_answers, scratch, solve_pending);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    if (count == 1)
        *answers = solve_single(cases, true, scratch);
    else
        solve_batch(cases, count, answers, scratch);
}

size_t ISA_SYMBOL(lift_get_single_case_bytes)(uint32_t floors)
{
    static_assert(sizeof(hashed_search) <= SWEEP_BYTES, "the hash table must fit");
    return get_max(SWEEP_BYTES, queue_bytes(floors));
}

static size_t get_scratch_bytes(uint32_t floors)
{
    return get_max(get_max(ISA_SYMBOL(lift_get_single_case_bytes)(floors),
                           ISA_SYMBOL(lift_lanes_bytes)(floors)),
                   lift_get_shared_search_bytes(floors));
}

const lift_solver ISA_SYMBOL(lift_auto) = {.abi = LIFT_ABI,
                                           .name = "auto",
                                           .summary = "chooses a method for each case",
                                           .scratch_bytes = get_scratch_bytes,
                                           .solve = solve};

bool ISA_SYMBOL(lift_are_jumps_valid)(const uint32_t *k, uint32_t floors)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < floors; i++)
        bits |= (floors - k[i]) | k[i]; /* the top bit is set exactly when k[i] > floors */
    return bits >> 31 == 0;
}
