/* The goals that expose queues which are too small; see gen/catalogue/small_queues.h. */
#ifndef LIFT_SMALL_QUEUE_GOALS_H
#define LIFT_SMALL_QUEUE_GOALS_H

#include "gen/model/case_list.h"

/* Appends `widest` and its mirror image with a few goals, which between them show every such queue
 * that any goal shows. It has at most JUDGE_FLOORS floors. */
void add_goals_for_small_queues(case_list *list, lift_case widest);

#endif
