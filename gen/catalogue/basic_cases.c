#include "gen/catalogue/basic_cases.h"

#include "gen/search/mutate.h"
#include "support/allocate.h"

void add_mirror_image(case_list *list, lift_case building)
{
    uint32_t k[JUDGE_FLOORS];
    mutable_case image = case_copy(&building, k);
    case_mirror(&image);
    case_list_add(list, case_view(&image));
}

void add_zigzag(case_list *list, uint32_t floors)
{
    mutable_case b = {case_list_room(list, floors), floors};
    case_make_zigzag(&b);
    case_list_add(list, case_view(&b));
}

void add_diamonds(case_list *list, uint32_t floors, uint32_t stretch)
{
    uint32_t *k = case_list_room(list, floors);
    for (uint32_t floor = 0; floor < floors; floor++)
        k[floor] = smaller(stretch * (const uint32_t[]){DIAMOND}[floor / stretch % 3], floors);
    case_list_add(list, (lift_case){k, floors, smaller(stretch, floors - 1), floors - 1});
}

void add_random_case(case_list *list, const family *shape, uint64_t seed, uint64_t index,
                     uint32_t max_floors)
{
    static const uint32_t sizes[][2] = {
        {JUDGE_FLOORS, JUDGE_FLOORS}, {1, 12},           {1, JUDGE_FLOORS}, {4, 40},
        {150, JUDGE_FLOORS},          {1, JUDGE_FLOORS}, {1, JUDGE_FLOORS}};
    random_stream random = random_start(seed, shape ? shape->name : "any family", index, 0);
    const uint32_t *range = sizes[index % COUNT_OF(sizes)],
                   limit = smaller(max_floors, JUDGE_FLOORS),
                   floors =
                       random_between(&random, smaller(range[0], limit), smaller(range[1], limit));
    const family *chosen = shape ? shape : &families[random_below(&random, DEFAULT_FAMILIES)];
    mutable_case building =
        family_case(chosen, seed, floors, index, case_list_room(list, JUDGE_FLOORS));
    if (!shape && random_one_in(&random, 4))
        mutate(&building, limit, &random);
    case_list_add(list, case_view(&building));
}

void add_common_traps(case_list *list)
{
    const lift_case traps[] = {
        {(const uint32_t[]){0}, 1, 0, 0},       /* A = B on a floor that leads to itself */
        {(const uint32_t[]){1}, 1, 0, 0},       /* A = B with no move */
        {(const uint32_t[]){0, 1, 1}, 3, 2, 0}, /* a route above B */
        {(const uint32_t[]){0, 0}, 2, 0, 1},    /* a floor that leads only to itself */
    };
    case_list_add_all(list, (case_span){traps, COUNT_OF(traps)});
}

void add_other_traps(case_list *list)
{
    const lift_case traps[] = {
        {(const uint32_t[]){1, 1}, 2, 0, 0},    /* A = B on a cycle */
        {(const uint32_t[]){2, 1, 1}, 3, 1, 2}, /* a move to the top floor */
        {(const uint32_t[]){2, 1, 0}, 3, 2, 1}, /* a move that exists only backwards */
        {(const uint32_t[]){2, 0, 1}, 3, 0, 1}, /* past B and back */
        {(const uint32_t[]){2, 3, 2}, 3, 0, 1}, /* a cycle that misses B */
    };
    case_list_add_all(list, (case_span){traps, COUNT_OF(traps)});
}

/* Of many cases of the family, the one with the largest answer, or the one that reaches most floors
 * before it answers -1. There may be none. */
static void add_best(case_list *list, const family *shape, uint64_t seed, uint32_t floors,
                     bool reachable)
{
    enum { CANDIDATES = 64 };
    uint32_t k[JUDGE_FLOORS], order[JUDGE_FLOORS], presses[JUDGE_FLOORS], best = 0, best_index = 0;
    for (uint32_t index = 0; index < CANDIDATES; index++) {
        const mutable_case candidate = family_case(shape, seed, floors, index, k);
        const lift_case building = case_view(&candidate);
        const uint32_t reached = reached_floors(&building, order, presses),
                       answer = presses[building.to];
        const uint32_t score = (answer != UINT32_MAX) != reachable ? 0
                               : reachable                         ? answer
                                                                   : reached;
        best_index = score > best ? index : best_index;
        best = MAX(best, score);
    }
    if (best > 0)
        family_add(list, shape, seed, floors, best_index);
}

static void add_repeating(case_list *list, uint32_t floors, const uint32_t *pattern,
                          uint32_t period, uint32_t from, uint32_t to)
{
    uint32_t k[JUDGE_FLOORS];
    fill_repeating(k, floors, pattern, period);
    case_list_add(list, (lift_case){k, floors, smaller(from, floors - 1), to});
}

void add_boundary_cases(case_list *list, uint64_t seed, uint32_t floors)
{
    const uint32_t one[] = {1}, two[] = {2}, stop_and_go[] = {1, 0}, top = floors - 1;
    const size_t first = list->count;
    add_diamonds(list, floors, 1);
    add_best(list, family_find("snake"), seed, floors, true);
    add_best(list, family_find("trap"), seed, floors, false);
    add_mirror_image(list, list->items[first]);
    add_repeating(list, floors, one, 1, 0, top);
    add_repeating(list, floors, one, 1, top, 0);
    add_zigzag(list, floors);
    add_repeating(list, floors, stop_and_go, 2, top, top);
    add_repeating(list, floors, two, 1, floors / 2, top);
    add_repeating(list, floors, &floors, 1, top, 0);
}

void add_family_extremes(case_list *list, const family *shape, uint64_t seed, uint32_t floors)
{
    add_best(list, shape, seed + 1, floors, true);
    add_best(list, shape, seed + 1, floors, false);
}

void add_basic_cases(case_list *list, uint64_t seed)
{
    enum { SMALL_CASE_INDEX = 1 }; /* in the series of add_random_case */
    add_common_traps(list);
    add_other_traps(list);
    add_boundary_cases(list, seed, JUDGE_FLOORS);
    for (const family *shape = families; shape < families + DEFAULT_FAMILIES; shape++) {
        add_family_extremes(list, shape, seed, JUDGE_FLOORS);
        add_random_case(list, shape, seed, SMALL_CASE_INDEX, JUDGE_FLOORS);
    }
}
