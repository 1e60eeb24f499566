/* Shrinking as a list of tactics, tried in turn until none helps. Those here remove cases. */
#include "gen/search/shrinker.h"

#include <stdlib.h>

/* Some bugs need a number of cases, but no particular ones. Those become the minimal case. */
static void drop_ranges(shrinker *s, size_t length, size_t step)
{
    const lift_case minimal = {&(uint32_t){0}, 1, 0, 0};
    for (size_t first = 0; first < s->best.count && !has_shrinking_ended(s);) {
        const case_span range = span_part(span_of(&s->best), first, length);
        if (try_copies(s, first, length, minimal, 0))
            continue;
        if (count_floors(range) > range.count)
            try_copies(s, first, length, minimal, range.count);
        first += step;
    }
}

/* A bug may depend on the count modulo a power of two, which removing such a range keeps. */
static bool drop_cases(shrinker *s)
{
    const size_t before = s->best.floors;
    for (size_t length = round_up_to_power_of_two((uint32_t)s->best.count) / 2; length > 0;
         length /= 2)
        drop_ranges(s, length, get_range_stride(s, s->best.count, length));
    return s->best.floors < before;
}

/* drop_cases samples a large input, so it may miss cases that can go. */
static bool drop_each_case(shrinker *s)
{
    const size_t before = s->best.floors;
    if (get_range_stride(s, s->best.count, 1) > 1)
        drop_ranges(s, 1, 1);
    return s->best.floors < before;
}

static shrink_tactic *const tactics[] = {
    drop_cases,
    remove_large_ranges,
    try_every_tiny_case,
    regenerate_smaller,
    remove_from_every_case,
    remove_floors,
    try_tiny_pairs,
    try_near_misses,
    try_every_plain_case,
    straighten_route,
    lower_jumps,
    lower_ends,
    drop_each_case,
};

bool shrink_cases(case_list *failing, shrink_test test, double deadline)
{
    shrinker s = {.best = *failing,
                  .test = test,
                  .deadline = deadline,
                  .random = random_start(0, "shrink", 0, 0)};
    s.k = allocate((size_t)get_max_floors(span_of(failing)) + ENUMERATED_FLOORS, sizeof *s.k);
    /* A jump lowered on a floor that the bug does not need often lets that floor go, so the
     * floors' turn comes again. */
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (size_t i = 0; i < COUNT_OF(tactics) && !s.is_minimal; i++)
            has_improved |= tactics[i](&s);
    }
    *failing = s.best;
    case_list_free(&s.candidate);
    case_list_free(&s.batch);
    free(s.k);
    return !has_shrinking_ended(&s);
}
