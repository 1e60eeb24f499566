#include "bench/judge/explain/probes.h"

#include "bench/judge/catalogue/catalogue.h"
#include "bench/judge/verdict/builds.h"
#include "gen/families/enumerate.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALL_CASES = 220,
    ASSORTED_CASES = 90,
    ORDINARY_CASES = 50,
    BATCH = 128,
    FEW_LARGE_CASES = 16,
    MOST_UNANSWERED = 14,
    LONGEST_NUMBER = 20
};
static const double PROBING_SECONDS = 0.8, STARTS = 24;

probe probe_of(lift_case building)
{
    return (probe){building, SERIES_NONE,
                   lift_solve(building.k, building.floors, building.from, building.to), NO_ANSWER};
}

static void add_series_of_sizes(case_list *list)
{
    for (uint32_t floors = 4; floors <= JUDGE_FLOORS; floors++) {
        uint32_t k[JUDGE_FLOORS];
        for (uint32_t i = 0; i < floors; i++)
            k[i] = i == 0 ? floors - 1 : i == floors - 1 ? 1 : floors;
        case_list_add(list, (lift_case){k, floors, 0, floors - 2});
    }
}

static void add_series_of_answers(case_list *list)
{
    uint32_t k[JUDGE_FLOORS], order[JUDGE_FLOORS], presses[JUDGE_FLOORS];
    const mutable_case snake = family_case(family_find("snake"), 1, JUDGE_FLOORS, 0, k);
    lift_case building = case_view(&snake);
    for (uint32_t i = 1, count = reached_floors(&building, order, presses); i < count; i++) {
        building.to = order[i];
        case_list_add(list, building);
    }
}

static void add_assorted(case_list *list)
{
    enumerate_into(list, 1, 2);
    catalogue_add(list, (catalogue_query){"sample commonest-traps other-traps boundaries", 1});
    random_stream random = random_start(1, "probes", 0, 0);
    for (uint32_t i = 0; i < SMALL_CASES; i++) {
        uint32_t k[JUDGE_FLOORS];
        const uint32_t floors = random_between(&random, 3, i % 2 ? 8 : 24),
                       from = random_below(&random, floors);
        random_fill(&random, k, floors, i % 3 != 0, i % 4 ? floors / 2 + 1 : floors);
        case_list_add(list, (lift_case){k, floors, from, random_below(&random, floors)});
    }
    for (uint32_t i = 0; i < ASSORTED_CASES; i++)
        family_add(list, &families[i % DEFAULT_FAMILIES], 1,
                   random_between(&random, 10, JUDGE_FLOORS), i);
}

static int by_size(const void *left, const void *right)
{
    const lift_case *a = &((const probe *)left)->building, *b = &((const probe *)right)->building;
    return a->floors != b->floors ? (int)a->floors - (int)b->floors : (a->k > b->k) - (a->k < b->k);
}

/* The series are the first so many of the cases. */
static probe_set probes_of(case_list cases, size_t sizes, size_t answers)
{
    const probe_set set = {allocate(cases.count, sizeof(probe)), cases.count, .cases = cases};
    for (size_t i = 0; i < set.count; i++) {
        set.items[i] = probe_of(cases.items[i]);
        set.items[i].series = i < sizes     ? SERIES_OF_SIZES
                              : i < answers ? SERIES_OF_ANSWERS
                                            : SERIES_NONE;
    }
    return set;
}

probe_set probes_make(void)
{
    case_list cases = {0};
    add_series_of_sizes(&cases);
    const size_t sizes = cases.count;
    add_series_of_answers(&cases);
    const size_t answers = cases.count;
    add_assorted(&cases);
    const probe_set set = probes_of(cases, sizes, answers);
    qsort(set.items, set.count, sizeof *set.items, by_size);
    return set;
}

probe_set probes_ordinary(uint32_t most_floors)
{
    static const char *const shapes[] = {"uniform", "short", "local", "wide"};
    case_list cases = {0};
    case_list_add(&cases, statement_sample);
    random_stream random = random_start(1, "ordinary", 0, 0);
    for (uint32_t i = 0; i < ORDINARY_CASES; i++)
        family_add(&cases, family_find(shapes[i % COUNT_OF(shapes)]), 1,
                   random_between(&random, 5, smaller(most_floors, JUDGE_FLOORS)), i);
    return probes_of(cases, 0, 0);
}

size_t count_right(const probe_set *set)
{
    size_t count = 0;
    for (size_t i = 0; i < set->tried; i++)
        count += set->items[i].printed == set->items[i].right;
    return count;
}

void probes_thin(probe_set *set, size_t most)
{
    const size_t left = set->count - set->tried;
    for (size_t i = 0; i < most && most < left; i++)
        set->items[set->tried + i] = set->items[set->tried + (i + 1) * left / most - 1];
    set->count = set->tried + MIN(most, left);
    set->is_thinned |= most < left;
}

void probes_free(probe_set *set)
{
    free(set->items);
    case_list_free(&set->cases);
}

/* Only as a judge would print it: 03 and +3 are not 3. */
static int64_t number_in(const char *token, size_t length)
{
    char text[LONGEST_NUMBER + 1] = "", again[LONGEST_NUMBER + 1];
    memcpy(text, token, length < LONGEST_NUMBER ? length : 0);
    const long long number = strtoll(text, NULL, 10);
    snprintf(again, sizeof again, "%lld", number);
    return strcmp(text, again) == 0 ? number : NOT_A_NUMBER;
}

/* The numbers that one run prints, if it ends well and prints one for each case. Returns its CPU
 * time. */
static double read_answers(submission *s, build_kind build, case_span cases, int64_t *printed)
{
    const double seconds = quick_limit(s, build, cases.count) + 0.01 * (double)cases.count;
    const bool is_as_judged =
        build == BUILD_PLAIN && cases.count == 1 && seconds > s->result->limits.seconds;
    const run tried =
        submission_try(s, cases, (run_options){build, is_as_judged ? 0 : seconds}).run;
    const bool is_whole = tried.verdict == VERDICT_AC &&
                          count_tokens(tried.output, tried.output_length) == cases.count;
    mismatch token = {0};
    for (size_t i = 0; i < cases.count; i++) {
        next_token(tried.output, tried.output_length, &token);
        printed[i] = is_whole ? number_in(tried.output + token.offset, token.length) : NO_ANSWER;
    }
    return tried.cpu_seconds;
}

static build_kind failed_build(const submission *s)
{
    return s->result->finding.verdict == VERDICT_UB ? BUILD_SANITIZED : BUILD_PLAIN;
}

int64_t printed_answer(submission *s, const lift_case *building)
{
    int64_t printed;
    read_answers(s, failed_build(s), (case_span){building, 1}, &printed);
    return printed;
}

void probes_run(submission *s, bool alone, probe_set *set)
{
    s->has_trouble = s->has_trouble || (!alone && !submission_build(s, BUILD_MANY_CASES));
    const build_kind build =
        !alone && has_build(s, BUILD_MANY_CASES) ? BUILD_MANY_CASES : failed_build(s);
    /* Each case is a process in the many-case build, and an interpreter's. */
    const double budget = PROBING_SECONDS * (s->program.language->has_runtime ? 4 : 1) +
                          STARTS * s->baseline.cpu_seconds;
    const size_t most = !alone && takes_many_cases(s, build) ? BATCH : 1;
    double spent = 0;
    set->tried = 0;
    for (size_t unanswered = 0, size = most;
         set->tried < set->count && unanswered < MOST_UNANSWERED && spent < budget;) {
        if (spent > budget / 2)
            probes_thin(set, FEW_LARGE_CASES);
        lift_case cases[BATCH];
        int64_t printed[BATCH] = {0};
        size = MIN(size, set->count - set->tried);
        for (size_t i = 0; i < size; i++)
            cases[i] = set->items[set->tried + i].building;
        spent += read_answers(s, build, (case_span){cases, size}, printed);
        if (size > 1 && printed[0] == NO_ANSWER) { /* any of them may be the cause */
            size /= 2;
            continue;
        }
        for (size_t i = 0; i < size; i++) {
            set->items[set->tried++].printed = printed[i];
            unanswered += printed[i] == NO_ANSWER;
        }
        size = printed[0] == NO_ANSWER ? 1 : MIN(2 * size, most);
    }
}
