/* A list of cases that owns their jumps. All zeros is an empty list. */
#ifndef LIFT_CASE_LIST_H
#define LIFT_CASE_LIST_H

#include "solvers/lift.h"

#include <sys/param.h>

enum { JUDGE_FLOORS = 200 }; /* the most that HDU and Luogu allow */

typedef struct case_list {
    lift_case *items;
    size_t count, capacity;
    uint32_t *jumps; /* of every case in turn */
    size_t floors, jump_capacity;
} case_list;

/* Some cases that belong to someone else. */
typedef struct case_span {
    const lift_case *items;
    size_t count;
} case_span;

static inline case_span span_of(const case_list *list)
{
    return (case_span){list->items, list->count};
}

/* Up to `count` cases from `first` on. */
static inline case_span span_part(case_span cases, size_t first, size_t count)
{
    return (case_span){cases.items + first, MIN(count, cases.count - first)};
}

/* In a sequence of calls, a case with no floors ends a call. Its text is the closing 0. */
#define CALL_SEPARATOR ((lift_case){.k = &(uint32_t){}})

/* Case number `index`, not counting separators, or NULL. */
const lift_case *find_case(case_span cases, size_t index);

size_t count_separators(case_span cases);

size_t count_floors(case_span cases);
uint32_t get_max_floors(case_span cases);

/* Where the next case's jumps will go, so that it can be made in place and then added. */
uint32_t *case_list_room(case_list *list, uint32_t floors);

/* These copy the jumps, which must not be those of a case in the list. */
void case_list_add(case_list *list, lift_case building);
void case_list_add_all(case_list *list, case_span cases);

void case_list_clear(case_list *list);
void case_list_free(case_list *list);

/* The same for the same case on every platform. */
uint64_t case_hash(const lift_case *building);

/* Sums a hash of each case with its answer, so order does not matter. `answers` may be NULL. */
uint64_t span_digest(case_span cases, const int32_t *answers);

#endif
