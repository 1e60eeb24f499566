#include "bench/harness/statistics/decision.h"

#include <math.h>

/* Over all looks, when the true slowdown is the threshold. A pass needs every row to pass, so its
 * rate needs no correction for their number. That of SLOWER is for all rows together. Geometric
 * means, which alone can show rare stalls, get the same allowance. */
static const double FALSE_PASS_RATE = 0.025, FALSE_SLOWER_RATE = 0.0125;

/* Alpha spending: the final look has this fraction of each rate, and the others share the rest. */
static const double FINAL_FRACTION = 0.8;

void add_relative_time(term_list *product, const case_group *group, number_list row,
                       number_list baseline, double power, unsigned run)
{
    /* Merged shards can leave the rows of one size with different numbers of samples. */
    const uint64_t source = group->floors << 32 | row.count << 1 | run;
    APPEND(*product, (mean_term){row, power, source, group->layout_count > 1});
    APPEND(*product, (mean_term){baseline, -power, source, group->layout_count > 1});
}

bool is_tie(estimate ratio)
{
    return ratio.low >= 1 / (1 + TIE_FRACTION) && ratio.high <= 1 + TIE_FRACTION;
}

change_kind classify_slowdown(factor slowdown, double threshold, size_t count, uint32_t look)
{
    const double fraction =
        look == FINAL_LOOK ? FINAL_FRACTION : (1 - FINAL_FRACTION) / ((look + 1.0) * (look + 2.0));
    const estimate ratio = compute_estimate(slowdown);
    if (isnan(slowdown.variance))
        return CHANGE_TOO_FEW;
    if (compute_bounds(slowdown, fraction * FALSE_SLOWER_RATE / (double)count).low > 1 + threshold)
        return CHANGE_SLOWER;
    if (compute_bounds(slowdown, fraction * FALSE_PASS_RATE).high > 1 + threshold)
        return ratio.low > 1 + threshold ? CHANGE_LIKELY_SLOWER : CHANGE_UNCLEAR;
    if (ratio.high < 1)
        return CHANGE_FASTER;
    return ratio.low <= 1 && is_tie(ratio) ? CHANGE_SAME : CHANGE_ACCEPTABLE;
}
