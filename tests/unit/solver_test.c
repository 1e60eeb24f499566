#include "gen/families/enumerate.h"
#include "gen/families/family.h"
#include "gen/model/proved_answer.h"
#include "gen/search/mutate.h"
#include "solvers/isa.h"
#include "unit.h"

/* Blocks are kept, since a sanitizer's fresh pages would cost more than the searches. */
static void *block_of(size_t bytes)
{
    static pages kept[61];
    pages *block = &kept[bytes % COUNT_OF(kept)];
    if (block->bytes != bytes) {
        free(block->start);
        *block = (pages){check_allocation(aligned_alloc(LIFT_SCRATCH_ALIGNMENT, bytes)), bytes};
    }
    return block->start;
}

/* Each array is exactly as large as promised, so that AddressSanitizer sees any overrun. */
static int32_t solve_poisoned(const lift_solver *solver, lift_case building, int poison)
{
    const size_t bytes = solver->scratch_bytes(building.floors);
    void *scratch = memset(block_of(bytes), poison, bytes);
    uint32_t *k = allocate(building.floors, sizeof *k);
    building.k = memcpy(k, building.k, building.floors * sizeof *k);
    int32_t answer = INT32_MIN;
    solver->solve(&building, 1, &answer, scratch);
    free(k);
    return answer;
}

static bool takes(const lift_solver *solver, uint32_t floors)
{
    return solver->max_floors == 0 || floors <= solver->max_floors;
}

static int32_t check_all_solvers(lift_case building, int poison)
{
    static pages scratch;
    lift_certificate proof;
    REQUIRE(oracle_prove(&building, &scratch, &proof, &(error){0}), "no certificate");
    for (size_t i = 0; lift_solver_at(i); i++) {
        for (unsigned level = 0; level <= lift_isa_best(); level++) {
            const lift_solver *solver = lift_solver_at_isa(i, level);
            if ((level > 0 && solver == lift_solver_at_isa(i, 0)) ||
                !takes(solver, building.floors) ||
                (building.floors > 1100 && strcmp(solver->name, "bellman-ford") == 0))
                continue;
            const int32_t answer = solve_poisoned(solver, building, poison);
            REQUIRE(answer == proof.answer, "%s with %s answered %d, not %d, for N A B = %u %u %u",
                    solver->name, lift_isa_name(level), answer, proof.answer, building.floors,
                    building.from + 1, building.to + 1);
        }
    }
    return proof.answer;
}

/* A window that slides too early is wrong for about one such case in a thousand. */
START_TEST(jumps_that_nearly_cross_a_plane_of_the_window)
{
    enum { FLOORS = 700 };
    uint32_t k[FLOORS];
    random_stream random = random_start(1, "window", FLOORS, 0);
    for (int i = 0; i < 20000; i++) {
        random_fill(&random, k, FLOORS, 5, 15);
        const uint32_t from = random_below(&random, FLOORS), to = random_below(&random, FLOORS);
        const int32_t expected =
            solve_poisoned(lift_solver_find("textbook"), (lift_case){k, FLOORS, from, to}, 0);
        REQUIRE(lift_solve(k, FLOORS, from, to) == expected, "case %d", i);
    }
}

START_TEST(the_sample_takes_three_presses)
{
    ck_assert_int_eq(check_all_solvers((lift_case){(const uint32_t[]){3, 3, 1, 2, 5}, 5, 0, 4}, 0),
                     3);
}

START_TEST(moves_are_one_way)
{
    const uint32_t k[] = {2, 0, 0};
    ck_assert_int_eq(check_all_solvers((lift_case){k, 3, 0, 2}, 0), 1);
    ck_assert_int_eq(check_all_solvers((lift_case){k, 3, 2, 0}, 0), LIFT_UNREACHABLE);
}

START_TEST(a_goal_one_press_away_at_each_size)
{
    uint32_t k[600];
    for (uint32_t floors = 20; floors <= COUNT_OF(k); floors += 15) {
        const mutable_case b =
            family_case(family_find(floors % 2 ? "short" : "wide"), 1, floors, 0, k);
        ck_assert_int_eq(check_all_solvers((lift_case){k, b.floors, 3, 3 + k[3]}, 0), 1);
    }
}

START_TEST(every_case_of_up_to_three_floors)
{
    case_list all = {0};
    enumerate_into(&all, 1, 3);
    ck_assert_uint_eq(all.count, 614);
    for (size_t i = 0; i < all.count; i++)
        check_all_solvers(all.items[i], (int)i);
    case_list_free(&all);
}

static const uint32_t boundaries[] = {8,   16,  32,   64,   96,   128,  200,     256,
                                      384, 512, 1024, 1536, 2048, 4096, 1 << 17, 1 << 18};

START_TEST(random_cases_around_a_boundary)
{
    static const int poisons[] = {0x00, 0xff, 0x01, 0xa5};
    const uint32_t boundary = boundaries[_i], count = boundary <= 512    ? 900
                                                      : boundary <= 8192 ? 90
                                                                         : 18;
    random_stream random = random_start(1, "test", boundary, 0);
    uint32_t *k = allocate(boundary + 2, sizeof *k);
    for (uint32_t i = 0; i < count; i++) {
        mutable_case building =
            family_case(&families[i % DEFAULT_FAMILIES], 1, boundary - 2 + i % 5, i, k);
        if (i % 2)
            mutate(&building, building.floors, &random);
        check_all_solvers(case_view(&building), poisons[i / 2 % COUNT_OF(poisons)]);
    }
    free(k);
}

/* Every floor has its own place in the set, and the last row may be full or nearly empty. */
START_TEST(goals_at_each_size_that_fits_in_registers)
{
    uint32_t k[2049];
    for (uint32_t floors = 63; floors <= COUNT_OF(k); floors += floors % 64 != 1 ? 1 : 62) {
        mutable_case building = family_case(family_find("wide"), 2, floors, 0, k);
        const uint32_t step = floors <= 520 ? 1 : 67;
        for (building.to = (floors - 1) % step; building.to < floors; building.to += step)
            check_all_solvers(case_view(&building), 0xff);
    }
}

/* Near the goal it looks cut off, and only a pass over all the floors finds the way in. */
START_TEST(a_goal_that_only_one_long_jump_reaches)
{
    enum { FLOORS = 50000, GOAL = 40000 };
    uint32_t *k = allocate(FLOORS, sizeof *k);
    int reached = 0;
    for (uint32_t far = 10; far < 20; far++) {
        family_case(family_find("short"), 3, FLOORS, far, k);
        for (uint32_t floor = GOAL - 8; floor <= GOAL + 8; floor++)
            k[floor] += k[floor] == floors_apart(floor, GOAL);
        k[far] = GOAL - far;
        reached += check_all_solvers((lift_case){k, FLOORS, 25000, GOAL}, 0) > 0;
    }
    ck_assert_int_gt(reached, 0);
    free(k);
}

/* So many floors lead to the goal that a backward level does not fit. */
START_TEST(a_goal_with_many_ways_in)
{
    enum { FLOORS = 20000 };
    uint32_t *k = allocate(FLOORS, sizeof *k);
    for (uint32_t ways = 20; ways < 200; ways += 30) {
        const mutable_case building = family_case(family_find("wide"), 4, FLOORS, ways, k);
        for (uint32_t floor = 0; floor < ways; floor++)
            k[floor] = floors_apart(floor, building.to);
        check_all_solvers(case_view(&building), 0);
    }
    free(k);
}

static void check_batch(const lift_solver *solver, case_span cases, const int32_t *expected,
                        int poison)
{
    if (!takes(solver, get_max_floors(cases)))
        return;
    const size_t bytes = solver->scratch_bytes(get_max_floors(cases));
    void *scratch =
        memset(check_allocation(aligned_alloc(LIFT_SCRATCH_ALIGNMENT, bytes)), poison, bytes);
    int32_t *answers = allocate(cases.count, sizeof *answers);
    solver->solve(cases.items, cases.count, memset(answers, 0x77, cases.count * sizeof *answers),
                  scratch);
    for (size_t i = 0; i < cases.count; i++)
        REQUIRE(answers[i] == expected[i], "%s answered %d, not %d, for case %zu", solver->name,
                answers[i], expected[i], i);
    free(answers), free(scratch);
}

/* The AVX-512 solvers in portable C. */
extern const lift_solver lift_sweep_emulated, lift_auto_emulated;

/* Frees each case's jumps. */
static void check_batch_solvers(lift_case *cases, size_t count, int poison)
{
    const case_span all = {cases, count};
    int32_t *expected = allocate(count, sizeof *expected);
    for (size_t i = 0; i < count; i++)
        expected[i] = solve_poisoned(lift_solver_find("textbook"), cases[i], 0);
    for (unsigned level = 0; level <= lift_isa_best(); level++)
        for (size_t i = 0; lift_solver_at(i); i++)
            if (strstr("auto lanes sweep", lift_solver_at(i)->name))
                check_batch(lift_solver_at_isa(i, level), all, expected, poison);
    check_batch(&lift_sweep_emulated, (case_span){cases, MIN(count, 30)}, expected, poison);
    check_batch(&lift_auto_emulated, (case_span){cases, MIN(count, 30)}, expected, poison);
    for (size_t i = 0; i < count; i++)
        free((void *)cases[i].k);
    free(expected);
}

static lift_case own_case(const family *shape, uint32_t floors, uint64_t index)
{
    const mutable_case made =
        family_case(shape, 5, floors, index, allocate(floors, sizeof(uint32_t)));
    return case_view(&made);
}

/* Lanes of unlike sizes share their marks, and a batch may be longer than is dealt at a time. */
START_TEST(batches_of_mixed_sizes)
{
    static const uint32_t largest[] = {5, 70, 300, 600, 2100, 5000, 20000};
    random_stream random = random_start(2, "test", 0, (uint64_t)_i);
    const uint32_t most = largest[(size_t)_i % COUNT_OF(largest)],
                   count = 1 + random_below(&random, most < 2000 ? 600 : 80);
    lift_case cases[600];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t floors =
            1 + random_below(&random,
                             1 + (most - 1) / (1U << random_below(&random, 1 + (uint32_t)_i % 4)));
        cases[i] = own_case(&families[(_i % 3 ? i : (uint32_t)_i) % DEFAULT_FAMILIES], floors, i);
    }
    check_batch_solvers(cases, count, _i);
}

/* Each size of slot, full and nearly empty, with jumps that leave their row and with none. */
START_TEST(batches_at_each_size_of_the_sweep)
{
    static const uint32_t sizes[] = {32, 64, 128, 255, 384, 512, 640, 1024, 2048};
    static const char *const shapes[] = {"local", "wide", "uniform"};
    lift_case cases[30];
    for (uint32_t i = 0; i < COUNT_OF(cases); i++)
        cases[i] = own_case(family_find(shapes[_i % 3]), sizes[_i / 6] + (uint32_t)_i / 3 % 2, i);
    check_batch_solvers(cases, COUNT_OF(cases), _i);
}

/* The window sees only a part of the building, and must not miss a long jump elsewhere. */
START_TEST(a_long_jump_outside_the_window)
{
    enum { FLOORS = 6000 };
    uint32_t *k = allocate(FLOORS, sizeof *k);
    random_stream random = random_start(3, "test", 0, 0);
    for (uint32_t i = 0; i < 400; i++) {
        mutable_case building = family_case(family_find("short"), 6, FLOORS, i, k);
        const uint32_t near[] = {building.from, building.to},
                       far = (near[i % 2] + FLOORS - 300 + random_below(&random, 600)) % FLOORS;
        k[far] = i % 4 < 2 ? floors_apart(far, building.to) : 14 + random_below(&random, 4);
        for (unsigned level = 0; level <= lift_isa_best(); level++)
            for (size_t s = 0; lift_solver_at(s); s++)
                if (strcmp(lift_solver_at(s)->name, "auto") == 0)
                    ck_assert_int_eq(
                        solve_poisoned(lift_solver_at_isa(s, level), case_view(&building), 0),
                        solve_poisoned(lift_solver_find("textbook"), case_view(&building), 0));
    }
    free(k);
}

/* What suits the large buildings must not be tried on the small ones that share their lanes. */
START_TEST(tiny_chains_among_large_cases)
{
    lift_case cases[48];
    for (uint32_t i = 0; i < COUNT_OF(cases); i++)
        cases[i] = i % 4 ? own_case(family_find("wide"), 3000, i)
                         : own_case(family_find("snake"), 13 + i % 3, i);
    check_batch_solvers(cases, COUNT_OF(cases), 0);
}

START_TEST(the_one_call_checks_its_case)
{
    const uint32_t k[] = {3, 3, 1, 2, 5}, too_long[] = {1, 3}, wrapping[] = {1, UINT32_MAX};
    ck_assert_int_eq(lift_solve(k, 5, 0, 4), 3);
    ck_assert_int_eq(lift_solve(k, 5, 4, 0), LIFT_UNREACHABLE);
    ck_assert_int_eq(lift_solve(k, 5, 5, 0), LIFT_INVALID);
    ck_assert_int_eq(lift_solve(k, 5, 0, 5), LIFT_INVALID);
    ck_assert_int_eq(lift_solve(k, 0, 0, 0), LIFT_INVALID);
    ck_assert_int_eq(lift_solve(NULL, 5, 0, 4), LIFT_INVALID);
    ck_assert_int_eq(lift_solve(too_long, 2, 0, 1), LIFT_INVALID);
    ck_assert_int_eq(lift_solve(wrapping, 2, 0, 1), LIFT_INVALID);

    uint32_t *large = allocate(100000, sizeof *large);
    const mutable_case snake = family_case(family_find("snake"), 1, 100000, 0, large);
    ck_assert_int_eq(lift_solve(large, 100000, snake.from, snake.to), 99999);
    for (uint32_t floors = 4300; floors < 5500; floors += 7) { /* its scratch leaves the stack */
        const mutable_case chain = family_case(family_find("snake"), 1, floors, 0, large);
        ck_assert_int_eq(lift_solve(large, floors, chain.from, chain.to), floors - 1);
    }
    free(large);
}

START_TEST(the_registry_knows_its_solvers)
{
    ck_assert_str_eq(lift_solver_find("bitset")->name, "bitset");
    ck_assert_ptr_null(lift_solver_find("bfs"));
    ck_assert_ptr_null(lift_solver_find(NULL));
    ck_assert_uint_le(lift_solver_find("auto")->scratch_bytes(LIFT_MAX_FLOORS),
                      (size_t)5 * LIFT_MAX_FLOORS + 128);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_sample_takes_three_presses);
    tcase_add_test(tests, moves_are_one_way);
    tcase_add_test(tests, a_goal_one_press_away_at_each_size);
    tcase_add_test(tests, every_case_of_up_to_three_floors);
    tcase_add_loop_test(tests, random_cases_around_a_boundary, 0, COUNT_OF(boundaries));
    tcase_add_test(tests, goals_at_each_size_that_fits_in_registers);
    tcase_add_test(tests, a_goal_that_only_one_long_jump_reaches);
    tcase_add_test(tests, a_goal_with_many_ways_in);
    tcase_add_loop_test(tests, batches_of_mixed_sizes, 0, 84);
    tcase_add_loop_test(tests, batches_at_each_size_of_the_sweep, 0, 54);
    tcase_add_test(tests, a_long_jump_outside_the_window);
    tcase_add_test(tests, jumps_that_nearly_cross_a_plane_of_the_window);
    tcase_add_test(tests, tiny_chains_among_large_cases);
    tcase_add_test(tests, the_one_call_checks_its_case);
    tcase_add_test(tests, the_registry_knows_its_solvers);
}
