/* Boundaries and hardest cases by construction, for buildings that are too tall to search. */
#ifndef LIFT_TALL_CASES_H
#define LIFT_TALL_CASES_H

#include "gen/model/case_list.h"

/* What kind number `kind` is, or NULL past the last. The strongest kinds come first. */
const char *tall_case_meaning(size_t kind);

/* Appends a case of exactly that many floors, more than JUDGE_FLOORS, in linear time. */
void add_tall_case(case_list *list, size_t kind, uint32_t floors, uint64_t seed);

#endif
