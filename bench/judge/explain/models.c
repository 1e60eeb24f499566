/* Small models of wrong solutions: what each would print for a case, and which one fits. */
#include "bench/judge/explain/explain.h"

#include <stdlib.h>
#include <string.h>

typedef struct model {
    const char *id;    /* stable; the variants of one misunderstanding share it */
    const char *as_if; /* ends "It answers as if"; %d is the cap */
    unsigned faults;   /* of a search that is otherwise right */
    bool has_cap;      /* on its answers: the largest that the program gets right */
} model;

/* A field of bits for each part of a search. Within a field, the choices exclude each other. */
/* clang-format off */
enum {
    UP_TO_B = 1, ALL_TO_B, UP_TO_A, ALL_FROM_A, DOWN_TO_A, FROM_A_TO_B, BETWEEN_ENDS, TOWARDS_B,
    UP_ONLY, DOWN_ONLY, UP_ELSE_DOWN, DOWN_ELSE_UP, ZERO_IS_CLOSED, MOVES = 15,
    LOSES_GROUND = 1 << 4, CLAMPS_GROUND = 2 << 4, WRAPS_GROUND = 3 << 4, GROUND = 3 << 4,
    LOSES_TOP = 1 << 6, CLAMPS_TOP = 2 << 6, WRAPS_TOP = 3 << 6, TOP = 3 << 6,
    RECURSIVE = 1 << 8, RECURSIVE_BEST = 2 << 8, STACK = 3 << 8, ONE_SWEEP = 4 << 8, BY_DISTANCE = 5 << 8,
    COUNTS_VISITS = 6 << 8, TWO_WAY = 7 << 8, ORDER = 7 << 8,
    DOWN_FIRST = 1 << 11,
    ZERO_COSTS_ONE = 1 << 12, GOES_ROUND = 2 << 12, ROUND_WITHOUT_ZERO = 3 << 12, SAME_HAS_NO_ROUTE = 4 << 12,
    SAME_IS_ONE = 5 << 12, SAME_IS_RIGHT = 6 << 12, SAME_FLOOR = 7 << 12,
    ONE_MORE = 1 << 15, ONE_LESS = 2 << 15, CAP_TO_NONE = 3 << 15, CAP_TO_CAP = 4 << 15,
    PRINTING = 7 << 15,
    SWAPPED = 1 << 18, FIRST_TO_LAST = 2 << 18, K_FROM_ZERO = 3 << 18, READING = 3 << 18,
    HAS_FLOOR_ZERO = 1 << 20
};

#define BOTH_WAYS(id, as_if, faults) {id, as_if, faults}, {id, as_if, (faults) | DOWN_FIRST}
#define FIRST_ROUTE(order) BOTH_WAYS("first-route", "the first route found to a floor were the shortest", order)

static const model models[] = {
    {"no-route-value"}, /* a right search, which only fits with another number for -1 */
    {"bounded-by-b", "a move may not pass floor B", UP_TO_B},
    {"bounded-by-b", "a move may not end above floor B", ALL_TO_B},
    {"bounded-by-a", "a move may not go above floor A", UP_TO_A},
    {"bounded-by-a", "a move may not go below floor A", ALL_FROM_A},
    {"bounded-by-a", "a move may not go below floor A", DOWN_TO_A},
    {"between-a-and-b", "the building ran from floor A up to floor B", FROM_A_TO_B},
    {"between-a-and-b", "the lift had to stay between floors A and B", BETWEEN_ENDS},
    {"towards-b", "every move had to go towards floor B", TOWARDS_B},
    {"only-up", "the lift only went up", UP_ONLY},
    {"only-down", "the lift only went down", DOWN_ONLY},
    {"one-move-a-floor", "the lift went down only where it cannot go up", UP_ELSE_DOWN},
    {"one-move-a-floor", "the lift went up only where it cannot go down", DOWN_ELSE_UP},
    {"two-way-moves", "every move could also be made backwards", TWO_WAY},
    {"zero-floor-closed", "a floor with K = 0 could not be reached", ZERO_IS_CLOSED},
    {"no-lower-bound", "a move below floor 1 stopped there", CLAMPS_GROUND},
    {"no-lower-bound", "a move below floor 1 came in at the top, as a negative index does", WRAPS_GROUND},
    {"no-upper-bound", "a move above floor N stopped there", CLAMPS_TOP},
    {"no-upper-bound", "a move above floor N came in at the bottom", WRAPS_TOP},
    {"no-bounds", "a move out of the building stopped at its end", CLAMPS_GROUND | CLAMPS_TOP},
    {"no-bounds", "a move out of the building came in at the other end", WRAPS_GROUND | WRAPS_TOP},
    {"bound-off-by-one", "no move could land on floor 1", LOSES_GROUND},
    {"bound-off-by-one", "no move could land on floor N", LOSES_TOP},
    {"bound-off-by-one", "no move could land on floor 1 or floor N", LOSES_GROUND | LOSES_TOP},
    {"zero-jump", "K = 0 put a floor one press from itself", ZERO_COSTS_ONE},
    {"same-floor", "the lift had to move even when A = B", GOES_ROUND},
    {"same-floor", "the lift had to move even when A = B", ROUND_WITHOUT_ZERO},
    {"same-floor", "A = B had no route", SAME_HAS_NO_ROUTE},
    {"same-floor", "A = B took one press", SAME_IS_ONE},
    FIRST_ROUTE(RECURSIVE), FIRST_ROUTE(RECURSIVE_BEST), FIRST_ROUTE(STACK),
    {"one-sweep", "one pass over the floors, from 1 to N, found every route", ONE_SWEEP},
    {"counts-floors", "it counted the floors of a route, not the presses", ONE_MORE},
    {"counts-floors", "it counted the floors of a route, not the presses", ONE_MORE | SAME_IS_RIGHT},
    {"counts-distance", "it counted the floors travelled, not the presses", BY_DISTANCE},
    BOTH_WAYS("counts-visits", "it counted every floor that its search visits, not the presses", COUNTS_VISITS),
    {"one-press-short", "the last press did not count", ONE_LESS | SAME_IS_RIGHT},
    {"swapped", "A and B were swapped", SWAPPED},
    {"ignores-a-and-b", "the route always ran from floor 1 to floor N", FIRST_TO_LAST},
    {"counts-from-zero", "K were numbered from 0, but A and B from 1", K_FROM_ZERO},
    {"counts-from-zero", "K were numbered from 0, but A and B from 1", K_FROM_ZERO | HAS_FLOOR_ZERO},
    {"counts-from-zero", "the floors ran from 0 to N - 1, but A and B from 1", K_FROM_ZERO | HAS_FLOOR_ZERO | LOSES_TOP},
    {"floor-zero", "the lift could stop on floor 0, and go on from there to floor 1", HAS_FLOOR_ZERO},
    {"answer-cap", "no route could take more than %d presses", CAP_TO_NONE, .has_cap = true},
    {"answer-cap", "no route could take more than %d presses", CAP_TO_CAP, .has_cap = true},
};
/* clang-format on */

enum { LEAST_WRONG = 3, LEAST_CAP = 2 };
enum { NONE = -1, FAR = 1 << 20, NOWHERE = JUDGE_FLOORS + 1 };

/* Floors count from 1 here, as they do in most programs. */
typedef struct search {
    unsigned faults;
    int floors, from, to;
    int k[JUDGE_FLOORS + 2], presses[NOWHERE + 1];
} search;

static bool may_move(const search *s, int here, int next, bool up)
{
    const int low = MIN(s->from, s->to), high = MAX(s->from, s->to);
    switch (s->faults & MOVES) { /* clang-format off */
    case UP_TO_B: return !up || next <= s->to;
    case ALL_TO_B: return next <= s->to;
    case UP_TO_A: return next <= s->from;
    case ALL_FROM_A: return next >= s->from;
    case DOWN_TO_A: return up || next >= s->from;
    case FROM_A_TO_B: return up ? next <= s->to : next >= s->from;
    case BETWEEN_ENDS: return low <= next && next <= high;
    case TOWARDS_B: return up == (here < s->to);
    case UP_ONLY: return up;
    case DOWN_ONLY: return !up;
    case UP_ELSE_DOWN: return up || here + s->k[here] > s->floors;
    case DOWN_ELSE_UP: return !up || here - s->k[here] < 1;
    case ZERO_IS_CLOSED: return s->k[next] != 0;
    default: return true;
    } /* clang-format on */
}

/* Where the floor's first or second move lands, or NOWHERE. */
static int landing_of(const search *s, int here, int move)
{
    const bool up = (move == 0) == !(s->faults & DOWN_FIRST);
    const unsigned ground = s->faults & GROUND, top = s->faults & TOP;
    int next = up ? here + s->k[here] : here - s->k[here];
    if (next < !(s->faults & HAS_FLOOR_ZERO))
        next = ground == CLAMPS_GROUND ? 1 : ground == WRAPS_GROUND ? next + s->floors : NOWHERE;
    else if (next > s->floors)
        next = top == CLAMPS_TOP ? s->floors : top == WRAPS_TOP ? next - s->floors : NOWHERE;
    const bool is_lost =
        (next == 1 && ground == LOSES_GROUND) || (next == s->floors && top == LOSES_TOP);
    return !is_lost && may_move(s, here, next, up) ? next : NOWHERE;
}

static void descend(search *s, int here, int presses)
{
    const bool improves =
        (s->faults & ORDER) == RECURSIVE_BEST && here == s->to && presses < s->presses[here];
    if (here == NOWHERE || (s->presses[here] < FAR && !improves))
        return;
    s->presses[here] = presses;
    for (int move = 0; move < 2 && here != s->to; move++)
        descend(s, landing_of(s, here, move), presses + 1);
}

/* Takes floors from a list, and puts back those that it brings nearer. */
static void spread(search *s)
{
    const unsigned order = s->faults & ORDER;
    int list[JUDGE_FLOORS + 1] = {s->from}, room = JUDGE_FLOORS + 1;
    bool is_listed[JUDGE_FLOORS + 1] = {0};
    s->presses[s->from] = 0;
    for (int head = 0, tail = 1, visits = 0; head < tail; visits++) {
        const int here = list[(order == STACK ? --tail : head++) % room];
        is_listed[here] = false;
        if (order == COUNTS_VISITS && here == s->to) {
            s->presses[here] = visits;
            return;
        }
        const int presses = s->presses[here] + (order == BY_DISTANCE ? s->k[here] : 1);
        for (int move = 0; move < 2 + (order == TWO_WAY) * s->floors; move++) {
            const int next = move < 2                                 ? landing_of(s, here, move)
                             : abs(move - 1 - here) == s->k[move - 1] ? move - 1
                                                                      : NOWHERE;
            if (next == NOWHERE ||
                (order == STACK ? s->presses[next] < FAR : s->presses[next] <= presses))
                continue;
            s->presses[next] = presses;
            if (!is_listed[next])
                list[tail++ % room] = next;
            is_listed[next] = true;
        }
    }
}

static int presses_to_goal(search *s)
{
    const unsigned order = s->faults & ORDER;
    for (int floor = 0; floor <= NOWHERE; floor++)
        s->presses[floor] = FAR;
    if (order == RECURSIVE || order == RECURSIVE_BEST) {
        descend(s, s->from, 0);
    } else if (order == ONE_SWEEP) {
        s->presses[s->from] = 0;
        for (int move = 2; move < 2 * s->floors + 2; move++) {
            int *next = &s->presses[landing_of(s, move / 2, move % 2)];
            *next = MIN(*next, s->presses[move / 2] + 1);
        }
    } else {
        spread(s);
    }
    return s->presses[s->to] < FAR ? s->presses[s->to] : NONE;
}

static int shortest_round_trip(const search *s)
{
    int best = NONE;
    for (int move = 0; move < 2; move++) {
        search back = *s;
        const int presses =
            (back.from = landing_of(s, s->from, move)) != NOWHERE ? presses_to_goal(&back) : NONE;
        best = presses != NONE && (best == NONE || presses + 1 < best) ? presses + 1 : best;
    }
    return best;
}

static int same_floor_answer(const search *s)
{
    const bool stays = s->k[s->from] == 0;
    switch (s->faults & SAME_FLOOR) { /* clang-format off */
    case ZERO_COSTS_ONE: return stays;
    case GOES_ROUND: return shortest_round_trip(s);
    case ROUND_WITHOUT_ZERO: return stays ? NONE : shortest_round_trip(s);
    case SAME_HAS_NO_ROUTE: return NONE;
    default: return (s->faults & SAME_FLOOR) == SAME_IS_ONE;
    } /* clang-format on */
}

/* The building has at most JUDGE_FLOORS. */
static int64_t model_answer(const model *wrong, const lift_case *building, int64_t cap)
{
    const unsigned reading = wrong->faults & READING;
    const int floors = (int)building->floors, from = (int)building->from + 1,
              to = (int)building->to + 1;
    search s = {wrong->faults, floors, reading == SWAPPED ? to : from,
                reading == SWAPPED ? from : to};
    if (reading == FIRST_TO_LAST)
        s.from = 1, s.to = floors;
    s.k[0] = 1; /* a 0 there would change no answer */
    memcpy(s.k + (reading != K_FROM_ZERO), building->k, building->floors * sizeof *s.k);
    if (from == to && s.faults & SAME_FLOOR)
        return same_floor_answer(&s);
    const int presses = presses_to_goal(&s);
    switch (s.faults & PRINTING) { /* clang-format off */
    case ONE_MORE: return presses + (presses != NONE);
    case ONE_LESS: return presses - (presses != NONE);
    case CAP_TO_NONE: return presses > cap ? NONE : presses;
    case CAP_TO_CAP: return MIN(presses, cap);
    default: return presses;
    } /* clang-format on */
}

static int64_t longest_right_answer(const probe_set *set)
{
    int64_t longest = LEAST_CAP;
    for (const probe *p = set->items; p < set->items + set->count; p++)
        longest = p->printed == p->right ? MAX(longest, p->right) : longest;
    return longest;
}

/* It has to account for the input that broke the program too. Any one number or word may stand for
 * no route, which is the commonest second fault; `none` becomes that. */
static bool fits(const model *wrong, int64_t cap, const evidence *seen, int64_t *none)
{
    *none = NO_ANSWER;
    for (size_t i = 0; i <= seen->probes.count; i++) {
        const probe *p = i < seen->probes.count ? &seen->probes.items[i] : &seen->breaking;
        const int64_t answer = model_answer(wrong, &p->building, cap);
        if (answer == LIFT_UNREACHABLE && *none == NO_ANSWER)
            *none = p->printed;
        if (p->printed == NO_ANSWER || p->printed != (answer == LIFT_UNREACHABLE ? *none : answer))
            return false;
    }
    return true;
}

void match_models(evidence *seen)
{
    const probe_set *set = &seen->probes;
    const size_t wrong_answers = set->tried - count_right(set);
    const int64_t cap = longest_right_answer(set);
    for (const model *wrong = models;
         wrong < models + COUNT_OF(models) && wrong_answers >= LEAST_WRONG; wrong++) {
        int64_t none;
        if ((wrong->has_cap && set->is_thinned) || !fits(wrong, cap, seen, &none))
            continue;
        string_list faults = {0};
        if (wrong->as_if)
            APPEND(faults, replace_all(wrong->as_if, "%d", format_string("%lld", (long long)cap)));
        if (none != LIFT_UNREACHABLE && none != NO_ANSWER)
            APPEND(faults,
                   format_string("%s, not -1, stood for no route",
                                 none == NOT_A_NUMBER ? "a word"
                                                      : format_string("%lld", (long long)none)));
        conclude_that(seen, wrong->id,
                      format_string("It answers as if %s", join_strings(faults, ", and ")),
                      format_string("this explains all of its %zu wrong answers in %zu cases",
                                    wrong_answers, set->count));
        return;
    }
}
