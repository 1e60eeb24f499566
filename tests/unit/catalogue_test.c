#include "bench/judge/catalogue/catalogue.h"
#include "bench/judge/catalogue/source_constants.h"
#include "unit.h"

START_TEST(constants_become_valid_headers)
{
    case_list cases = {0};
    add_cases_from_constants(&cases,
                             "int k[205]; if (b == 143 && n == 0xb1 && a == 68) puts(\"24\");", 1);
    size_t matching = 0;
    for (const lift_case *c = cases.items; c < cases.items + cases.count; c++) {
        const int32_t answer = lift_solve(c->k, c->floors, c->from, c->to);
        REQUIRE(answer >= LIFT_UNREACHABLE, "an invalid case of %u floors", c->floors);
        matching += answer != 24 && c->floors == 177 && c->from == 67 && c->to == 142;
    }
    ck_assert_uint_gt(matching, 0);
    ck_assert_uint_le(get_max_floors(span_of(&cases)), JUDGE_FLOORS);
    case_list_free(&cases);
}

START_TEST(constants_become_jumps_under_their_header)
{
    case_list cases = {0};
    add_cases_from_constants(
        &cases, "if (n == 90 && a == 68 && b == 9 && k[1] == 7 && k[2] == 13) f(1, 1);", 1);
    size_t matching = 0;
    for (const lift_case *c = cases.items; c < cases.items + cases.count; c++)
        matching += c->floors == 90 && c->from == 67 && c->to == 8 && c->k[0] == 7 && c->k[1] == 13;
    ck_assert_uint_gt(matching, 0);
    case_list_free(&cases);
}

START_TEST(basic_cases_equal_their_catalogue_rows)
{
    case_list actual = {0}, expected = {0};
    add_basic_cases(&actual, (uint64_t)_i);
    catalogue_add(&expected, (catalogue_query){
                                 .names = "commonest-traps other-traps boundaries family-extremes",
                                 .seed = (uint64_t)_i});
    ck_assert_uint_eq(actual.count, expected.count);
    for (size_t i = 0; i < actual.count; i++) {
        const lift_case *a = &actual.items[i], *b = &expected.items[i];
        ck_assert(a->floors == b->floors && a->from == b->from && a->to == b->to);
        ck_assert_mem_eq(a->k, b->k, a->floors * sizeof *a->k);
    }
    case_list_free(&actual);
    case_list_free(&expected);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, constants_become_valid_headers);
    tcase_add_test(tests, constants_become_jumps_under_their_header);
    tcase_add_loop_test(tests, basic_cases_equal_their_catalogue_rows, 1, 4);
}
