/* The checker. It searches nothing, and shares no code with any solver or with the prover. */
#include "certificate.h"

#include <string.h>

enum { FILTER_SLOTS = 1 << 16, FETCH_AHEAD = 32 };

static bool is_marked(const uint64_t *marks, uint32_t floor)
{
    return marks[floor / 64] >> floor % 64 & 1;
}

/* The number of levels after the first, or -1 if the ball is malformed. */
static int64_t radius_of(lift_ball ball, uint32_t centre, uint32_t floors)
{
    int64_t radius = 0;
    bool is_inside = true;
    for (size_t i = 1; i < ball.count; i++) {
        radius += ball.entries[i] / LIFT_NEW_LEVEL;
        is_inside &= LIFT_FLOOR_OF(ball.entries[i]) < floors;
    }
    return ball.count > 0 && LIFT_FLOOR_OF(ball.entries[0]) == centre && is_inside ? radius : -1;
}

/* Marks the level that starts at entry `first`, and returns where it ends. */
static size_t mark_level(lift_ball ball, size_t first, uint64_t *marks)
{
    size_t end = first;
    for (; end < ball.count && (end == first || ball.entries[end] < LIFT_NEW_LEVEL); end++)
        marks[LIFT_FLOOR_OF(ball.entries[end]) / 64] |= (uint64_t)1 << ball.entries[end] % 64;
    return end;
}

/* Every move from a level lands in the next one or earlier. Leaves the ball marked. */
static bool start_ball_holds(const lift_case *building, lift_ball ball, uint64_t *marks)
{
    const uint32_t *k = building->k, floors = building->floors;
    memset(marks, 0, ((size_t)floors + 63) / 64 * sizeof *marks);
    bool holds = true;
    for (size_t i = 0, end = mark_level(ball, 0, marks);
         i < end && (end < ball.count || ball.is_closed);) {
        const size_t next_end = mark_level(ball, end, marks);
        for (; i < end; i++) {
            if (i + FETCH_AHEAD < ball.count)
                __builtin_prefetch(&k[LIFT_FLOOR_OF(ball.entries[i + FETCH_AHEAD])]);
            const uint32_t floor = LIFT_FLOOR_OF(ball.entries[i]), jump = k[floor];
            holds &= is_marked(marks, floor + jump < floors ? floor + jump : floor);
            holds &= is_marked(marks, floor >= jump ? floor - jump : floor);
        }
        end = next_end;
    }
    return holds;
}

/* INT32_MAX for a floor outside the ball. */
static int64_t level_of(lift_ball ball, uint32_t floor)
{
    int64_t level = 0;
    for (size_t i = 0; i < ball.count; i++) {
        level += i > 0 && ball.entries[i] >= LIFT_NEW_LEVEL;
        if (LIFT_FLOOR_OF(ball.entries[i]) == floor)
            return level;
    }
    return INT32_MAX;
}

/* Every floor with a move into a level is in the next one or earlier. That takes a pass over the
 * building, in which a filter spares nearly all searches of the small ball. */
static bool goal_ball_holds(const lift_case *building, lift_ball ball, int64_t radius)
{
    const int64_t checked_levels = radius + ball.is_closed;
    if (checked_levels == 0)
        return true;
    bool filter[FILTER_SLOTS] = {false};
    for (size_t i = 0; i < ball.count; i++)
        filter[ball.entries[i] % FILTER_SLOTS] = true;
    const uint32_t *k = building->k;
#pragma GCC unroll 4
    for (uint32_t floor = 0, floors = building->floors; floor < floors; floor++) {
        const uint32_t moves[] = {floor + k[floor], floor - k[floor]};
        if (__builtin_expect(!(filter[moves[0] % FILTER_SLOTS] | filter[moves[1] % FILTER_SLOTS]),
                             1))
            continue;
        for (int i = 0; i < 2; i++) {
            const int64_t level = level_of(ball, moves[i]);
            if (level < checked_levels && level_of(ball, floor) > level + 1)
                return false;
        }
    }
    return true;
}

/* The flagged floors, outwards from the start and then inwards to the goal. */
static bool route_holds(const lift_case *building, const lift_certificate *proof)
{
    const size_t outward = proof->start.count, all = outward + proof->goal.count;
    uint32_t here = building->from;
    int64_t presses = 0;
    for (size_t i = 1; i < all; i++) {
        const uint32_t entry =
            i < outward ? proof->start.entries[i] : proof->goal.entries[all - 1 - i];
        if (!(entry & LIFT_ON_ROUTE))
            continue;
        const uint32_t next = LIFT_FLOOR_OF(entry);
        if ((next > here ? next - here : here - next) != building->k[here])
            return false;
        here = next;
        presses++;
    }
    return here == building->to && presses == proof->answer;
}

bool lift_certificate_holds(const lift_case *building, const lift_certificate *proof, void *marks)
{
    if (building->from == building->to)
        return proof->answer == 0;
    const int64_t outward = radius_of(proof->start, building->from, building->floors),
                  inward = radius_of(proof->goal, building->to, building->floors);
    if (outward < 0 || inward < 0 || !start_ball_holds(building, proof->start, marks) ||
        !goal_ball_holds(building, proof->goal, inward))
        return false;
    for (size_t i = 0; i < proof->goal.count; i++)
        if (is_marked(marks, LIFT_FLOOR_OF(proof->goal.entries[i])))
            return false;
    if (proof->start.is_closed || proof->goal.is_closed)
        return proof->answer == LIFT_UNREACHABLE;
    return proof->answer == outward + inward + 1 && route_holds(building, proof);
}
