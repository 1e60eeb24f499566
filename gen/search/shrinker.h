/* The state that the tactics of shrink.c share. A tactic returns whether it improved `best`. */
#ifndef LIFT_SHRINKER_H
#define LIFT_SHRINKER_H

#include "gen/model/mutable_case.h"
#include "gen/model/random.h"
#include "gen/search/shrink.h"
#include "support/allocate.h"
#include "support/clock.h"
#include "support/interrupt.h"

enum {
    MAX_OFFSETS = 256,       /* tried for one length of range */
    OFFSET_FLOORS = 1 << 19, /* and fewer in a large input, where each try is slow */
    ENUMERATED_FLOORS = 4,
    PAIRED_CASES = 4 /* with more, the bug needs more than a pair */
};

typedef struct shrinker {
    case_list best, candidate;
    case_list batch; /* cases that wait for try_batch */
    shrink_test test;
    double deadline;
    uint32_t *k; /* capacity for the largest case, or for a tiny one that replaces several tinier */
    random_stream random;
    uint32_t enumerated; /* every single case of up to this many floors passes */
    uint32_t plain;      /* and every plain one */
    bool has_tried_pairs, is_minimal;
    uint32_t straightened; /* the size at which that was last tried */
} shrinker;

static inline bool has_shrinking_ended(const shrinker *s)
{
    return is_interrupted() ||
           (s->test.clock ? s->test.clock(s->test.context) : get_monotonic_time()) >= s->deadline;
}

static inline bool does_input_fail(const shrinker *s, case_span cases)
{
    return !has_shrinking_ended(s) && s->test.still_fails(s->test.context, cases);
}

static inline void adopt_cases(shrinker *s, case_span cases)
{
    case_list_clear(&s->best);
    case_list_add_all(&s->best, cases);
}

static inline bool try_candidate(shrinker *s)
{
    if (s->candidate.count == 0 || !does_input_fail(s, span_of(&s->candidate)))
        return false;
    const case_list former = s->best;
    s->best = s->candidate;
    s->candidate = former;
    return true;
}

/* Tries the best input with `count` cases from `first` on replaced by `copies` of another. */
static inline bool try_copies(shrinker *s, size_t first, size_t count, lift_case other,
                              size_t copies)
{
    if (has_shrinking_ended(s))
        return false;
    const case_span best = span_of(&s->best);
    case_list_clear(&s->candidate);
    case_list_add_all(&s->candidate, span_part(best, 0, first));
    for (size_t i = 0; i < copies; i++)
        case_list_add(&s->candidate, other);
    if (first + count < best.count)
        case_list_add_all(&s->candidate, span_part(best, first + count, SIZE_MAX));
    return try_candidate(s);
}

/* Bugs often depend on a size modulo a power of two, which removing such a range keeps. */
static inline uint32_t round_up_to_power_of_two(uint32_t min)
{
    uint32_t power = 1;
    while (power < min)
        power *= 2;
    return power;
}

/* How far apart to try ranges of `length` among `count` items. */
static inline size_t get_range_stride(const shrinker *s, size_t count, size_t length)
{
    const size_t offset_count =
        smaller(MAX_OFFSETS, (uint32_t)(OFFSET_FLOORS / s->best.floors) + 4);
    return length > count / offset_count ? length : count / offset_count + 1;
}

typedef bool shrink_tactic(shrinker *s);

/* shrink_edits.c */
shrink_tactic remove_floors, remove_large_ranges, remove_from_every_case, lower_jumps,
    straighten_route, lower_ends;

/* shrink_batches.c */
shrink_tactic try_tiny_pairs, regenerate_smaller, try_every_tiny_case, try_near_misses,
    try_every_plain_case;

#endif
