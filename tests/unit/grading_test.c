/* Ranks, time limits and the choice of a set's files, on invented results. */
#include "bench/judge/grade/rank.h"
#include "bench/judge/testset/choose_files.h"
#include "bench/judge/testset/time_limit.h"
#include "unit.h"

#include <math.h>

START_TEST(programs_rank_by_time_and_then_by_memory)
{
    static const struct {
        double milliseconds;
        uint64_t megabytes, rank;
        verdict verdict;
    } class[] = {
        {30, 2, 5},  /* clearly slower */
        {1, 2, 1},   /* the fastest */
        {2.5, 3, 1}, /* ties with it */
        {5, 2, 1},   /* ties with that one, and so with both */
        {1, 26, 4},  /* as fast, but large */
        {31, 2, 5},  /* a copy of the first */
        {0.1, 1, 0, VERDICT_WA},
        {0, 0, 0}, /* not measured */
    };
    judge_result result = {0};
    for (size_t i = 0; i < COUNT_OF(class); i++)
        APPEND(result.programs,
               (program_result){.finding = {class[i].verdict},
                                .cost = {class[i].milliseconds / 1000, class[i].megabytes << 20}});
    rank_programs(&result);
    for (size_t i = 0; i < COUNT_OF(class); i++) {
        ck_assert_uint_eq(result.programs.items[i].cost.rank, class[i].rank);
        ck_assert_int_eq(result.programs.items[i].cost.bytes > 0, class[i].rank > 0);
    }
}

static const struct {
    double passing, failing, usual, limit;
} limits_between[] = {
    {0.01, INFINITY, 1, 1}, /* the usual one, where it will do */
    {0.01, 2, 1, 1},
    {0.01, 0.8, 1, 0.5},   /* lower, to fail the slow one by half as much again */
    {1.2, INFINITY, 1, 3}, /* higher, for twice the time of the one that passes */
    {0.31, 9, 0.5, 0.7},
    {0.3, 0.6, 0.45, 0}, /* too near each other */
    {0.001, 0.14, 1, 0}, /* no limit is below a tenth */
};

START_TEST(a_time_limit_leaves_a_margin_on_both_sides)
{
    ck_assert_double_eq_tol(separating_limit(limits_between[_i].passing, limits_between[_i].failing,
                                             limits_between[_i].usual),
                            limits_between[_i].limit, 1e-9);
}

enum { FILES = 6, PROGRAMS = 3 };

/* The files have 5, 5, 5, 5, 9 and 9 floors. An x is a file that fails the program, or is chosen.
 */
static const struct {
    const char *programs[PROGRAMS];
    size_t room;
    bool has_subtasks; /* up to 5 floors, and up to 9 */
    const char *chosen;
    size_t passed[PROGRAMS], survivors;
} choices[] = {
    {{"......", "......", "......"}, 3, false, "xxx...", {1, 1, 1}},
    {{".x..x.", "..x.x.", "......"}, 2, false, "x...x.", {0, 0, 1}},
    {{"...x..", ".....x", ".....x"}, 2, false, "x....x", {1, 0, 0}, 1},
    {{"...x..", ".....x", ".....x"}, 4, false, "xx.x.x", {0, 0, 0}},
    {{"...xx.", "....xx", "......"}, 4, true, "xx.xx.", {0, 1, 2}},
    {{"...xx.", "....xx", "......"}, 3, true, "xx..x.", {1, 1, 2}},
};

START_TEST(files_that_fail_programs_are_chosen_first)
{
    static const uint32_t jumps[9];
    suite_result suite = {0};
    trial trials[PROGRAMS * FILES] = {0};
    bool chosen[FILES] = {0};
    for (size_t i = 0; i < FILES; i++) {
        APPEND(suite.files, (suite_file){.rank = i});
        case_list_add(&suite.files.items[i].cases, (lift_case){jumps, i < 4 ? 5 : 9});
    }
    for (uint32_t floors = 5; choices[_i].has_subtasks && floors <= 9; floors += 4)
        APPEND(suite.subtasks, (subtask){floors, 50});
    for (size_t p = 0; p < PROGRAMS; p++) {
        APPEND(suite.judged.programs, (program_result){"a.c"});
        for (size_t i = 0; i < FILES; i++)
            trials[p * FILES + i].verdict =
                choices[_i].programs[p][i] == 'x' ? VERDICT_WA : VERDICT_AC;
    }
    choose_by_trials(&(trial_grid){&suite, FILES, trials, chosen}, FILES, choices[_i].room);
    for (size_t i = 0; i < FILES; i++) {
        ck_assert_int_eq(chosen[i], choices[_i].chosen[i] == 'x');
        case_list_free(&suite.files.items[i].cases);
    }
    ck_assert_mem_eq(suite.subtasks_passed, choices[_i].passed, sizeof choices[_i].passed);
    ck_assert_uint_eq(suite.survivors.count, choices[_i].survivors);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, programs_rank_by_time_and_then_by_memory);
    tcase_add_loop_test(tests, a_time_limit_leaves_a_margin_on_both_sides, 0,
                        COUNT_OF(limits_between));
    tcase_add_loop_test(tests, files_that_fail_programs_are_chosen_first, 0, COUNT_OF(choices));
}
