#include "gen/catalogue/extreme_cases.h"
#include "gen/families/family.h"
#include "gen/model/case_list.h"
#include "gen/model/instruction_set.h"
#include "solvers/isa.h"
#include "unit.h"

#include <math.h>

/* Means over the cases, but for the least and the longest jump. */
typedef struct survey {
    double reachable, answer, reached_share, same_floor, end_to_end;
    uint32_t least_jump, longest_jump;
} survey;

static survey measure(const char *name, uint32_t floors)
{
    const uint32_t count = floors > 1000 ? 40 : 2000;
    uint32_t *k = allocate(3 * (size_t)floors, sizeof *k), *order = k + floors,
             *presses = order + floors;
    survey found = {.least_jump = UINT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        const mutable_case made = family_case(family_find(name), 1, floors, i, k);
        const lift_case building = case_view(&made);
        found.reached_share += (double)reached_floors(&building, order, presses) / floors / count;
        found.reachable += (double)(presses[made.to] != UINT32_MAX) / count;
        found.answer += presses[made.to] != UINT32_MAX ? (double)presses[made.to] / count : 0;
        found.same_floor += (double)(made.from == made.to) / count;
        found.end_to_end += (double)(made.from == 0 && made.to == floors - 1) / count;
        for (uint32_t floor = 0; floor < floors; floor++) {
            found.least_jump = smaller(found.least_jump, k[floor]);
            found.longest_jump = k[floor] > found.longest_jump ? k[floor] : found.longest_jump;
        }
    }
    free(k);
    return found;
}

static const uint32_t sizes[] = {200, 40000};

START_TEST(branching_families_need_real_work)
{
    const uint32_t floors = sizes[_i], longest[] = {8, (uint32_t)sqrt(floors), floors / 4};
    const char *const names[] = {"short", "local", "wide"};
    double last_depth = INFINITY;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const survey found = measure(names[i], floors);
        ck_assert_uint_eq(found.least_jump, 1);
        ck_assert_uint_eq(found.longest_jump, longest[i]);
        ck_assert_double_gt(found.reached_share, 0.6);
        ck_assert_double_gt(found.reachable, 0.55);
        ck_assert_double_lt(found.end_to_end, 0.01);
        ck_assert_double_lt(found.answer, last_depth);
        last_depth = found.answer;
    }
}

START_TEST(the_other_families_keep_their_promises)
{
    const uint32_t floors = sizes[_i];
    const survey uniform = measure("uniform", floors), snake = measure("snake", floors),
                 trap = measure("trap", floors), edge = measure("edge", floors),
                 stride = measure("stride", floors);
    ck_assert(uniform.reachable < 0.09 && uniform.least_jump == 0 &&
              uniform.longest_jump == floors);
    ck_assert_double_eq_tol(snake.answer, floors - 1, 1e-3);
    ck_assert(trap.reachable == 0 && trap.reached_share > 0.6);
    ck_assert(edge.same_floor > 0.1 && edge.least_jump == 0 && edge.longest_jump == floors);
    ck_assert(stride.reachable > 0.2 && stride.reachable < 0.9 && stride.longest_jump <= 8);
}

START_TEST(diamonds_have_exponentially_many_routes)
{
    uint32_t k[JUDGE_FLOORS], work[4 * JUDGE_FLOORS] __attribute__((aligned(8)));
    ck_assert_str_eq(extremes[1].name, "routes");
    for (uint64_t i = 0; i < 100; i++) {
        const mutable_case made = family_case(family_find("diamond"), 1, JUDGE_FLOORS, i, k);
        const lift_case building = case_view(&made);
        ck_assert_uint_ge(extremes[1].score(&building, work, &(uint32_t){0}), 48);
    }
}

START_TEST(every_size_gives_valid_cases_and_true_known_answers)
{
    uint32_t k[300];
    for (uint32_t floors = 1; floors <= COUNT_OF(k); floors++) {
        for (uint32_t i = 0; i < 20 * DEFAULT_FAMILIES; i++) {
            const mutable_case made = family_case(&families[i % DEFAULT_FAMILIES], 7, floors, i, k);
            const int32_t answer = lift_solve(k, floors, made.from, made.to);
            REQUIRE(answer != LIFT_INVALID &&
                        (made.known == ANSWER_UNKNOWN || made.known == answer),
                    "%s at %u floors, case %u", families[i % DEFAULT_FAMILIES].name, floors, i);
        }
    }
}

static uint64_t digest_of_seed(uint64_t seed)
{
    uint32_t k[1000];
    uint64_t sum = 0;
    for (uint32_t i = 0; i < COUNT_OF(k); i++) {
        const mutable_case made = family_case(&families[i % DEFAULT_FAMILIES], seed, i + 1, i, k);
        const lift_case building = case_view(&made);
        sum += case_hash(&building);
    }
    return sum;
}

/* Users' stored digests and seeds rest on this value. */
START_TEST(cases_are_the_same_everywhere)
{
    for (unsigned level = 0; level <= lift_isa_best(); level++) {
        kernels_use_isa(level);
        ck_assert_uint_eq(digest_of_seed(1), 16893001184772689095U);
    }
    ck_assert_uint_ne(digest_of_seed(0), digest_of_seed(1));
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, branching_families_need_real_work, 0, COUNT_OF(sizes));
    tcase_add_loop_test(tests, the_other_families_keep_their_promises, 0, COUNT_OF(sizes));
    tcase_add_test(tests, diamonds_have_exponentially_many_routes);
    tcase_add_test(tests, every_size_gives_valid_cases_and_true_known_answers);
    tcase_add_test(tests, cases_are_the_same_everywhere);
}
