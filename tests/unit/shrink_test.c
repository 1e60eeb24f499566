/* The shrinker on a fault that few cases of its least size show: 98 of the 4.2 million. */
#include "gen/families/family.h"
#include "gen/search/shrink.h"
#include "unit.h"

#define FAULT meets_early
#include "tests/solvers/wrong.c" /* NOLINT(bugprone-suspicious-include): the solver under test */

#include <math.h>

static bool is_answered_wrongly(void *scratch, case_span cases)
{
    for (const lift_case *c = cases.items; c < cases.items + cases.count; c++) {
        int32_t answer, right;
        lift_plugin.solve(c, 1, &answer, scratch);
        lift_solver_find("textbook")->solve(c, 1, &right, scratch);
        if (answer != right)
            return true;
    }
    return false;
}

START_TEST(a_rare_fault_shrinks_to_its_least_size_from_any_start)
{
    static _Alignas(LIFT_SCRATCH_ALIGNMENT) char scratch[4096];
    case_list cases = {0};
    for (uint64_t i = 0; !is_answered_wrongly(scratch, span_of(&cases)); i++)
        family_add(&cases, &families[i % DEFAULT_FAMILIES], (uint64_t)_i, 16U << _i % 4, i);
    shrink_cases(&cases, (shrink_test){is_answered_wrongly, scratch, 8192}, INFINITY);
    ck_assert_uint_eq(cases.floors, 6);
    case_list_free(&cases);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rare_fault_shrinks_to_its_least_size_from_any_start, 0, 20);
}
