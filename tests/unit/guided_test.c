/* The guided stage by itself. Through `bench judge` it gets only what the random stage leaves of a
 * budget, so what it finds there depends on the machine's speed. */
#include "bench/judge/catalogue/catalogue.h"
#include "bench/judge/verdict/builds.h"
#include "bench/judge/verdict/detect_dialect.h"
#include "bench/judge/verdict/stages.h"
#include "support/files.h"
#include "unit.h"

/* A script is started by a second copy of the executable that judges it. */
#include "bench/judge/program/runtime/launcher.c" // NOLINT(bugprone-suspicious-include)

START_TEST(counts_of_lines_lead_to_a_fault_that_chance_does_not_reach)
{
    enum { NEVER = 1000000 }; /* seconds */
    const judge_options options = {.seed = 1,
                                   .cases = NO_CASE_LIMIT,
                                   .most_floors = JUDGE_FLOORS,
                                   .dialect = DIALECT_LUOGU,
                                   .rerun = "",
                                   .threads = 1};
    program_result result = {
        path_join(path_dirname(__FILE__), "../programs/searched/WA_luogu_many_marked_floors.py")};
    submission s;
    bool ok = submission_open(&s, &options, &result) && detect_dialect(&s);
    /* As in the stages before it, these show how many cases one run can take. */
    case_list tiny = {0};
    catalogue_add(&tiny, (catalogue_query){"tiny"});
    ok = ok && submission_build(&s, BUILD_MANY_CASES) &&
         find_in_bulk(&s, span_of(&tiny), &(outcome){0});
    case_list_free(&tiny);
    copies all = copies_make(&s);
    ok = ok && run_guided_stage(&all, "assorted", NEVER);
    copies_free(&all);
    submission_close(&s);
    case_list_free(&result.breaking);
    case_list_free(&result.slowest);
    ck_assert_msg(ok, "%s", s.err.message);
    ck_assert_int_eq(result.finding.verdict, VERDICT_WA);
    ck_assert_str_eq(result.finding.printed, "-2\n");
    ck_assert_uint_gt(result.searched_cases, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, counts_of_lines_lead_to_a_fault_that_chance_does_not_reach);
}
