/* Writes certificates: a BFS from the start that keeps its queue, and a few levels of backward.h.
 *
 * The scratch holds a bit for each floor, the goal's ball, and the start's. Bit `floors` stands for
 * every move out of the building, and is always set. */
#include "prover.h"
#include "backward.h"

#include <string.h>

enum {
    JUMP_PREFETCH = 64, /* in queue entries */
    MARK_PREFETCH = 24,
    MIN_SAVING = 512, /* in entries, for the checker's pass to be worth setting up */
    MIN_DROPPED = 1 << 12
};

typedef struct prover {
    lift_case building;
    uint64_t *marks;
    lift_ball start;
    size_t start_level; /* where the last level begins */
} prover;

ALWAYS_INLINE bool mark_is_set(const uint64_t *marks, uint32_t floor)
{
    return marks[floor / 64] >> floor % 64 & 1;
}

/* Returns whether it was new. */
ALWAYS_INLINE bool set_mark(uint64_t *marks, uint32_t floor)
{
    const uint64_t before = marks[floor / 64];
    return (marks[floor / 64] = before | (uint64_t)1 << floor % 64) != before;
}

static uint32_t *goal_entries(uint32_t floors, void *scratch)
{
    return (void *)((char *)scratch + mark_bytes(floors));
}

static prover start_prover(const lift_case *building, void *scratch)
{
    uint32_t *start = goal_entries(building->floors, scratch) + GOAL_FLOORS;
    memset(scratch, 0, mark_bytes(building->floors));
    set_mark(scratch, building->floors);
    set_mark(scratch, *start = building->from);
    return (prover){*building, scratch, {start, 1}};
}

/* Queues the level after entries[head..end), and returns where it ends. */
ALWAYS_INLINE size_t expand(const prover *p, size_t head, size_t end)
{
    const uint32_t *k = p->building.k, floors = p->building.floors;
    uint32_t *queue = p->start.entries;
    uint64_t *marks = p->marks;
    size_t tail = end;
    /* On a chain the processor predicts these branches, and need not wait for the marks. */
    for (const bool is_chain = end - head <= 2; is_chain && head < end; head++) {
        const uint32_t floor = LIFT_FLOOR_OF(queue[head]),
                       moves[] = {floor + k[floor], floor - k[floor]};
        for (int i = 0; i < 2; i++)
            if (moves[i] < floors && !mark_is_set(marks, moves[i]))
                set_mark(marks, queue[tail++] = moves[i]);
    }
    for (; head < end; head++) {
        if (head + JUMP_PREFETCH < tail) {
            const uint32_t soon = queue[head + MARK_PREFETCH];
            __builtin_prefetch(&k[queue[head + JUMP_PREFETCH]]);
            __builtin_prefetch(&marks[clamp_move(soon + k[soon], floors) / 64]);
            __builtin_prefetch(&marks[clamp_move(soon - k[soon], floors) / 64]);
        }
        const uint32_t floor = LIFT_FLOOR_OF(queue[head]), jump = k[floor];
        const uint32_t up = clamp_move(floor + jump, floors),
                       down = clamp_move(floor - jump, floors);
        queue[tail] = up;
        tail += set_mark(marks, up);
        queue[tail] = down;
        tail += set_mark(marks, down);
    }
    return tail;
}

/* Each of these adds a level to its ball, unless that would make the balls meet. It then returns
 * the floor of the goal's ball that a move from the start's ball lands on; otherwise `floors`. */
ALWAYS_INLINE uint32_t grow_start(prover *p, const backward_search *back)
{
    const size_t end = p->start.count, tail = expand(p, p->start_level, end);
    for (size_t i = back->head; i < back->tail; i++)
        if (mark_is_set(p->marks, back->floors[i]))
            return back->floors[i];
    p->start.entries[end] |= LIFT_NEW_LEVEL;
    p->start.is_closed = tail == end;
    p->start_level = end;
    p->start.count = tail;
    return p->building.floors;
}

__attribute__((noinline)) static uint32_t grow_goal(const prover *p, backward_search *back)
{
    const size_t first = back->head, end = back->tail;
    backward_expand(back, &p->building);
    for (size_t i = end; i < back->tail; i++) {
        const uint32_t floor = back->floors[i], jump = p->building.k[floor];
        for (size_t j = first; j < end && mark_is_set(p->marks, floor); j++) {
            if (back->floors[j] == floor + jump || back->floors[j] == floor - jump) {
                back->head = first;
                back->tail = end;
                return back->floors[j];
            }
        }
    }
    return p->building.floors;
}

static lift_ball ball_of(const backward_search *back, uint32_t *entries)
{
    static_assert((size_t)MAX_BACKWARD_FLOORS <= GOAL_FLOORS, "capacity for the goal's ball");
    for (size_t i = 0; i < back->tail; i++)
        entries[i] = back->floors[i] |
                     (i > 0 && back->presses[i] > back->presses[i - 1] ? LIFT_NEW_LEVEL : 0);
    return (lift_ball){entries, back->tail, back->head == back->tail};
}

/* Flags one floor in each level of the ball, from the last to the first: the first that follows on
 * from `here`, or with `backwards` that leads to it. Returns the number of levels. */
static int32_t flag_route(const uint32_t *k, lift_ball ball, uint32_t here, bool backwards)
{
    int32_t levels = 0;
    bool is_needed = true;
    for (size_t i = ball.count; i-- > 0;) {
        const uint32_t floor = LIFT_FLOOR_OF(ball.entries[i]),
                       apart = floor > here ? floor - here : here - floor;
        if (is_needed && (backwards     ? apart == k[floor]
                          : levels == 0 ? apart == 0
                                        : apart == k[here])) {
            ball.entries[i] |= LIFT_ON_ROUTE;
            here = floor;
            is_needed = false;
            levels++;
        }
        is_needed |= ball.entries[i] >= LIFT_NEW_LEVEL;
    }
    return levels;
}

static lift_certificate prove(const lift_case *building, void *scratch)
{
    prover p = start_prover(building, scratch);
    if (building->from == building->to)
        return (lift_certificate){0, p.start};
    backward_search back;
    backward_start(&back, building);
    uint32_t link = building->floors;
    for (size_t cost = MIN_SAVING + estimate_backward_cost(&back, link);
         link == building->floors && !p.start.is_closed && back.head < back.tail;) {
        /* A level from the start is expanded twice, here and by the checker, and the next is wider.
         */
        if (4 * (p.start.count - p.start_level) < cost) {
            link = grow_start(&p, &back);
        } else {
            link = grow_goal(&p, &back);
            cost = estimate_backward_cost(&back, building->floors);
        }
    }
    const lift_ball goal = ball_of(&back, goal_entries(building->floors, scratch));
    const int32_t answer = link == building->floors
                               ? LIFT_UNREACHABLE
                               : flag_route(building->k, p.start, link, true) +
                                     flag_route(building->k, goal, link, false) - 1;
    return (lift_certificate){answer, p.start, goal};
}

static lift_work count_work(const lift_case *building, void *scratch)
{
    const prover p = start_prover(building, scratch);
    lift_work work = {0};
    for (size_t head = 0, end = 1; head < end && !mark_is_set(p.marks, building->to);) {
        const size_t tail = expand(&p, head, end);
        work = (lift_work){work.floors + end - head, work.levels + 1};
        /* Nothing needs the old levels, and a large search would touch gigabytes for them. */
        const size_t dropped = end > MIN_DROPPED ? end : 0;
        if (dropped)
            memmove(p.start.entries, p.start.entries + end, (tail - end) * sizeof(uint32_t));
        head = end - dropped;
        end = tail - dropped;
    }
    return work;
}

const prover_kernels ISA_SYMBOL(lift_prover) = {prove, count_work};
