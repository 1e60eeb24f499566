/* The order of right programs. */
#ifndef LIFT_RANK_H
#define LIFT_RANK_H

#include "bench/judge/result/judge_result.h"

/* Ranks the right programs by time, and those that tie in time by memory. */
void rank_programs(judge_result *result);

#endif
