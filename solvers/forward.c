#include "forward.h"

enum {
    CHAINED_FLOORS = 1 << 21, /* above, loads wait for memory, and a guess starts the next early */
    THIN_WIDTH = 3,        /* up to it, a branch is cheaper than a wait even if it is often wrong */
    REGULAR_WIDTH = 256,   /* up to it, predicted branches gain more than fetching ahead */
    MIN_BURST = 12,        /* floors, which cost about as much as changing the step */
    MAX_BURST = 512,       /* floors, beside which choosing a step costs nothing */
    LOOKED_FLOORS = 64,    /* enough to see a pattern of half as many twice */
    QUEUE_REWIND = 1 << 12 /* entries used before a narrow frontier moves back to the start */
};

/* The step without branches: whole levels, for about `budget` floors. */
static size_t run_levels(queue_search *search, size_t budget)
{
    queue_search s = *search;
    const size_t first = s.head;
    do
        queue_level(&s);
    while (s.head - first < budget && queue_outcome(&s) == UNDECIDED);
    *search = s;
    return s.head - first;
}

/* The step for a single floor, up to a fork. It loads both destinations' jumps beside their marks,
 * so a level waits for one load and no branch. */
static size_t run_chain(queue_search *search, size_t budget)
{
    const uint32_t *k = search->k, floors = search->floors, to = search->to;
    uint8_t *unvisited = search->unvisited;
    uint32_t here = search->queue[search->head], jump = k[here];
    size_t levels = 0;
    for (; here != to && levels < budget; levels++) {
        const uint32_t up = here + jump < floors ? here + jump : here;
        const uint32_t down = here - jump < floors ? here - jump : here;
        const uint32_t goes_up = unvisited[up];
        if (goes_up == unvisited[down])
            break;
        here = down ^ ((up ^ down) & -goes_up);
        jump = k[down] ^ ((k[up] ^ k[down]) & -goes_up);
        unvisited[here] = 0;
    }
    search->queue[search->head] = here;
    search->presses += (int32_t)levels;
    return levels;
}

/* A frontier whose last two floors are in registers, and the others in the queue. */
typedef struct held_frontier {
    uint32_t last, before;
    size_t width;
    uint32_t *tail;
} held_frontier;

ALWAYS_INLINE void hold_if_new(const queue_search *s, uint32_t target, held_frontier *next)
{
    if (target >= s->floors || !s->unvisited[target])
        return;
    s->unvisited[target] = 0;
    if (next->width++ >= 2)
        *next->tail++ = next->before;
    next->before = next->last;
    next->last = target;
}

ALWAYS_INLINE void hold_moves(const queue_search *s, uint32_t floor, held_frontier *next)
{
    const uint32_t jump = s->k[floor];
    hold_if_new(s, floor + jump, next);
    hold_if_new(s, floor - jump, next);
}

/* The step with branches, until the frontier is wider than `widest`. Where they are predicted, the
 * processor runs ahead of the marks, and a level of a chain waits for one load alone. */
NEVER_INLINE size_t run_branching(queue_search *search, size_t budget, size_t widest)
{
    const queue_search s = *search;
    const size_t width = queue_width(&s);
    size_t expanded = 0;
    uint32_t *head = s.queue + s.head, *rest = s.queue + s.tail - (width > 1 ? 2 : 1);
    held_frontier now = {s.queue[s.tail - 1], *rest, width, rest};
    int32_t presses = s.presses;
    do {
        held_frontier next = {now.last, now.before, 0, now.tail};
        if (now.width == 1) {
            hold_moves(&s, now.last, &next);
        } else if (now.width == 2) {
            hold_moves(&s, now.before, &next);
            hold_moves(&s, now.last, &next);
        } else if (now.width - 1 < widest) {
            while (head < now.tail)
                hold_moves(&s, *head++, &next);
            hold_moves(&s, now.before, &next);
            hold_moves(&s, now.last, &next);
        } else {
            break;
        }
        expanded += now.width;
        presses++;
        now = next;
    } while (expanded < budget && s.unvisited[s.to]);

    if (now.width > 1)
        *now.tail++ = now.before;
    if (now.width > 0)
        *now.tail++ = now.last;
    search->head = (size_t)(head - s.queue);
    search->tail = (size_t)(now.tail - s.queue);
    search->presses = presses;
    return expanded;
}

/* Runs some levels, and sees whether the same moves are new as they were a fixed number of floors
 * before. It keeps two bits for each floor. */
static size_t look_for_pattern(forward_search *search)
{
    queue_search *s = &search->bfs;
    const size_t first = s->head;
    uint64_t older = 0, recent = 0;
    for (; s->head < first + LOOKED_FLOORS && queue_outcome(s) == UNDECIDED; s->presses++) {
        for (const size_t end = s->tail; s->head < end; s->head++) {
            const uint32_t floor = s->queue[s->head], jump = s->k[floor];
            older = older << 2 | recent >> 62;
            recent = recent << 2 |
                     (uint64_t)s->unvisited[clamp_move(floor + jump, s->floors)] << 1 |
                     s->unvisited[clamp_move(floor - jump, s->floors)];
            s->tail = queue_visit_neighbors(s, floor, jump, s->tail);
        }
    }
    search->is_regular = recent == older;
    for (int shift = 2; shift < 64; shift += 2)
        search->is_regular |= recent == (recent >> shift | older << (64 - shift));
    search->next_look = search->expanded + FORWARD_LOOK_PERIOD;
    return s->head - first;
}

/* Returns how many floors it expanded. */
static size_t run_step(forward_search *search)
{
    queue_search *bfs = &search->bfs;
    const size_t width = queue_width(bfs);
    const size_t budget = search->expanded < MAX_BURST ? search->expanded + MIN_BURST : MAX_BURST;
    if (search->expanded >= search->next_look + MAX_BURST && width <= REGULAR_WIDTH)
        return look_for_pattern(search);
    if (search->is_regular && width <= REGULAR_WIDTH)
        return run_branching(bfs, MAX_BURST, REGULAR_WIDTH);
    const size_t chained = width == 1 && search->next_look && bfs->floors <= CHAINED_FLOORS
                               ? run_chain(bfs, budget)
                               : 0;
    if (chained > MIN_BURST || !bfs->unvisited[bfs->to])
        return chained;
    if (search->is_thin && width <= 2 * THIN_WIDTH)
        return chained + run_branching(bfs, budget, 2 * THIN_WIDTH);
    return chained + run_levels(bfs, budget);
}

int32_t lift_forward_burst(forward_search *search)
{
    queue_search *bfs = &search->bfs;
    const size_t width = queue_width(bfs);
    /* A long, narrow search reuses the same few pages of its queue. */
    if (bfs->head > QUEUE_REWIND && width < bfs->head / 8) {
        memcpy(bfs->queue, bfs->queue + bfs->head, width * sizeof *bfs->queue);
        bfs->head = 0;
        bfs->tail = width;
    }
    const int32_t presses = bfs->presses;
    const size_t expanded = run_step(search);
    search->expanded += expanded;
    search->is_thin = expanded <= (size_t)(bfs->presses - presses) * THIN_WIDTH;
    return queue_outcome(bfs);
}
