/* The functions of lift.h that check their input, against Bellman-Ford on seeded random cases. */
#include "gen/families/family.h"
#include "gen/search/mutate.h"
#include "support/allocate.h"
#include "unit.h"

#include <stdlib.h>

enum { MAX_FLOORS = 150, BUILDING_COUNT = 5, MAX_CASES = 1500, UNWRITTEN = 77 };

static int32_t solve_by_reference(lift_case c)
{
    alignas(LIFT_SCRATCH_ALIGNMENT) static char scratch[16 * MAX_FLOORS];
    int32_t answer;
    lift_solver_find("bellman-ford")->solve(&c, 1, &answer, scratch);
    return answer;
}

/* Its jumps have exactly their size, so that AddressSanitizer sees an overrun. Free them. */
static lift_case draw_case(random_stream *random)
{
    const uint32_t floors = random_between(random, 1, MAX_FLOORS);
    mutable_case c =
        family_case(&families[random_below(random, DEFAULT_FAMILIES)], random_next(random), floors,
                    0, allocate(floors, sizeof(uint32_t)));
    if (random_one_in(random, 2))
        mutate(&c, floors, random);
    return case_view(&c);
}

START_TEST(distances_and_routes_are_shortest)
{
    random_stream random = random_start(1, "library", (uint64_t)_i, 0);
    lift_case c = draw_case(&random);
    int32_t *distances = allocate(c.floors, sizeof *distances);
    uint32_t *route = allocate(c.floors, sizeof *route);
    ck_assert_int_eq(lift_compute_distances(c.k, c.floors, c.from, distances), 0);
    for (c.to = 0; c.to < c.floors; c.to++) {
        const int32_t presses = lift_find_route(c.k, c.floors, c.from, c.to, route);
        REQUIRE(presses == solve_by_reference(c) && presses == distances[c.to], "goal %u", c.to);
        REQUIRE(presses < 0 || (route[0] == c.from && route[presses] == c.to), "goal %u", c.to);
        for (int32_t i = 0; i < presses; i++)
            REQUIRE(floors_apart(route[i], route[i + 1]) == c.k[route[i]], "press %d", i);
    }
    free(distances), free(route), free((void *)c.k);
}

/* Groups of every size are interleaved, and a long call has more than the hash table holds. */
START_TEST(cases_that_share_a_start_get_their_own_answers)
{
    random_stream random = random_start(2, "library", (uint64_t)_i, 0);
    lift_case buildings[BUILDING_COUNT], cases[MAX_CASES];
    int32_t answers[MAX_CASES];
    for (size_t i = 0; i < BUILDING_COUNT; i++)
        buildings[i] = draw_case(&random);
    const size_t count = random_between(&random, 1, _i % 4 ? 40 : MAX_CASES);
    for (size_t i = 0; i < count; i++) {
        cases[i] = buildings[random_below(&random, BUILDING_COUNT)];
        cases[i].to = random_below(&random, cases[i].floors);
        if (_i % 8 == 0 || random_one_in(&random, 3))
            cases[i].from = random_below(&random, cases[i].floors);
    }
    ck_assert_int_eq(lift_solve_batch(cases, count, answers), 0);
    for (size_t i = 0; i < count; i++)
        REQUIRE(answers[i] == solve_by_reference(cases[i]), "case %zu of %zu", i, count);
    for (size_t i = 0; i < BUILDING_COUNT; i++)
        free((void *)buildings[i].k);
}

START_TEST(invalid_input_is_rejected_before_any_write)
{
    static const uint32_t k[] = {1, 3, 1};
    const lift_case invalid[] = {
        {k, 2, 0, 1}, {k, 3, 3, 0}, {k, 0, 0, 0}, {NULL, 3, 0, 0}, {k, 3, 0, 3}};
    const lift_case c = invalid[_i], cases[] = {{k, 3, 0, 1}, c};
    int32_t answers[] = {UNWRITTEN, UNWRITTEN, UNWRITTEN};
    uint32_t route[] = {UNWRITTEN, UNWRITTEN, UNWRITTEN};
    ck_assert_int_eq(lift_solve_batch(cases, 2, answers), LIFT_INVALID);
    ck_assert_int_eq(lift_find_route(c.k, c.floors, c.from, c.to, route), LIFT_INVALID);
    if (c.to < 3)
        ck_assert_int_eq(lift_compute_distances(c.k, c.floors, c.from, answers), LIFT_INVALID);
    ck_assert(answers[0] == UNWRITTEN && route[0] == UNWRITTEN);
    ck_assert_int_eq(lift_solve_batch(NULL, 0, NULL), 0);
    ck_assert_int_eq(lift_solve_batch(cases, 1, NULL), LIFT_INVALID);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, distances_and_routes_are_shortest, 0, 90);
    tcase_add_loop_test(tests, cases_that_share_a_start_get_their_own_answers, 0, 64);
    tcase_add_loop_test(tests, invalid_input_is_rejected_before_any_write, 0, 5);
}
