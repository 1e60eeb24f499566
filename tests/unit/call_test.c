/* Call specs: whatever the search makes of them is valid, and the large ones are what they
 * say. */
#include "bench/harness/fuzz/call_search.h"
#include "gen/search/large_calls.h"
#include "solvers/certificate.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

static uint64_t checked_digest(const call_spec *spec, const call_limits *limits)
{
    const size_t count = count_spec_cases(spec);
    lift_case *cases = allocate(count, sizeof *cases);
    uint32_t *jumps = allocate(count_spec_jumps(spec), sizeof *jumps);
    call_spec_build(spec, cases, jumps);
    bool is_valid = true;
    for (const lift_case *c = cases; c < cases + count; c++) {
        is_valid &= c->from < c->floors && c->to < c->floors && c->floors <= limits->max_floors &&
                    (limits->sizes.count == 0 || c->floors == limits->sizes.items[0]);
        for (uint32_t floor = 0; floor < c->floors; floor++)
            is_valid &= c->k[floor] <= c->floors;
    }
    ck_assert_msg(is_valid, "%s", call_spec_format(spec));
    const uint64_t digest = span_digest((case_span){cases, count}, NULL);
    free(cases);
    free(jumps);
    return digest;
}

START_TEST(a_mutated_spec_is_valid_and_its_text_gives_the_same_call)
{
    static const uint32_t sizes[] = {0, 1, 2, 100};
    const call_limits limits = {300, 64, 4096, {&sizes[_i], _i > 0}};
    call_spec *spec = allocate(1, get_spec_bytes(&limits));
    fuzz_input parsed;
    random_stream random = random_start(1, "specs", (uint64_t)_i, 0);
    call_spec_draw(spec, &limits, &random);
    for (int i = 0; i < 500; i++) {
        call_spec_mutate(spec, &limits, &random);
        if (estimate_spec_cost(spec) > 30000)
            continue;
        const uint64_t digest = checked_digest(spec, &limits);
        if (i % 8 == 0 || call_spec_needs_kept(spec)) {
            ck_assert(call_spec_parse(call_spec_format(spec), &parsed, &(error){0}));
            ck_assert_uint_eq(checked_digest(&parsed.spec, &limits), digest);
        }
    }
    free(spec);
}

START_TEST(a_zigzag_visits_every_floor_in_turn_and_a_tree_in_few_levels)
{
    static _Alignas(LIFT_SCRATCH_ALIGNMENT) char scratch[1 << 16];
    uint32_t k[1023];
    lift_case building;
    int32_t answer;
    call_spec_build(&(call_spec){{{1, 1023, .shape = _i ? SHAPE_TREE : SHAPE_ZIGZAG}}}, &building,
                    k);
    lift_solver_find("textbook")->solve(&building, 1, &answer, scratch);
    ck_assert_int_eq(answer, _i ? 9 : 1022);
}

static int32_t solve_part(call_part part)
{
    static uint32_t k[1000];
    lift_case building;
    call_spec_build(&(call_spec){{part}}, &building, k);
    return lift_solve(building.k, building.floors, building.from, building.to);
}

START_TEST(the_jump_of_a_dead_end_changes_no_answer)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        call_part part = {1, 1 + 3 * seed, .seed = seed};
        const int32_t expected = solve_part(part);
        for (part.dead_end = 1; part.dead_end < DEAD_ENDS; part.dead_end++)
            ck_assert_int_eq(solve_part(part), expected);
    }
}

START_TEST(an_unreached_goal_has_no_route_unless_every_floor_has)
{
    ck_assert_int_eq(solve_part((call_part){1, 1000, .shape = SHAPE_TREE, .goal = END_UNREACHED}),
                     LIFT_UNREACHABLE);
    ck_assert_int_eq(solve_part((call_part){1, 1000, .shape = SHAPE_ZIGZAG, .goal = END_UNREACHED}),
                     999);
}

static bool has_nine_above_2048(void *context, const call_spec *spec)
{
    (void)context;
    return spec->parts[1].count >= 9 && spec->parts[1].floors > 2048;
}

START_TEST(a_spec_shrinks_to_near_what_its_fault_needs)
{
    call_spec spec = {{{5, 70000, .query_count = 3}, {72, 20000}}};
    call_spec_shrink(&spec, has_nine_above_2048, NULL);
    ck_assert_uint_eq(count_spec_cases(&spec), 9);
    ck_assert_uint_le(spec.parts[1].floors, 2200);
}

START_TEST(more_cases_never_take_fewer_jobs)
{
    uint64_t before = 0;
    for (uint64_t cases = 1; cases < 1000000000000000; cases += cases / 2 + 1) {
        const uint64_t jobs = count_search_jobs(&(search_config){.case_count = cases});
        ck_assert_uint_ge(jobs, MAX(before, 1));
        before = jobs;
    }
    ck_assert_uint_gt(count_search_jobs(&(search_config){.case_count = 1000000, .is_plugin = true}),
                      large_call_kinds());
}

/* Without vectors, the sweep needs some microseconds a floor on a long route. */
START_TEST(a_quadratic_solver_has_time_for_a_large_call)
{
    static solver_list solvers;
    ck_assert(load_solvers(&(solver_selection){}, &solvers, &(build_series){}, &(error){}));
    const solver_state sweep = make_solver_state(resolve_solver(solvers, "sweep", &(error){}));
    ck_assert(get_call_timeout(&sweep, 2000000) > 100);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mutated_spec_is_valid_and_its_text_gives_the_same_call, 0, 4);
    tcase_add_loop_test(tests, a_zigzag_visits_every_floor_in_turn_and_a_tree_in_few_levels, 0, 2);
    tcase_add_test(tests, the_jump_of_a_dead_end_changes_no_answer);
    tcase_add_test(tests, an_unreached_goal_has_no_route_unless_every_floor_has);
    tcase_add_test(tests, a_spec_shrinks_to_near_what_its_fault_needs);
    tcase_add_test(tests, a_quadratic_solver_has_time_for_a_large_call);
    tcase_add_test(tests, more_cases_never_take_fewer_jobs);
}
