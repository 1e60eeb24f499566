/* The guided search, on batches of cases of any size. */
#ifndef LIFT_CASE_SEARCH_H
#define LIFT_CASE_SEARCH_H

#include "gen/model/case_list.h"

typedef struct search_target {
    size_t signal_count;
    size_t cases_at_once;
    /* Fills in signal_count signals for each case in turn. Returns false to end the search. */
    bool (*measure)(void *context, case_span cases, uint32_t *signals);
    void *context;
} search_target;

typedef struct search_plan {
    case_span starts; /* at least one */
    uint32_t most_floors;
    uint64_t seed;
    uint64_t mutations; /* the most to try */
} search_plan;

/* Appends the different cases that hold a record to `best_cases`, the highest signal's first. */
void search_cases(search_target target, search_plan plan, case_list *best_cases);

#endif
