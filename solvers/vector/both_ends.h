/* A case by itself: forward.h from the start, and a level of backward.h from the goal whenever
 * that is cheaper, to meet a wide frontier or to show early that the goal is cut off. */
#ifndef LIFT_BOTH_ENDS_H
#define LIFT_BOTH_ENDS_H

#include "backward.h"
#include "forward.h"

enum {
    SAMPLED_FLOORS = 16, /* near the goal; their longest jump is likely to be near the longest */
    GOAL_SEEMS_OPEN = 6, /* once this many floors lead to the goal, it is rarely cut off */
};

/* A shortest route crosses the frontier. If the two searches overlap at all, the floor where it
 * crosses is in both, and no floor in both is nearer to the goal. */
static int32_t find_meeting(const forward_search *search, const backward_search *back)
{
    for (size_t i = 0; i < back->tail; i++)
        if (!search->bfs.unvisited[back->floors[i]])
            return search->bfs.presses + back->presses[i];
    return back->head == back->tail ? LIFT_UNREACHABLE : UNDECIDED;
}

/* Whether the goal seems open, going by moves no longer than those around it. Where jumps are short
 * that spares a pass over the whole building. It proves nothing, since it may miss a longer
 * move. */
static bool probe_goal(const lift_case *building, size_t budget)
{
    backward_search probe;
    backward_start(&probe, building);
    const uint32_t *around =
        building->k + clamp_move(building->to, building->floors - SAMPLED_FLOORS);
    probe.longest_jump = 0;
    for (int i = 0; i < SAMPLED_FLOORS; i++)
        probe.longest_jump = around[i] > probe.longest_jump ? around[i] : probe.longest_jump;
    while (probe.head < probe.tail && probe.tail < GOAL_SEEMS_OPEN &&
           GOAL_SEEMS_OPEN * estimate_backward_cost(&probe, building->floors) < budget)
        backward_expand(&probe, building);
    return probe.tail >= GOAL_SEEMS_OPEN;
}

static int32_t both_ends_search(const lift_case *building, forward_search search)
{
    backward_search back;
    backward_start(&back, building);
    size_t cost = estimate_backward_cost(&back, building->floors), spent = 0;
    bool goal_is_open = false, has_probed = false;
    int32_t answer = UNDECIDED;
    while (answer == UNDECIDED) {
        /* While the frontier grows, a level saved at the end is worth twice the present one. */
        const bool saves_work = 2 * queue_width(&search.bfs) >= cost;
        const bool may_be_cut_off = !search.is_regular && !goal_is_open &&
                                    back.tail < GOAL_SEEMS_OPEN && spent + cost <= search.expanded;
        if (may_be_cut_off && !has_probed) {
            goal_is_open = probe_goal(building, cost);
            has_probed = true;
        } else if (saves_work || may_be_cut_off) {
            backward_expand(&back, building);
            spent += cost;
            cost = estimate_backward_cost(&back, building->floors);
        } else {
            answer = lift_forward_burst(&search);
        }
        if (answer == UNDECIDED)
            answer = find_meeting(&search, &back);
    }
    return answer;
}

#endif
