/* The models of wrong solutions, against wrong solutions that work unlike them: by rounds over an
 * array. Each is one right solution with some faults switched on. */
#include "bench/judge/explain/explain.h"
#include "unit.h"

/* clang-format off */
typedef enum fault {
    NO_FAULT, BY_B, BY_A, BETWEEN, TOWARDS, NO_DOWN, NO_UP, ONE_MOVE, BACKWARDS, ZERO_CLOSED,
    STOPS_AT_GROUND, WRAPS_AT_TOP, STOPS_AT_ENDS, NO_TOP, ZERO_JUMP, MUST_MOVE, WALKS, SWEEPS,
    FROM_ONE, DISTANCE, VISITS, ONE_SHORT, SWAPS, ENDS, FROM_ZERO, ZERO_FOR_NONE, CAPPED,
    UP_TO_128, SIGNED_BYTE, SAME_IS_NONE, FLOOR_ZERO,
    /* No model has these. */
    UP_LONGER, DOWN_LONGER, UP_BY_ONE, DOWN_REVERSED, UP_ABSOLUTE, DOWN_BY_A, UP_FROM_A, ABOVE_TWO,
    BELOW_TWO, TWO_A_PRESS, HALF_ROUNDS, B_ROUNDS, SKIPS_GROUND, SKIPS_ROOF, NO_MARKS, SKIPS_THREE,
    ODD_ONLY, TO_ROOF, FROM_GROUND, LATER_TOO, SKIPS_SEVEN, SKIPS_PAST_B, FAULT_COUNT
} fault;
/* clang-format on */

enum { ROOM = JUDGE_FLOORS + 2 };
static bool has[FAULT_COUNT];
static int n, a, b, k[ROOM], d[ROOM], visits;

static bool may_land(int to)
{
    const int lowest = has[BY_A] ? a : 1 + 2 * has[ABOVE_TWO] - has[FLOOR_ZERO],
              highest = n - has[NO_TOP] - 2 * has[BELOW_TWO];
    return to >= lowest && to <= highest && !(has[BETWEEN] && (to - a) * (to - b) > 0) &&
           !(has[ZERO_CLOSED] && k[to] == 0) && !(has[UP_TO_128] && to > 128) &&
           !(has[SKIPS_THREE] && to == 3) && !(has[SKIPS_PAST_B] && to == b + 1);
}

static void reach(int from, int to, int presses)
{
    to = has[STOPS_AT_ENDS] ? MAX(1, MIN(to, n)) : to;
    presses += has[DISTANCE] ? k[from] : 1 + has[TWO_A_PRESS];
    if (may_land(to) &&
        (d[to] < 0 || has[NO_MARKS] || ((has[SWEEPS] || has[DISTANCE]) && presses < d[to])))
        d[to] = has[VISITS] ? ++visits : presses;
}

static void leave(int x, int presses)
{
    int up = (has[UP_FROM_A]     ? a
              : has[UP_ABSOLUTE] ? 0
                                 : x) +
             (has[UP_BY_ONE] ? 1 : k[x]),
        down = has[DOWN_REVERSED] ? k[x] - x : x - k[has[DOWN_BY_A] ? a : x];
    up = has[WRAPS_AT_TOP] ? (up - 1) % n + 1 : up + has[UP_LONGER];
    down = has[STOPS_AT_GROUND] ? MAX(down, 1) : down - has[DOWN_LONGER];
    if (!has[NO_UP] && !(has[BY_B] && up > b) && !(has[TOWARDS] && x >= b) &&
        !(has[SKIPS_SEVEN] && k[x] == 7))
        reach(x, up, presses);
    if (!has[NO_DOWN] && !(has[TOWARDS] && x < b) && !(has[ONE_MOVE] && up <= n))
        reach(x, down, presses);
    for (int y = 1; has[BACKWARDS] && y <= n; y++)
        if (abs(x - y) == k[y])
            reach(x, y, presses);
}

static void walk(int x, int depth)
{
    if (x < 1 || x > n || d[x] >= 0)
        return;
    d[x] = depth;
    walk(x + k[x], depth + 1);
    walk(x - k[x], depth + 1);
}

/* The least distance above `last`, or -1. */
static int next_round(int last)
{
    int least = -1;
    for (int x = 0; x <= n; x++)
        least = d[x] > last && (least < 0 || d[x] < least) ? d[x] : least;
    return least;
}

static void search(void)
{
    const int rounds = has[DISTANCE]      ? n * n
                       : has[CAPPED]      ? 100
                       : has[HALF_ROUNDS] ? n / 2
                       : has[B_ROUNDS]    ? b
                                          : n + 1;
    if (has[MUST_MOVE])
        leave(a, 0);
    else
        d[has[FROM_GROUND] ? 1 : a] = has[FROM_ONE];
    for (int x = 1; has[SWEEPS] && x <= n; x++)
        if (d[x] >= 0)
            leave(x, d[x]);
    for (int t = next_round(-1); !has[SWEEPS] && t >= 0 && t < rounds; t = next_round(t))
        for (int x = 1 + has[SKIPS_GROUND] - has[FLOOR_ZERO]; x <= n - has[SKIPS_ROOF]; x++)
            if (d[x] == t || (has[LATER_TOO] && d[x] > t))
                leave(x, t);
}

static int wrong_answer(const lift_case *building)
{
    n = (int)building->floors;
    a = has[ENDS] ? 1 : 1 + (int)(has[SWAPS] ? building->to : building->from);
    b = has[ENDS] ? n : 1 + (int)(has[SWAPS] ? building->from : building->to);
    visits = k[n] = 0;
    k[0] = -1;
    memcpy(k + !has[FROM_ZERO], building->k, building->floors * sizeof *k);
    memset(d, -1, sizeof d);
    if (has[WALKS])
        walk(a, 0);
    else
        search();
    const int found = d[has[TO_ROOF] ? n : b];
    if (a == b && has[ZERO_JUMP] && k[a] == 0)
        return 1;
    if ((a == b && has[SAME_IS_NONE]) || (has[ODD_ONLY] && found % 2 == 0))
        return -1;
    if (has[SIGNED_BYTE] && found > INT8_MAX)
        return found - 256;
    return found < 0 ? has[ZERO_FOR_NONE] - 1 : found - (has[ONE_SHORT] && found > 0);
}

typedef struct solution {
    fault faults[3];
    const char *id, *words;
} solution;

static program_result explained(solution wrong)
{
    memset(has, 0, sizeof has);
    for (size_t i = 0; i < COUNT_OF(wrong.faults); i++)
        has[wrong.faults[i]] = true;
    program_result result = {0};
    evidence seen = {&(submission){.result = &result}, probes_make()};
    for (probe *p = seen.probes.items; seen.probes.tried < seen.probes.count; p++) {
        p->printed = wrong_answer(&p->building);
        seen.probes.tried++;
        if (p->printed != p->right && seen.breaking.building.floors == 0)
            seen.breaking = *p;
    }
    ck_assert_msg(seen.breaking.building.floors > 0, "no probe shows the fault");
    match_models(&seen);
    if (!is_explained(&seen))
        observe_threshold(&seen);
    probes_free(&seen.probes);
    return result;
}

static const solution known[] = {
    {{BY_B}, "bounded-by-b", "^It answers as if a move may not pass floor B \\(this explains all "},
    {{BY_B, ZERO_FOR_NONE}, "bounded-by-b", "floor B, and 0, not -1, stood for no route"},
    {{FLOOR_ZERO}, "floor-zero"},
    {{FLOOR_ZERO, FROM_ZERO}, "counts-from-zero"},
    {{BY_A}, "bounded-by-a"},
    {{BETWEEN}, "between-a-and-b"},
    {{TOWARDS}, "towards-b"},
    {{NO_DOWN}, "only-up"},
    {{NO_UP}, "only-down"},
    {{ONE_MOVE}, "one-move-a-floor"},
    {{BACKWARDS}, "two-way-moves"},
    {{ZERO_CLOSED}, "zero-floor-closed"},
    {{STOPS_AT_GROUND}, "no-lower-bound"},
    {{WRAPS_AT_TOP}, "no-upper-bound"},
    {{STOPS_AT_ENDS}, "no-bounds"},
    {{NO_TOP}, "bound-off-by-one"},
    {{ZERO_JUMP}, "zero-jump"},
    {{MUST_MOVE}, "same-floor", "had to move"},
    {{SAME_IS_NONE}, "same-floor", "had no route"},
    {{WALKS}, "first-route"},
    {{SWEEPS}, "one-sweep"},
    {{FROM_ONE}, "counts-floors"},
    {{DISTANCE}, "counts-distance"},
    {{VISITS}, "counts-visits"},
    {{ONE_SHORT}, "one-press-short"},
    {{SWAPS}, "swapped"},
    {{ENDS}, "ignores-a-and-b"},
    {{FROM_ZERO}, "counts-from-zero"},
    {{ZERO_FOR_NONE}, "no-route-value", "as if 0, not -1"},
    {{CAPPED}, "answer-cap", "more than 100 presses"},
    {{UP_TO_128}, "from-size", "only from N = 129"},
    {{SIGNED_BYTE}, "from-answer", "answer passes 127"},
};

START_TEST(each_known_fault_is_recognised)
{
    const program_result result = explained(known[_i]);
    ck_assert_pstr_eq(result.explanation_id, known[_i].id);
    ck_assert_msg(matches_regex(known[_i].words, result.explanation), "%s", result.explanation);
}

START_TEST(another_fault_gets_no_sentence)
{
    ck_assert_pstr_eq(explained((solution){{(fault)_i}}).explanation, NULL);
}

static const solution mixed[] = {
    {{BY_B, SAME_IS_NONE}}, {{NO_DOWN, SWAPS, FROM_ONE}}, {{ZERO_JUMP, CAPPED}}};

START_TEST(two_faults_at_once_get_no_sentence)
{
    ck_assert_pstr_eq(explained(mixed[_i]).explanation, NULL);
}

static const struct {
    double times[3];
    bool is_exponential;
} rises[] = {
    {{1, 4, 16}, true},    {{1, 2.8, 7.8}, true},
    {{1, 6.9, 48}, true},  {{1, 4, 40}, true}, /* the last step outgrows the branch predictor */
    {{1, 7.1, 50}, false},                     /* far more than the routes explain */
    {{1, 4, 60}, false},                       /* the same, in one step */
    {{1, 1.2, 40}, false},                     /* a cliff */
    {{0, 5, 40}, false},                       /* nothing, and then a rise */
    {{1, 15, 16}, false},                      /* a rise that has ended */
    {{8, 27, 64}, false},                      /* N^3 */
    {{40, 41, 42}, false},
};

START_TEST(only_a_steady_rise_is_called_exponential)
{
    const double *times = rises[_i].times;
    ck_assert_int_eq(rises_like_routes(times[0], times[1], times[2]), rises[_i].is_exponential);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_known_fault_is_recognised, 0, COUNT_OF(known));
    tcase_add_loop_test(tests, another_fault_gets_no_sentence, UP_LONGER, FAULT_COUNT);
    tcase_add_loop_test(tests, two_faults_at_once_get_no_sentence, 0, COUNT_OF(mixed));
    tcase_add_loop_test(tests, only_a_steady_rise_is_called_exponential, 0, COUNT_OF(rises));
}
