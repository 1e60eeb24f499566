#include "bench/judge/verdict/case_search.h"

#include "gen/search/guided_search.h"
#include "gen/search/mutate.h"
#include "support/allocate.h"

#include <stdlib.h>

typedef struct case_search {
    search_target target;
    uint32_t most_floors;
    size_t bytes;
    lift_case *cases; /* those being measured */
} case_search;

static void mutate_case(void *context, void *input, random_stream *random)
{
    mutate_flat(input, ((const case_search *)context)->most_floors, random);
}

static bool measure_cases(void *context, const void *inputs, size_t count, uint32_t *signals)
{
    const case_search *s = context;
    for (size_t i = 0; i < count; i++)
        s->cases[i] = flat_view((const void *)((const char *)inputs + i * s->bytes));
    return s->target.measure(s->target.context, (case_span){s->cases, count}, signals);
}

void search_cases(search_target target, search_plan plan, case_list *best_cases)
{
    case_search s = {target, plan.most_floors,
                     flat_bytes(MAX(plan.most_floors, get_max_floors(plan.starts))),
                     allocate(target.cases_at_once, sizeof *s.cases)};
    char *starts = allocate(plan.starts.count, s.bytes);
    for (size_t i = 0; i < plan.starts.count; i++)
        flat_copy((void *)(starts + i * s.bytes), plan.starts.items[i]);
    size_t count;
    char *best = search_inputs(
        (search_space){s.bytes, mutate_case, &s, starts, plan.starts.count},
        (search_objective){target.signal_count, target.cases_at_once, measure_cases, &s}, plan.seed,
        plan.mutations, &count);
    for (size_t i = 0; i < count; i++)
        case_list_add(best_cases, flat_view((void *)(best + i * s.bytes)));
    free(best);
    free(starts);
    free(s.cases);
}
