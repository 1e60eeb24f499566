#include "gen/search/guided_search.h"

#include "support/allocate.h"
#include "support/interrupt.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <xxhash.h>

typedef struct record {
    void *holder; /* once the signal has been above 0 */
    uint32_t value;
    uint32_t gains; /* how often a mutation has raised it */
} record;

typedef struct searcher {
    search_space space;
    search_objective objective;
    record *records;
    size_t *live, live_count; /* the signals that have been above 0 */
    size_t *aims; /* for each input being measured, the signal whose holder it came from */
    uint32_t *signals;
    random_stream random;
} searcher;

static void offer(searcher *s, const void *input, const uint32_t *signals, size_t aimed_at)
{
    for (size_t i = 0; i < s->objective.signal_count; i++) {
        record *best = &s->records[i];
        /* A tie takes the record that it was aimed at, or the search would stall at ties. */
        if (signals[i] == 0 || signals[i] < best->value ||
            (signals[i] == best->value && i != aimed_at))
            continue;
        if (!best->holder) {
            best->holder = allocate(1, s->space.bytes);
            s->live[s->live_count++] = i;
        }
        best->gains += aimed_at != SIZE_MAX && signals[i] > best->value;
        best->value = signals[i];
        memcpy(best->holder, input, s->space.bytes);
    }
}

static bool measure(searcher *s, const char *inputs, size_t count, bool is_mutated)
{
    if (is_interrupted() || !s->objective.measure(s->objective.context, inputs, count, s->signals))
        return false;
    for (size_t i = 0; i < count; i++)
        offer(s, inputs + i * s->space.bytes, s->signals + i * s->objective.signal_count,
              is_mutated ? s->aims[i] : SIZE_MAX);
    return true;
}

/* Many signals are soon as high as they go, such as a loop over the floors. The best of a
 * random few favours those that keep rising. */
static size_t choose_signal(searcher *s)
{
    size_t chosen = s->live[random_below(&s->random, (uint32_t)s->live_count)];
    for (uint32_t draws = 1U << random_below(&s->random, 6); draws > 1; draws--) {
        const size_t other = s->live[random_below(&s->random, (uint32_t)s->live_count)];
        chosen = s->records[other].gains > s->records[chosen].gains ? other : chosen;
    }
    return chosen;
}

static void climb(searcher *s, uint64_t mutations)
{
    const size_t at_once = s->objective.inputs_at_once;
    char *mutated = allocate(at_once, s->space.bytes);
    for (uint64_t tried = 0; tried < mutations && s->live_count > 0; tried += at_once) {
        for (size_t i = 0; i < at_once; i++) {
            s->aims[i] = choose_signal(s);
            s->space.mutate(
                s->space.context,
                memcpy(mutated + i * s->space.bytes, s->records[s->aims[i]].holder, s->space.bytes),
                &s->random);
        }
        if (!measure(s, mutated, at_once, true))
            break;
    }
    free(mutated);
}

static int highest_first(const void *a, const void *b)
{
    const uint32_t left = ((const record *)a)->value, right = ((const record *)b)->value;
    return (left < right) - (left > right);
}

static void *collect_best(searcher *s, size_t *count)
{
    qsort(s->records, s->objective.signal_count, sizeof *s->records, highest_first);
    uint64_t *hashes = allocate(s->live_count, sizeof *hashes);
    char *best = allocate(s->live_count, s->space.bytes);
    *count = 0;
    for (size_t i = 0; i < s->live_count; i++) {
        hashes[*count] = XXH3_64bits(s->records[i].holder, s->space.bytes);
        size_t same = 0;
        while (hashes[same] != hashes[*count])
            same++;
        if (same == *count)
            memcpy(best + (*count)++ * s->space.bytes, s->records[i].holder, s->space.bytes);
        free(s->records[i].holder);
    }
    free(hashes);
    return best;
}

void *search_inputs(search_space space, search_objective objective, uint64_t seed,
                    uint64_t mutations, size_t *count)
{
    const size_t at_once = objective.inputs_at_once;
    searcher s = {space,
                  objective,
                  .records = allocate(objective.signal_count, sizeof *s.records),
                  .live = allocate(objective.signal_count, sizeof *s.live),
                  .aims = allocate(at_once, sizeof *s.aims),
                  .signals = allocate(at_once * objective.signal_count, sizeof *s.signals),
                  .random = random_start(seed, "search", 0, 0)};
    bool going = true;
    for (size_t first = 0; first < space.start_count && going; first += at_once)
        going = measure(&s, (const char *)space.starts + first * space.bytes,
                        MIN(at_once, space.start_count - first), false);
    if (going)
        climb(&s, mutations);
    void *best = collect_best(&s, count);
    free(s.records);
    free(s.live);
    free(s.aims);
    free(s.signals);
    return best;
}
