/* BFS from both ends. Each turn expands one whole level of the smaller frontier.
 *
 * The backward half follows reversed moves, kept as linked lists: move 2f is floor f's move up and
 * 2f + 1 its move down, last_into[t] is a move that lands on t, and earlier[m] is the next one.
 * No floor is claimed by both halves until they meet, so their queues share one array, growing
 * towards each other. */
#include "solver.h"

#include <string.h>

#define NO_MOVE UINT32_MAX

enum { UNCLAIMED = 0, FORWARD = 1, BACKWARD = 2 };

/* Reversing the moves costs as much as searching a good part of the building, so the forward half
 * goes alone for this share of the floors, and while it is thin. Many searches end within that. */
enum { HEAD_START_DIVISOR = 16, THIN_WIDTH = 4 };

typedef struct half {
    uint32_t *head, *tail;
} half;

typedef struct search {
    const uint32_t *k;
    uint32_t floors;
    uint32_t *last_into, *earlier;
    uint8_t *claims;
    half forward, backward;
} search;

static size_t scratch_bytes(uint32_t floors)
{
    return round_to_lines(((size_t)floors + 4) * (4 * sizeof(uint32_t) + 1));
}

ALWAYS_INLINE void reverse_moves(const search *s)
{
    const uint32_t floors = s->floors;
    uint32_t *restrict last_into = s->last_into, *restrict earlier = s->earlier;
    memset(last_into, 0xff, ((size_t)floors + 1) * sizeof *last_into);
    for (uint32_t floor = 0, move = 0; floor < floors; floor++) {
        const uint32_t jump = s->k[floor];
        const uint32_t up = clamp_move(floor + jump, floors),
                       down = clamp_move(floor - jump, floors);
        earlier[move] = last_into[up];
        last_into[up] = move++;
        earlier[move] = last_into[down];
        last_into[down] = move++;
    }
}

/* Each of these expands one level, and says whether it touched the other half. */
ALWAYS_INLINE bool expand_forward(search *s, bool is_thin)
{
    const uint32_t *k = s->k, floors = s->floors;
    uint8_t *restrict claims = s->claims;
    uint32_t *tail = s->forward.tail;
    unsigned touched = 0;
    for (const uint32_t *floor = s->forward.head; floor < s->forward.tail; floor++) {
        const uint32_t moves[] = {*floor + k[*floor], *floor - k[*floor]};
        for (int i = 0; i < 2; i++) {
            if (is_thin && moves[i] >= floors)
                continue;
            const uint32_t next = clamp_move(moves[i], floors), claim = claims[next];
            if (is_thin && claim == FORWARD) /* a thin search tends to repeat itself */
                continue;
            *tail = next;
            if (is_thin)
                tail++;
            else
                tail += claim == UNCLAIMED;
            touched |= claim;
            claims[next] = FORWARD;
        }
    }
    s->forward = (half){s->forward.tail, tail};
    return touched & BACKWARD;
}

ALWAYS_INLINE bool expand_backward(search *s)
{
    uint8_t *restrict claims = s->claims;
    uint32_t *tail = s->backward.tail;
    unsigned touched = 0;
    for (const uint32_t *floor = s->backward.head; floor > s->backward.tail; floor--) {
        for (uint32_t move = s->last_into[*floor]; move != NO_MOVE; move = s->earlier[move]) {
            const uint32_t source = move / 2, claim = claims[source];
            *tail = source;
            tail -= claim == UNCLAIMED;
            touched |= claim;
            claims[source] = BACKWARD;
        }
    }
    s->backward = (half){s->backward.tail, tail};
    return touched & FORWARD;
}

static int32_t solve_case(const lift_case *building, void *scratch)
{
    const size_t floors = building->floors, slots = floors + 2;
    uint32_t *first = scratch, *last = first + slots - 1;
    search s = {.k = building->k,
                .floors = building->floors,
                .last_into = first + slots,
                .earlier = first + 2 * slots,
                .claims = (uint8_t *)(first + 4 * slots),
                .forward = {first, first + 1},
                .backward = {last, last - 1}};
    memset(s.claims, UNCLAIMED, floors);
    s.claims[floors] = s.claims[building->from] = FORWARD;
    s.claims[building->to] = BACKWARD;
    *first = building->from;
    *last = building->to;

    int32_t presses = 1;
    for (; (size_t)(s.forward.tail - s.forward.head) - 1 < THIN_WIDTH; presses++)
        if (expand_forward(&s, true))
            return presses;
    for (bool reversed = false;; presses++) {
        const ptrdiff_t ahead = s.forward.tail - s.forward.head;
        const ptrdiff_t behind = s.backward.head - s.backward.tail;
        if (ahead == 0 || behind == 0)
            return LIFT_UNREACHABLE;
        const bool forward =
            ahead <= behind || s.forward.tail < first + floors / HEAD_START_DIVISOR;
        if (!forward && !reversed) {
            reverse_moves(&s);
            reversed = true;
        }
        if (forward ? expand_forward(&s, false) : expand_backward(&s))
            return presses;
    }
}

DEFINE_SOLVER(lift_bidirectional, "bidirectional",
              "BFS from both ends, backwards over reversed moves", scratch_bytes, solve_case);
