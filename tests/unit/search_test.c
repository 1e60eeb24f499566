/* Enumerating, editing, shrinking and searching. */
#include "gen/catalogue/extreme_cases.h"
#include "gen/families/enumerate.h"
#include "gen/families/family.h"
#include "gen/search/guided_search.h"
#include "gen/search/mutate.h"
#include "gen/search/shrink.h"
#include "unit.h"

#include <math.h>
#include <stdlib.h>

static int32_t answer_of(lift_case building)
{
    const int32_t answer = lift_solve(building.k, building.floors, building.from, building.to);
    REQUIRE(answer >= LIFT_UNREACHABLE, "an invalid case of %u floors", building.floors);
    return answer;
}

START_TEST(enumeration_counts_and_seeks)
{
    ck_assert_uint_eq(enumerate_count(3), 614);
    ck_assert_uint_eq(enumerate_count(6), 4440378);
    ck_assert_uint_eq(enumerate_count(7), 107200826);
    case_list all = {0};
    enumerate_into(&all, 1, 4);
    ck_assert_uint_eq(all.count, enumerate_count(4));
    for (size_t i = 0; i < all.count; i++) {
        uint32_t k[MOST_ENUMERATED_FLOORS];
        const mutable_case sought = enumerate_case(i, k);
        const lift_case building = case_view(&sought);
        REQUIRE(case_hash(&building) == case_hash(&all.items[i]), "case %zu", i);
    }
    case_list_free(&all);
}

START_TEST(mutations_stay_valid_and_mirrors_keep_the_answer)
{
    random_stream random = random_start(1, "test", 0, 0);
    for (uint32_t most = 1; most <= 70; most++) {
        uint32_t *k = allocate(most, sizeof *k);
        mutable_case building =
            family_case(&families[most % DEFAULT_FAMILIES], 1, (most + 1) / 2, 0, k);
        for (int i = 0; i < 1000; i++) {
            mutate(&building, most, &random);
            const int32_t answer = answer_of(case_view(&building));
            case_mirror(&building);
            REQUIRE(building.floors <= most && answer_of(case_view(&building)) == answer,
                    "at %u floors", most);
        }
        free(k);
    }
}

START_TEST(removing_floors_re_aims_the_jumps_across_them)
{
    uint32_t k[] = {5, 6, 6, 6, 0, 1};
    mutable_case building = {k, 6, 0, 4, ANSWER_UNKNOWN};
    case_remove_floors(&building, 1, 3, AIM_UP);
    ck_assert(building.floors == 3 && building.to == 1 && k[0] == 2 && k[2] == 1);
}

static bool has_answer(void *wanted, case_span cases)
{
    bool found = false;
    for (size_t i = 0; i < cases.count; i++)
        found |= answer_of(cases.items[i]) >= *(int32_t *)wanted;
    return found;
}

static case_list shrunk(int32_t least_answer, double deadline)
{
    case_list cases = {0};
    for (size_t i = 0; i < DEFAULT_FAMILIES; i++)
        family_add(&cases, &families[i], 1, JUDGE_FLOORS, 0);
    shrink_cases(&cases, (shrink_test){has_answer, &least_answer, 512}, deadline);
    ck_assert(has_answer(&least_answer, span_of(&cases)));
    return cases;
}

START_TEST(shrinking_reaches_the_fewest_floors)
{
    const int32_t least_answer = 1 + 13 * _i;
    case_list cases = shrunk(least_answer, INFINITY);
    ck_assert_uint_eq(cases.count, 1);
    ck_assert_int_eq(cases.items->floors, least_answer + 1);
    case_list_free(&cases);
}

static bool is_six_tiny_or_one_of_four(void *unused, case_span cases)
{
    (void)unused;
    return (cases.count == 6 && count_floors(cases) == 6) || get_max_floors(cases) == 4;
}

/* The sanitized build sees a write past the shrinker's room for one case. */
START_TEST(shrinking_may_adopt_a_case_larger_than_any_it_was_given)
{
    case_list cases = {0};
    for (int i = 0; i < 6; i++)
        case_list_add(&cases, (lift_case){&(uint32_t){0}, 1, 0, 0});
    shrink_cases(&cases, (shrink_test){is_six_tiny_or_one_of_four, NULL, 512}, INFINITY);
    ck_assert(cases.count == 1 && cases.floors == 4);
    case_list_free(&cases);
}

START_TEST(shrinking_keeps_its_deadline)
{
    case_list cases = shrunk(5, 0);
    ck_assert_uint_eq(cases.count, DEFAULT_FAMILIES);
    case_list_free(&cases);
}

START_TEST(the_search_beats_every_family)
{
    uint32_t k[JUDGE_FLOORS], *work = allocate((size_t)4 * JUDGE_FLOORS, sizeof *work),
                              best_of_families = 0;
    for (uint32_t i = 0; i < 200 * DEFAULT_FAMILIES; i++) {
        const mutable_case made =
            family_case(&families[i % DEFAULT_FAMILIES], 9, JUDGE_FLOORS, i, k);
        const lift_case building = case_view(&made);
        const uint32_t score = extremes[_i].score(&building, work, &(uint32_t){0});
        best_of_families = score > best_of_families ? score : best_of_families;
    }
    case_list found = {0};
    const uint32_t score = extreme_find(&extremes[_i], JUDGE_FLOORS, 1, &found);
    const bool diamond_is_best = strcmp(extremes[_i].name, "routes") == 0;
    ck_assert_uint_gt(score + 2 * diamond_is_best, best_of_families);
    ck_assert_int_gt(answer_of(found.items[0]), 0);
    case_list_free(&found);
    free(work);
}

/* A seed's test set rests on this value, whatever the compiler. */
START_TEST(the_search_is_the_same_everywhere)
{
    case_list found = {0};
    extreme_find(&extremes[0], JUDGE_FLOORS, 1, &found);
    ck_assert_uint_eq(case_hash(found.items), 0x25d0486d5332f8c2);
    case_list_free(&found);
}

enum { HIDDEN_FLOORS = 48 };

/* How many jumps agree with a hidden case, which only feedback can lead to. */
static uint32_t count_matches(const uint32_t *hidden, lift_case building)
{
    uint32_t matches = 0;
    for (uint32_t floor = 0; floor < building.floors; floor++)
        matches += building.k[floor] == hidden[floor];
    return matches;
}

static bool measure_matches(void *hidden, const void *input, size_t /* count */, uint32_t *signals)
{
    *signals = count_matches(hidden, flat_view(input));
    return true;
}

static void mutate_input(void * /* context */, void *input, random_stream *random)
{
    mutate_flat(input, HIDDEN_FLOORS, random);
}

START_TEST(the_search_beats_as_many_blind_mutations)
{
    enum { FLOORS = HIDDEN_FLOORS, MUTATIONS = 20000 };
    uint32_t hidden[FLOORS], k[FLOORS], blind = 0;
    random_stream random = random_start((uint64_t)_i, "hidden", 0, 0);
    random_fill(&random, hidden, FLOORS, 1, 8);
    mutable_case walker = family_case(family_find("short"), (uint64_t)_i, FLOORS, 0, k);
    flat_case *start = allocate(1, flat_bytes(FLOORS));
    flat_copy(start, case_view(&walker));

    size_t record_count;
    flat_case *record = search_inputs(
        (search_space){flat_bytes(FLOORS), mutate_input, NULL, start, 1},
        (search_objective){1, 1, measure_matches, hidden}, (uint64_t)_i, MUTATIONS, &record_count);
    ck_assert_uint_eq(record_count, 1);
    const uint32_t guided = count_matches(hidden, flat_view(record));
    free(record);
    free(start);

    for (int i = 0; i < MUTATIONS; i++) {
        mutate(&walker, FLOORS, &random);
        const uint32_t matches = count_matches(hidden, case_view(&walker));
        blind = MAX(blind, matches);
    }
    ck_assert_uint_ge(guided, 2 * blind);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, enumeration_counts_and_seeks);
    tcase_add_test(tests, mutations_stay_valid_and_mirrors_keep_the_answer);
    tcase_add_test(tests, removing_floors_re_aims_the_jumps_across_them);
    tcase_add_loop_test(tests, shrinking_reaches_the_fewest_floors, 0, 4);
    tcase_add_test(tests, shrinking_may_adopt_a_case_larger_than_any_it_was_given);
    tcase_add_test(tests, shrinking_keeps_its_deadline);
    tcase_add_loop_test(tests, the_search_beats_every_family, 0, EXTREME_COUNT);
    tcase_add_test(tests, the_search_is_the_same_everywhere);
    tcase_add_loop_test(tests, the_search_beats_as_many_blind_mutations, 0, 3);
}
