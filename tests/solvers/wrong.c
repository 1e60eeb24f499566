/* Subtly wrong solvers: a right BFS, and a right bidirectional one, with one fault switched on by
 * -DFAULT=name. faults.txt lists them. */
#include <lift.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef FAULT
#define FAULT none
#endif
#define QUOTED(name) #name
#define NAME_OF(name) QUOTED(name)
#define HAS(fault) (strcmp(NAME_OF(FAULT), #fault) == 0)

typedef struct memory {
    uint8_t *marks, stamp;
    int32_t *presses;
    uint32_t *queue;
} memory;

static size_t scratch_bytes(uint32_t floors)
{
    return (size_t)floors * (2 * sizeof(uint32_t) + 1) - (HAS(scratch_too_small) && floors > 1);
}

static bool may_land(const lift_case *c, uint32_t from, uint32_t to)
{
    return to < c->floors && !(HAS(roof_excluded) && to == c->floors - 1) &&
           !(HAS(ground_excluded) && to == 0) &&
           !(HAS(bounded_by_goal) && to > from && to > c->to) &&
           !(HAS(lone_bit_in_last_word) && to == 0 && c->floors % 64 == 1) &&
           !(HAS(top_bit_lost) && to % 64 == 63) &&
           !(HAS(vector_tail_dropped) && c->floors > 32 && to >= c->floors / 32 * 32);
}

static uint32_t mark_of(uint32_t floor)
{
    return HAS(shift_in_32_bits) ? floor & ~32U : floor;
}

static int32_t stored(int32_t presses)
{
    if (HAS(distance_in_int8))
        return presses < 128 ? presses : presses - 256;
    return HAS(distance_in_uint8)   ? (uint8_t)presses
           : HAS(distance_in_int16) ? (int16_t)presses
                                    : presses;
}

static uint32_t jump_at(const lift_case *c, uint32_t floor)
{
    const volatile uint32_t *k = c->k;
    if (HAS(reads_past_jumps) && floor + k[floor] == c->floors)
        (void)k[c->floors];
    if (HAS(reads_before_jumps) && k[floor] == floor + 1)
        (void)k[-1];
    while (HAS(spins_on_zero) && k[floor] == 0)
        continue;
    if (HAS(changes_input) && k[floor] == c->floors)
        ((uint32_t *)c->k)[floor] = 0;
    return HAS(jump_in_uint8) ? (uint8_t)k[floor] : k[floor];
}

static int32_t search(const lift_case *c, memory m)
{
    if (c->from == c->to && !HAS(same_floor_missed))
        return 0;
    if (HAS(fixed_array) && c->floors > 200)
        abort();
    const uint32_t ring = HAS(ring_of_two) ? 2 : UINT32_MAX;
    m.marks[mark_of(c->from)] = m.stamp;
    m.presses[c->from] = 0;
    m.queue[0] = c->from;
    for (uint32_t head = 0, tail = 1; head < tail;) {
        const uint32_t here = HAS(stack_for_queue) ? m.queue[--tail] : m.queue[head++ % ring];
        const uint32_t jump = jump_at(c, here), moves[] = {here + jump, here - jump};
        if (HAS(last_round_missed) && (uint32_t)m.presses[here] + 2 == c->floors)
            break;
        for (int i = 0; i < 2; i++) {
            if (!may_land(c, here, moves[i]) || m.marks[mark_of(moves[i])] == m.stamp)
                continue;
            m.marks[mark_of(moves[i])] = m.stamp;
            m.presses[moves[i]] = stored(m.presses[here] + 1);
            if (moves[i] == c->to)
                return m.presses[moves[i]];
            m.queue[tail++ % ring] = moves[i];
        }
    }
    if (HAS(exits))
        exit(0);
    if (HAS(sleeps_on_miss))
        pause();
    return -1;
}

/* The two searches take turns by floor, not by level, and stop when they first touch. */
static int32_t search_both_ways(const lift_case *c, memory m)
{
    if (c->from == c->to)
        return 0;
    uint32_t *heads[] = {m.queue, m.queue + c->floors - 1}, *tails[] = {heads[0] + 1, heads[1] - 1};
    m.marks[*heads[0] = c->from] = 1;
    m.marks[*heads[1] = c->to] = 2;
    m.presses[c->from] = m.presses[c->to] = 0;
    for (int side = 1; heads[0] != tails[0] && heads[1] != tails[1]; side = !side) {
        const uint32_t here = *heads[side];
        heads[side] += side ? -1 : 1;
        for (uint32_t next = 0; next < c->floors; next++) {
            const uint32_t apart = next > here ? next - here : here - next;
            if (apart != c->k[side && !HAS(two_way_edges) ? next : here] ||
                m.marks[next] == side + 1)
                continue;
            if (m.marks[next])
                return m.presses[here] + 1 + m.presses[next];
            m.marks[next] = (uint8_t)(side + 1);
            m.presses[next] = m.presses[here] + 1;
            *tails[side] = next;
            tails[side] += side ? -1 : 1;
        }
    }
    return -1;
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    size_t most = 0;
    for (size_t i = 0; i < count; i++)
        most = cases[i].floors > most ? cases[i].floors : most;
    memory m = {(uint8_t *)scratch + 2 * sizeof(uint32_t) * most, 1, scratch,
                (uint32_t *)scratch + most};
    if (HAS(batch_tail_dropped) && count > 8)
        count -= count % 8;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 && (HAS(stamp_wraps) || HAS(cleared_once_a_call)))
            memset(m.marks, 0, most);
        else if (HAS(stamp_wraps))
            m.stamp++;
        else if (!HAS(stale_scratch) && !HAS(cleared_once_a_call))
            memset(m.marks, 0, cases[HAS(cleared_for_first_size) ? 0 : i].floors);

        answers[i] =
            (HAS(two_way_edges) || HAS(meets_early) ? search_both_ways : search)(&cases[i], m);
    }
}

const lift_solver lift_plugin = {LIFT_ABI, NAME_OF(FAULT), "wrong on purpose",
                                 0,        scratch_bytes,  solve};
