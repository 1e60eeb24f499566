#include "bench/judge/grade/rank.h"

#include <stdlib.h>

/* Two figures are told apart if the greater exceeds `factor` times the lesser, plus `margin`. */
typedef struct criterion {
    bool is_time; /* or else memory */
    double factor, margin;
} criterion;

/* A busy neighbour on the same core can nearly double a CPU time, for as long as it stays. */
static const criterion criteria[] = {{true, 2, 0.001}, {false, 1.25, 2 << 20}};

static double figure(const criterion *by, const cost *of)
{
    return by->is_time ? of->seconds : (double)of->bytes;
}

static int compare_costs(const void *one, const void *other, void *by)
{
    const double first = figure(by, *(cost *const *)one),
                 second = figure(by, *(cost *const *)other);
    return (first > second) - (first < second);
}

/* A tie ends only at a gap between neighbours. Any fixed boundary could part two copies of one
 * program. */
static void rank_by(const criterion *by, cost **costs, size_t count, uint64_t first_rank)
{
    if (by == criteria + COUNT_OF(criteria)) {
        for (size_t i = 0; i < count; i++)
            costs[i]->rank = first_rank;
        return;
    }
    qsort_r(costs, count, sizeof(cost *), compare_costs, (void *)by);
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end < count &&
            figure(by, costs[end]) <= by->factor * figure(by, costs[end - 1]) + by->margin)
            continue;
        rank_by(by + 1, costs + first, end - first, first_rank + first);
        first = end;
    }
}

void rank_programs(judge_result *result)
{
    cost **costs = allocate(result->programs.count, sizeof(cost *));
    size_t count = 0;
    for (size_t i = 0; i < result->programs.count; i++) {
        program_result *p = &result->programs.items[i];
        if (p->trouble || p->finding.verdict != VERDICT_AC)
            p->cost = (cost){0};
        else if (p->cost.bytes > 0)
            costs[count++] = &p->cost;
    }
    rank_by(criteria, costs, count, 1);
    free(costs);
}
