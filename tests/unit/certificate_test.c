#include "gen/families/family.h"
#include "solvers/certificate.h"
#include "unit.h"

enum { MOST_FLOORS = 9000 };
static uint32_t k[MOST_FLOORS];

static lift_case case_number(uint32_t index, uint32_t floors)
{
    const mutable_case made = family_case(&families[index % DEFAULT_FAMILIES], 1, floors, index, k);
    return (lift_case){k, made.floors, made.from, made.to};
}

static int32_t textbook_answer(const lift_case *building, void *scratch)
{
    int32_t answer;
    lift_solver_find("textbook")->solve(building, 1, &answer, scratch);
    return answer;
}

START_TEST(true_certificates_hold_and_give_a_route)
{
    void *scratch = allocate(MOST_FLOORS, 8);
    size_t with_goal_ball = 0, with_closed_goal = 0;
    for (uint32_t i = 0; i < 4000; i++) {
        const lift_case building = case_number(i, i % 2 ? MOST_FLOORS - i : 1 + i % 70);
        const int32_t answer = textbook_answer(&building, scratch);
        const lift_work work = lift_count_work(&building, scratch);
        const lift_certificate proof = lift_prove(&building, scratch);
        REQUIRE(proof.answer == answer && lift_certificate_holds(&building, &proof, scratch),
                "case %u", i);
        REQUIRE(answer < 0 || (work.levels == (uint64_t)answer && work.floors >= work.levels),
                "the work of case %u", i);
        with_goal_ball += proof.goal.count > 1;
        with_closed_goal += proof.goal.is_closed;
        const uint32_t *route = lift_certificate_route(&proof);
        REQUIRE(answer < 0 || (route[0] == building.from && route[answer] == building.to),
                "the ends of route %u", i);
        for (int32_t press = 0; press < answer; press++)
            REQUIRE(floors_apart(route[press], route[press + 1]) == k[route[press]], "route %u", i);
    }
    ck_assert(with_goal_ball > 100 && with_closed_goal > 20);
    free(scratch);
}

START_TEST(no_other_answer_holds)
{
    void *scratch = allocate(MOST_FLOORS, 8);
    for (uint32_t i = 0; i < 500; i++) {
        const lift_case building = case_number(i, i % 2 ? MOST_FLOORS : 1 + i % 70);
        lift_certificate proof = lift_prove(&building, scratch);
        const int32_t right = proof.answer, others[] = {-2, -1, 0, right - 1, right + 1};
        for (size_t j = 0; j < COUNT_OF(others); j++) {
            proof.answer = others[j];
            REQUIRE(lift_certificate_holds(&building, &proof, scratch) == (proof.answer == right),
                    "case %u", i);
        }
    }
    free(scratch);
}

static uint32_t floor_in(lift_ball ball, random_stream *random)
{
    return LIFT_FLOOR_OF(ball.entries[random_below(random, (uint32_t)ball.count)]);
}

/* A forger proves one building, and shows the proof for another with one jump changed: out of the
 * start's ball, into the goal's, or both. The forger may also cut or close a ball. */
START_TEST(a_certificate_that_holds_has_the_right_answer)
{
    void *scratch = allocate(MOST_FLOORS, 8), *other = allocate(MOST_FLOORS, 8);
    random_stream random = random_start(1, "test", 0, 0);
    size_t wrong = 0;
    for (uint32_t i = 0; i < 8000; i++) {
        const lift_case building = case_number(i, i % 2 ? MOST_FLOORS / 2 : 2 + i % 30);
        lift_certificate proof = lift_prove(&building, scratch);
        if (proof.answer == 0)
            continue;
        const uint32_t source =
                           floor_in(random_one_in(&random, 3) ? proof.goal : proof.start, &random),
                       target = random_one_in(&random, 3) ? random_below(&random, building.floors)
                                                          : floor_in(proof.goal, &random);
        lift_ball *ball = random_one_in(&random, 2) ? &proof.start : &proof.goal;
        if (random_one_in(&random, 4)) {
            ball->count = random_between(&random, 1, (uint32_t)ball->count);
            ball->is_closed = true;
            proof.answer = LIFT_UNREACHABLE;
        } else {
            k[source] = floors_apart(source, target);
        }
        const bool is_wrong = textbook_answer(&building, other) != proof.answer;
        REQUIRE(!is_wrong || !lift_certificate_holds(&building, &proof, scratch), "case %u", i);
        wrong += is_wrong;
    }
    ck_assert_uint_gt(wrong, 2000);
    free(scratch);
    free(other);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, true_certificates_hold_and_give_a_route);
    tcase_add_test(tests, no_other_answer_holds);
    tcase_add_test(tests, a_certificate_that_holds_has_the_right_answer);
}
