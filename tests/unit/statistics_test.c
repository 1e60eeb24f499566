#include "bench/harness/statistics/analysis.h"
#include "bench/harness/statistics/decision.h"
#include "bench/harness/worker/timer.h"
#include "gen/model/random.h"
#include "unit.h"

#include <math.h>

START_TEST(quantiles_and_slopes)
{
    ck_assert_double_eq_tol(compute_t_quantile(0.025, 1), 12.706, 1e-3);
    ck_assert_double_eq_tol(compute_t_quantile(0.025, 5), 2.571, 1e-3);
    ck_assert_double_eq_tol(compute_t_quantile(0.001, 30), 3.385, 1e-3);
    ck_assert_double_eq_tol(compute_t_quantile(0.05, 1e9), 1.645, 1e-2);
    const number_list x = {(double[]){1, 2, 4}, 3}, y = {(double[]){5, 7, 11}, 3};
    ck_assert_double_eq_tol(fit_slope(x, y), 2, 1e-9);
    ck_assert_double_nan(fit_slope((number_list){x.items, 1}, y));
    ck_assert(compute_median(x.items, 3) == 2 && compute_median(x.items, 2) == 1.5 &&
              isnan(compute_median(NULL, 0)));
}

static factor ratio_of(number_list a, number_list b, uint64_t source_of_b)
{
    return multiply_means((term_list){(mean_term[]){{a, 1, 0}, {b, -1, source_of_b}}, 2});
}

START_TEST(a_ratio_of_means_is_paired)
{
    const number_list x = {(double[]){1, 2, 3, 4, 5, 9}, 6},
                      y = {(double[]){2, 4, 6, 8, 10, 18}, 6}, few = {x.items, 4};
    const factor ratio = ratio_of(y, x, 0);
    ck_assert(fabs(ratio.log - M_LN2) < 1e-9 && ratio.variance < 1e-18);
    /* The mean is 4 and the variance 8. */
    const factor mean = multiply_means((term_list){&(mean_term){x, 1}, 1});
    ck_assert_double_eq_tol(compute_estimate(mean).high, 4 * exp(2.5706 * sqrt(8.0 / 6) / 4), 1e-3);
    ck_assert_double_eq_tol(ratio_of(y, x, 1).freedom, 10, 1e-9);
    ck_assert_double_eq_tol(ratio_of(y, x, 1).variance, 2 * mean.variance, 1e-9);
    ck_assert_double_nan(compute_estimate(ratio_of(few, few, 0)).low);
}

/* A slowdown, the half-width of its interval, and the verdict among nine rows at 5%. */
static const struct {
    double value, width;
    change_kind kind;
} verdicts[] = {{1, 0.04, CHANGE_SAME},
                {0.93, 0.01, CHANGE_FASTER},
                {0.97, 0.01, CHANGE_FASTER},
                {1.02, 0.01, CHANGE_ACCEPTABLE},
                {0.97, 0.05, CHANGE_ACCEPTABLE},
                {1.03, 0.03, CHANGE_UNCLEAR},
                {1.1, 0.04, CHANGE_LIKELY_SLOWER},
                {1.1, 0.02, CHANGE_SLOWER},
                {1, NAN, CHANGE_TOO_FEW}};

START_TEST(a_verdict_says_what_its_interval_shows)
{
    const factor slowdown = {log(verdicts[_i].value), pow(verdicts[_i].width / 1.96, 2), 400};
    ck_assert_int_eq(classify_slowdown(slowdown, 0.05, 9, FINAL_LOOK), verdicts[_i].kind);
}

enum { GROUPS = 9, ENOUGH_ROUNDS = 40 };
static const char *const names[GROUPS] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};

static double noise(random_stream *random, uint32_t permille)
{
    return random_between(random, 1000 - permille, 1000 + permille) / 1000.0;
}

/* Each process has its own speed, which all rows share, and each sample its own noise. `new` takes
 * `even` more time on every row, and `stalled` more in all by one stall a round. */
static run_result made_up_gate(random_stream *random, size_t rounds, double threshold, double even,
                               double stalled)
{
    run_result run = {.baseline = "old", .is_gate = true, .threshold = threshold};
    APPEND(run.solvers, (solver_result){.name = "old"});
    APPEND(run.solvers, (solver_result){.name = "new"});
    for (size_t i = 0; i < GROUPS; i++) {
        APPEND(run.groups, (case_group){names[i], 10, .timed_cases = rounds});
        APPEND(run.groups.items[i].rows, (timing_row){.solver = "old"});
        APPEND(run.groups.items[i].rows, (timing_row){.solver = "new"});
    }
    for (size_t round = 0; round < rounds; round++) {
        const double load = noise(random, 300), old = load * noise(random, 40),
                     new = load * noise(random, 40);
        for (size_t i = 0, stall = random_below(random, GROUPS); i < GROUPS; i++) {
            timing_row *rows = run.groups.items[i].rows.items;
            APPEND(rows[0].real, old * noise(random, 20));
            APPEND(rows[1].real,
                   new * noise(random, 20) * (1 + even + (i == stall) * GROUPS * stalled));
        }
    }
    analyse_timings(&run);
    return run;
}

/* The geometric mean's too, though the rows' errors do not cancel in it. */
START_TEST(intervals_hold_the_true_ratio)
{
    random_stream random = random_start(1, "intervals", 0, 0);
    int rows = 0, means = 0;
    for (int trial = 0; trial < 1000; trial++) {
        const run_result run = made_up_gate(&random, 10, 0.05, 0, 0);
        const estimate row = run.groups.items->rows.items[1].speedup,
                       mean = run.geomeans.items->speedup;
        rows += row.low <= 1 && row.high >= 1;
        means += mean.low <= 1 && mean.high >= 1;
    }
    ck_assert(rows > 920 && rows < 980 && means > 920 && means < 980);
}

/* In how many of 40 runs the worst verdict is `kind`. CHANGE_ACCEPTABLE stands for any pass. */
static int gates_with(change_kind kind, double threshold, double even, double stalled)
{
    random_stream random = random_start(1, "gate", 0, 0);
    int count = 0;
    for (int trial = 0; trial < 40; trial++) {
        const run_result run = made_up_gate(&random, ENOUGH_ROUNDS, threshold, even, stalled);
        change_kind worst = run.geomeans.items[0].kind;
        for (size_t i = 0; i < GROUPS; i++) {
            const change_kind row = run.groups.items[i].rows.items[1].change;
            worst = row > worst ? row : worst;
        }
        count += MAX(worst, CHANGE_ACCEPTABLE) == kind;
    }
    return count;
}

START_TEST(the_gate_passes_equals_and_catches_even_and_rare_slowdowns)
{
    for (int percent = 5; percent <= 10; percent += 5) {
        ck_assert_int_ge(gates_with(CHANGE_ACCEPTABLE, percent / 100.0, 0, 0), 39);
        ck_assert_int_ge(gates_with(CHANGE_SLOWER, percent / 100.0, 0.15, 0), 38);
        ck_assert_int_ge(gates_with(CHANGE_SLOWER, percent / 100.0, 0, 0.2), 38);
    }
    ck_assert_int_le(gates_with(CHANGE_SLOWER, 0.1, 0.1, 0), 3);
}

START_TEST(a_group_settles_when_more_samples_would_tell_little)
{
    random_stream random = random_start(1, "settled", 0, 0);
    run_result few = made_up_gate(&random, MIN_SAMPLES - 1, 0.5, 0, 0),
               equal = made_up_gate(&random, ENOUGH_ROUNDS, 0.1, 0, 0),
               close = made_up_gate(&random, ENOUGH_ROUNDS, 0.1, 0.1, 0);
    ck_assert(!are_groups_settled(&few, 0, 0, false));
    ck_assert(are_groups_settled(&equal, 0, 0, false));
    ck_assert(!are_groups_settled(&close, 0, 0, false));
    few.is_gate = close.is_gate = false;
    ck_assert(!are_groups_settled(&few, 0, 0, false));
    ck_assert(are_groups_settled(&close, 0, 0, false));
}

static double draw_normal(random_stream *random)
{
    const double radius = sqrt(-2 * log((random_below(random, UINT32_MAX) + 1.0) / UINT32_MAX));
    return radius * cos(2 * M_PI * random_below(random, UINT32_MAX) / UINT32_MAX);
}

/* The gate looks after every cycle of layouts, which is more often than a run does. */
static change_kind simulate_gate(random_stream *random, double slowdown)
{
    enum { LOOK_COUNT = 12 };
    double old[LOOK_COUNT * CODE_LAYOUT_COUNT], new[COUNT_OF(old)];
    for (size_t i = 0; i < COUNT_OF(old); i++) {
        old[i] = exp(0.03 * draw_normal(random));
        new[i] = exp(0.03 * draw_normal(random)) * slowdown;
    }
    for (uint32_t look = 0;; look++) {
        const size_t count = (look + 1) * (size_t)CODE_LAYOUT_COUNT;
        const factor ratio = multiply_means((term_list){
            (mean_term[]){{{new, count}, 1, .has_layouts = true}, {{old, count}, -1}}, 2});
        const change_kind kind = classify_slowdown(ratio, 0.05, 1, look);
        if (look + 1 == LOOK_COUNT || kind < CHANGE_UNCLEAR || kind == CHANGE_SLOWER)
            return classify_slowdown(ratio, 0.05, 1, FINAL_LOOK);
    }
}

/* The limits are the stated rates of 2.5% and 1.25%, plus three standard errors. */
START_TEST(error_rates_hold_under_repeated_looks)
{
    random_stream random = random_start((uint64_t)_i, "looks", 0, 0);
    int false_passes = 0, false_failures = 0, true_passes = 0;
    for (int trial = 0; trial < 4000; trial++) {
        const change_kind kind = simulate_gate(&random, 1.05);
        false_passes += kind < CHANGE_UNCLEAR;
        false_failures += kind == CHANGE_SLOWER;
        true_passes += trial < 100 && simulate_gate(&random, 1) < CHANGE_UNCLEAR;
    }
    ck_assert_int_le(false_passes, 130);
    ck_assert_int_le(false_failures, 71);
    ck_assert_int_eq(true_passes, 100);
}

/* An edit that moves the code by 16 bytes gives each layout the time of its neighbour. */
START_TEST(moving_the_code_changes_neither_the_ratio_nor_its_interval)
{
    double old[] = {10, 12, 11, 15, 10, 12, 11, 15}, new[] = {12, 11, 15, 10, 12, 11, 15, 10};
    mean_term terms[] = {{{new, 8}, 1, .has_layouts = true}, {{old, 8}, -1}};
    ck_assert_int_eq(classify_slowdown(multiply_means((term_list){terms, 2}), 0.01, 1, 0),
                     CHANGE_SAME);
    new[0] += 2; /* two layouts at one offset now differ */
    new[4] -= 2;
    ck_assert_double_gt(compute_estimate(multiply_means((term_list){terms, 2})).high, 1.05);
}

START_TEST(multiplexed_counters_are_scaled)
{
    const counter_reading before = {1000, 500, 400};
    ck_assert_double_eq(count_events(before, (counter_reading){1300, 600, 500}), 300);
    ck_assert_double_eq(count_events(before, (counter_reading){1300, 600, 425}), 1200);
    const double missed = count_events(before, (counter_reading){1000, 600, 400});
    ck_assert_double_nan(missed);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, multiplexed_counters_are_scaled);
    tcase_add_loop_test(tests, error_rates_hold_under_repeated_looks, 0, 2);
    tcase_add_test(tests, moving_the_code_changes_neither_the_ratio_nor_its_interval);
    tcase_add_test(tests, intervals_hold_the_true_ratio);
    tcase_add_loop_test(tests, a_verdict_says_what_its_interval_shows, 0, COUNT_OF(verdicts));
    tcase_add_test(tests, quantiles_and_slopes);
    tcase_add_test(tests, a_ratio_of_means_is_paired);
    tcase_add_test(tests, the_gate_passes_equals_and_catches_even_and_rare_slowdowns);
    tcase_add_test(tests, a_group_settles_when_more_samples_would_tell_little);
}
