#include "bench/harness/statistics/series.h"

#include "bench/harness/statistics/decision.h"

#include <math.h>

/* The chance of a false mark is 5% for all steps together. A smaller step is never marked. */
static const double TAIL_PROBABILITY = 0.025, MIN_STEP = 0.01;

/* The geometric mean of its speed-ups over `other`; with a NAN logarithm if a row is missing. */
static factor compute_mean_speedup(const run_result *run, const char *solver, const char *other)
{
    term_list terms = {};
    FOR_EACH (group, run->groups) {
        const timing_row *row = find_row(group, solver), *base = find_row(group, other);
        if (row && base)
            add_relative_time(&terms, group, base->real, row->real, 1, 0);
        else if (group->rows.count > 0)
            return (factor){NAN, NAN, NAN};
    }
    return terms.count ? raise_factor(multiply_means(terms), 2 / (double)terms.count)
                       : (factor){NAN, NAN, NAN};
}

static bool is_timed(const run_result *run, const series_entry *entry)
{
    return !isnan(compute_mean_speedup(run, entry->name, entry->name).log);
}

void analyse_series(run_result *run)
{
    build_series *series = &run->series;
    const series_entry *reference = NULL, *previous = NULL;
    FOR_EACH (entry, series->entries)
        if (is_timed(run, entry) &&
            (!reference || (!series->is_history &&
                            compute_mean_speedup(run, entry->name, reference->name).log > 0)))
            reference = entry;
    FOR_EACH (entry, series->entries) {
        entry->speedup = entry->step = (estimate){NAN, NAN, NAN};
        entry->change = CHANGE_UNRATED;
        if (!reference || !is_timed(run, entry))
            continue;
        const series_entry *other = series->is_history ? previous : reference;
        previous = entry;
        entry->speedup =
            entry == reference
                ? (estimate){1, NAN, NAN}
                : compute_estimate(compute_mean_speedup(run, entry->name, reference->name));
        if (!other || entry == reference)
            continue;
        const factor step = compute_mean_speedup(run, entry->name, other->name);
        const estimate bounds =
            compute_bounds(step, TAIL_PROBABILITY / (double)(series->entries.count - 1));
        entry->step = compute_estimate(step);
        entry->change = isnan(step.variance)                             ? CHANGE_TOO_FEW
                        : bounds.high < 1 && bounds.value < 1 - MIN_STEP ? CHANGE_SLOWER
                        : bounds.low > 1 && bounds.value > 1 + MIN_STEP  ? CHANGE_FASTER
                                                                         : CHANGE_SAME;
    }
}
