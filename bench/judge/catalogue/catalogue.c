#include "bench/judge/catalogue/catalogue.h"

#include "bench/judge/catalogue/small_queue_goals.h"
#include "bench/judge/catalogue/source_constants.h"
#include "bench/judge/catalogue/tall_cases.h"
#include "gen/catalogue/extreme_cases.h"
#include "gen/families/enumerate.h"
#include "support/text.h"

#include <pthread.h>
#include <string.h>

enum { TINY_FLOORS = 3 };

typedef struct builder {
    case_list *list;
    uint64_t seed;
    const char *source;
    size_t part;
    uint32_t floors, most_floors; /* the first is at most JUDGE_FLOORS */
} builder;

static void add_goals(case_list *list, lift_case building, uint32_t step)
{
    uint32_t k[JUDGE_FLOORS];
    mutable_case other = case_copy(&building, k);
    for (other.to = 0; other.to < other.floors; other.to += step)
        if (other.to != building.to)
            case_list_add(list, case_view(&other));
}

void add_other_goals(case_list *list, size_t index, uint32_t step)
{
    add_goals(list, list->items[index], step);
}

static void sample(builder b)
{
    case_list_add(b.list, (lift_case){(const uint32_t[]){3, 3, 1, 2, 5}, 5, 0, 4});
}

static void commonest_traps(builder b)
{
    add_common_traps(b.list);
}

static void other_traps(builder b)
{
    add_other_traps(b.list);
}

static void tiny(builder b)
{
    enumerate_into(b.list, 1, TINY_FLOORS);
}

static size_t kind_of_tiny(const lift_case *c)
{
    const uint32_t answer = (uint32_t)(lift_solve(c->k, c->floors, c->from, c->to) + 1);
    const uint32_t direction = (uint32_t)(c->from < c->to) + (c->from <= c->to);
    return (((answer * 3 + direction) * 3 + c->floors - 1) * 2 + (c->k[c->from] == 0)) * 2 +
           (c->k[c->to] == 0);
}

/* One of each kind comes before a second of any, so that a fault shows early. */
static void tiny_shuffled(builder b)
{
    enum { CASES = 614, KINDS = 3 * 3 * 4 * 2 * 2 };
    case_list all = {0}, repeats = {0};
    enumerate_into(&all, 1, TINY_FLOORS);
    uint32_t order[CASES];
    random_stream random = random_start(b.seed, "tiny", 0, 0);
    random_order(&random, order, CASES);
    bool seen[KINDS] = {false};
    for (size_t i = 0; i < CASES; i++) {
        const size_t kind = kind_of_tiny(&all.items[order[i]]);
        case_list_add(seen[kind] ? &repeats : b.list, all.items[order[i]]);
        seen[kind] = true;
    }
    case_list_add_all(b.list, span_of(&repeats));
    case_list_free(&all);
    case_list_free(&repeats);
}

static void boundaries(builder b)
{
    add_boundary_cases(b.list, b.seed, b.floors);
}

static void stretched_diamonds(builder b)
{
    add_diamonds(b.list, b.floors, 3);
    add_diamonds(b.list, b.floors, 5);
}

static void add_family_part(builder b, uint64_t first_random, uint64_t end_random)
{
    add_family_extremes(b.list, &families[b.part], b.seed, b.floors);
    for (uint64_t index = first_random; index < end_random; index++)
        add_random_case(b.list, &families[b.part], b.seed, index, b.floors);
}

static void family_extremes(builder b)
{
    add_family_part(b, 1, 2); /* the random case is a small one */
}

static void family_spread(builder b)
{
    add_family_part(b, 0, 28);
}

/* The search takes a while, so its results are kept. One process has one seed. */
static lift_case hardest_case(builder b)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static case_list found[JUDGE_FLOORS][EXTREME_COUNT];
    case_list *kept = &found[b.floors - 1][b.part];
    pthread_mutex_lock(&lock);
    if (kept->count == 0)
        extreme_find(&extremes[b.part], b.floors, b.seed, kept);
    pthread_mutex_unlock(&lock);
    return kept->items[0];
}

static void hardest(builder b)
{
    case_list_add(b.list, hardest_case(b));
}

static void hardest_mirrored(builder b)
{
    add_mirror_image(b.list, hardest_case(b));
}

static void hardest_goals(builder b)
{
    add_goals(b.list, hardest_case(b), 11);
}

static void widest_goals(builder b)
{
    add_goals(b.list, hardest_case(b), 1);
}

static void small_queue_goals(builder b)
{
    add_goals_for_small_queues(b.list, hardest_case(b));
}

/* A snake's answer is one less than its size. The gaps grow, and 127 and 128 try a signed byte. */
static void spread_of_answers(builder b)
{
    static const uint32_t answers[] = {198, 4,  128, 5,  127, 6,  160, 7,  100, 8, 80,
                                       9,   64, 10,  50, 12,  40, 16,  32, 20,  25};
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        family_add(b.list, family_find("snake"), b.seed, answers[i] + 1, i);
}

static void many_short_routes(builder b)
{
    for (uint32_t i = 0; i < 2000; i++)
        family_add(b.list, family_find("snake"), b.seed, 10 + i % 15, i);
}

/* Over 2^17 floors in all, in cases so small that a cubic solution is still quick. */
static void many_middling_routes(builder b)
{
    for (uint32_t i = 0; i < 4500; i++)
        family_add(b.list, family_find("snake"), b.seed, 25 + i % 15, i);
}

static void many_long_routes(builder b)
{
    for (uint32_t i = 0; i < 600; i++)
        family_add(b.list, family_find("snake"), b.seed, b.floors, i);
}

static void source_constants(builder b)
{
    add_cases_from_constants(b.list, b.source ? b.source : "", b.seed);
}

static void assorted(builder b)
{
    for (uint64_t i = 0; i < 8 * DEFAULT_FAMILIES; i++)
        add_random_case(b.list, NULL, b.seed, 7 * i, b.floors);
}

static void tall(builder b)
{
    if (b.most_floors > JUDGE_FLOORS)
        add_tall_case(b.list, b.part, b.most_floors, b.seed);
}

/* The sizes between, smallest first. Together they are no larger than one tall case. */
static void tall_spread(builder b)
{
    for (uint32_t step = 8; step-- > 0;)
        if (b.most_floors >> (2 * step + 1) > JUDGE_FLOORS)
            add_tall_case(b.list, step, b.most_floors >> (2 * step + 1), b.seed);
}

static const char *whole(size_t part)
{
    return part == 0 ? "" : NULL;
}

static const char *by_family(size_t part)
{
    return part < DEFAULT_FAMILIES ? families[part].name : NULL;
}

static const char *by_extreme(size_t part)
{
    return part < EXTREME_COUNT ? extremes[part].meaning : NULL;
}

static const char *widest_only(size_t part)
{
    return part == 0 ? by_extreme(part) : NULL;
}

/* Beside each row, the faults that it exposes. */
static const struct {
    const char *name;
    void (*add)(builder b);
    const char *(*part_name)(size_t part);
} rows[] = {
    {"sample", sample, whole},                          /* the most basic */
    {"commonest-traps", commonest_traps, whole},        /* A = B, K = 0, moves bounded by B */
    {"other-traps", other_traps, whole},                /* bounds, two-way moves */
    {"tiny", tiny, whole},                              /* nearly every fault of logic */
    {"tiny-shuffled", tiny_shuffled, whole},            /* the same, sooner */
    {"boundaries", boundaries, whole},                  /* small arrays, exponential searches */
    {"family-extremes", family_extremes, by_family},    /* caps on the answer, leftover state */
    {"family-spread", family_spread, by_family},        /* the same, at all sizes */
    {"hardest", hardest, by_extreme},                   /* small queues, bounds on relaxations */
    {"hardest-mirrored", hardest_mirrored, by_extreme}, /* the same, with the moves swapped */
    {"widest-mirrored", hardest_mirrored, widest_only},
    {"hardest-goals", hardest_goals, by_extreme}, /* a lost floor, which shows only as the goal */
    {"widest-goals", widest_goals, widest_only},
    {"small-queue-goals", small_queue_goals, whole},
    {"stretched-diamonds", stretched_diamonds, whole}, /* duplicates that only long jumps bring */
    {"spread-of-answers", spread_of_answers, whole},   /* narrow distances */
    {"many-short-routes", many_short_routes, whole},   /* what is not emptied between cases */
    {"many-middling-routes", many_middling_routes, whole},
    {"many-long-routes", many_long_routes, whole},
    {"tall", tall, tall_case_meaning}, /* quadratic time or memory, 16-bit numbers */
    {"tall-spread", tall_spread, whole},
    {"source-constants", source_constants, whole}, /* special-cased tests */
    {"assorted", assorted, whole},                 /* none: starts for a search */
};

/* Adds parts first..end of each named row, and returns the name of the last part added. */
static const char *add_rows(case_list *list, catalogue_query wanted, size_t first, size_t end)
{
    const string_list names = split_string(wanted.names, " ");
    const char *added = NULL;
    const uint32_t most = wanted.most_floors ? wanted.most_floors : JUDGE_FLOORS;
    case_list made = {0};
    for (size_t i = 0; i < names.count; i++) {
        size_t row = 0;
        while (strcmp(rows[row].name, names.items[i]) != 0)
            row++;
        for (size_t part = first; part < end && rows[row].part_name(part); part++) {
            rows[row].add((builder){&made, wanted.seed, wanted.source, part,
                                    smaller(most, JUDGE_FLOORS), most});
            added = rows[row].part_name(part);
        }
    }
    /* Some rows have cases of fixed sizes, which a low limit rules out. */
    for (size_t i = 0; i < made.count; i++)
        if (made.items[i].floors <= most)
            case_list_add(list, made.items[i]);
    case_list_free(&made);
    return added;
}

void catalogue_add(case_list *list, catalogue_query wanted)
{
    add_rows(list, wanted, 0, SIZE_MAX);
}

const char *catalogue_add_part(case_list *list, catalogue_query wanted, size_t part)
{
    return add_rows(list, wanted, part, part + 1);
}
