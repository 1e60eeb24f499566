/* From slowdowns to verdicts, for the gate within one run and for the one between two. */
#ifndef LIFT_DECISION_H
#define LIFT_DECISION_H

#include "bench/harness/statistics/statistics.h"

/* Multiplies `product` by the row's time over the baseline's, raised to `power`. The rows of one
 * size were timed in the same processes. `run` distinguishes runs whose samples are unpaired. */
void add_relative_time(term_list *product, const case_group *group, number_list row,
                       number_list baseline, double power, unsigned run);

/* Whether a ratio of times is shown to lie within TIE_FRACTION of 1. */
bool is_tie(estimate ratio);

/* A gate looks at its samples after each group of rounds, and may stop. Looks count from 0. */
#define FINAL_LOOK UINT32_MAX

/* `slowdown` is a ratio of times, and one of `count` rows, or of `count` geometric means. What
 * passes or is SLOWER at an interim look also is at the final one, on the same samples. */
change_kind classify_slowdown(factor slowdown, double threshold, size_t count, uint32_t look);

#endif
