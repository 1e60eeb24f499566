/* The cases of a batch that have no answer yet. Each method goes through the list and leaves it
 * shorter, so none has to branch on which cases the one before has answered. */
#ifndef LIFT_PENDING_CASES_H
#define LIFT_PENDING_CASES_H

#include "solver.h"

enum {
    MAX_PENDING_CASES = 256, /* so that an index fits in a byte */
    MAX_RUN = 32 /* indices that may be copied at once, also from the end of a chunk's list */
};

typedef struct pending_cases {
    const lift_case *cases;
    int32_t *answers; /* UNDECIDED for those listed */
    uint8_t *indices;
    size_t count;
    uint32_t min_floors, max_floors; /* bounds on those listed */
} pending_cases;

/* Answers the cases that one press settles, and lists the others in `indices`. */
ALWAYS_INLINE pending_cases try_first_press(const lift_case *cases, size_t count, int32_t *answers,
                                            bool has_answers, uint8_t *indices)
{
    size_t i = 0, left = 0;
    /* The loop below has no branch to mispredict, but waits for a jump that these do not need. */
    while (i < count && cases[i].from == cases[i].to)
        answers[i++] = 0;
    uint32_t min = UINT32_MAX, max = 0;
    for (; i < count; i++) {
        if (has_answers && answers[i] != UNDECIDED)
            continue;
        const lift_case c = cases[i];
        min = c.floors < min ? c.floors : min;
        max = c.floors > max ? c.floors : max;
        const uint32_t up = c.from + c.k[c.from], down = c.from - c.k[c.from];
        const int32_t is_stuck = ((up >= c.floors) & (down >= c.floors)) | (up == down);
        const int32_t arrives = (up == c.to) | (down == c.to);
        answers[i] = (UNDECIDED + is_stuck + 3 * arrives) & -(c.from != c.to);
    }
    for (i = 0; i < count; i++) {
        indices[left] = (uint8_t)i;
        left += answers[i] == UNDECIDED;
    }
    return (pending_cases){cases, answers, indices, left, min, max};
}

/* Those of `min` to `max` floors. `indices` is the buffer for their list. */
ALWAYS_INLINE pending_cases select_by_size(const pending_cases *pending, uint32_t min, uint32_t max,
                                           uint8_t *indices)
{
    if (pending->max_floors < min || pending->min_floors > max)
        return (pending_cases){0};
    if (pending->min_floors >= min && pending->max_floors <= max)
        return *pending;
    pending_cases selected = {pending->cases, pending->answers, indices, 0, min, min};
    for (size_t i = 0; i < pending->count; i++) {
        const uint32_t floors = pending->cases[pending->indices[i]].floors;
        const uint32_t fits = floors - min <= max - min;
        indices[selected.count] = pending->indices[i];
        selected.count += fits;
        selected.max_floors = fits * floors > selected.max_floors ? floors : selected.max_floors;
    }
    return selected;
}

/* Takes up to `count` cases off the front of the list. */
static inline pending_cases take_pending(pending_cases *pending, size_t count)
{
    pending_cases taken = *pending;
    taken.count = get_min(count, pending->count);
    pending->indices += taken.count;
    pending->count -= taken.count;
    return taken;
}

static inline void drop_answered(pending_cases *pending)
{
    const pending_cases all = *pending;
    size_t left = 0;
    for (size_t i = 0; i < all.count; i++) {
        const uint8_t index = all.indices[left] = all.indices[i];
        left += all.answers[index] == UNDECIDED;
    }
    pending->count = left;
}

/* Calls `solve_pending` on each chunk. With `has_answers`, it skips the cases that have one. */
ALWAYS_INLINE void solve_in_chunks(const lift_case *cases, size_t count, int32_t *answers,
                                   bool has_answers, void *scratch,
                                   void (*solve_pending)(pending_cases *pending, void *scratch))
{
    uint8_t indices[MAX_PENDING_CASES + MAX_RUN];
    for (size_t i = 0; i < count; i += MAX_PENDING_CASES) {
        const size_t size = get_min(count - i, MAX_PENDING_CASES);
        pending_cases pending = try_first_press(cases + i, size, answers + i, has_answers, indices);
        if (pending.count > 0)
            solve_pending(&pending, scratch);
    }
}

/* Defines a solver from `solve_pending(pending, scratch)`. */
#define DEFINE_BATCH_SOLVER(symbol, name, summary, max_floors, scratch_bytes, solve_pending)       \
    static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)       \
    {                                                                                              \
        solve_in_chunks(cases, count, answers, false, scratch, solve_pending);                     \
    }                                                                                              \
    const lift_solver symbol = {LIFT_ABI, name, summary, max_floors, scratch_bytes, solve}

#endif
