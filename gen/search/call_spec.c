#include "gen/search/call_spec.h"

#include <stdlib.h>

enum { CASE_COST = 16, CALL_COST = 1024 };

/* Building number `index` has a stream of its own, which gives its size first. */
static uint32_t start_building(const call_part *part, uint32_t index, random_stream *random)
{
    *random = (random_stream){random_next(&(random_stream){(uint64_t)part->seed << 32 | index})};
    if (part->min_floors == 0 || part->min_floors >= part->floors)
        return part->floors;
    const uint32_t sizes = part->floors - part->min_floors + 1;
    return part->min_floors +
           (random_one_in(random, 2) ? random_below(random, sizes) : draw_scale(random, sizes) - 1);
}

/* Most keep the start, as a caller who asks about one building would. */
static lift_case draw_query(lift_case last, uint32_t mode, random_stream *random)
{
    if (mode == 0 || (mode == 1 && random_one_in(random, 2)))
        last.from = random_below(random, last.floors);
    if (mode > 1 || random_one_in(random, 2))
        last.to = random_below(random, last.floors);
    return last;
}

/* Some lower floors of its building, which has `max`; or all, if a jump is too long for those. */
static lift_case truncate_building(lift_case c, uint32_t max, random_stream *random)
{
    const uint32_t floors = random_between(random, 1, max);
    for (uint32_t floor = 0; floor < floors; floor++)
        if (c.k[floor] > floors)
            return (lift_case){c.k, max, c.from, c.to};
    return (lift_case){c.k, floors, smaller(c.from, floors - 1), smaller(c.to, floors - 1)};
}

/* A solver that loses a floor is wrong only for goals whose every shortest route needs it. Floors
 * are most often lost at the ends of a level, and deep goals depend on the most levels. */
static void add_goals(lift_case building, uint32_t count, lift_case *cases, random_stream *random)
{
    const bfs_result bfs = run_bfs(building);
    const uint32_t *order = bfs.order, *levels = bfs.presses, reached = bfs.reached_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = reached - 1 - random_below(random, random_between(random, 1, reached));
        const uint32_t level = levels[order[index]];
        while (i % 4 == 0 && index + 1 < reached && levels[order[index + 1]] == level)
            index++;
        while (i % 4 == 1 && index > 0 && levels[order[index - 1]] == level)
            index--;
        cases[i] = building;
        cases[i].to = i % 16 == 15 ? random_below(random, building.floors) : order[index];
    }
    free(bfs.order);
}

/* One of the two floors is a few presses from A, so that the answer often changes. */
static lift_case make_variant(const lift_case *building, uint32_t *k, random_stream *random)
{
    const mutable_case b = case_copy(building, k);
    uint32_t floor = b.from;
    for (uint32_t steps = draw_scale(random, 64) - 1; steps > 0; steps--) {
        const uint32_t next = move_from(building, floor, random_below(random, 2));
        floor = next < b.floors && next != b.to ? next : floor;
    }
    const uint32_t other = random_below(random, b.floors), sum = k[floor] + k[other],
                   jump = random_one_in(random, 2) ? k[other] : floors_apart(floor, b.to);
    if (other != floor && sum - jump <= b.floors) {
        k[floor] = jump;
        k[other] = sum - jump;
    }
    return case_view(&b);
}

/* Queries on one building stay together. */
static int compare_by_size(const void *one, const void *other)
{
    const lift_case *a = one, *b = other;
    if (a->floors != b->floors)
        return a->floors < b->floors ? -1 : 1;
    if (a->k != b->k)
        return a->k < b->k ? -1 : 1;
    return a->from != b->from ? (a->from < b->from ? -1 : 1) : (a->to > b->to) - (a->to < b->to);
}

static void reorder_cases(lift_case *cases, uint32_t count, uint32_t order, random_stream *random)
{
    if (order == ORDER_SMALLEST_FIRST || order == ORDER_LARGEST_FIRST)
        qsort(cases, count, sizeof *cases, compare_by_size);
    const uint32_t swaps = order == ORDER_SHUFFLED        ? count
                           : order == ORDER_LARGEST_FIRST ? count / 2
                                                          : 0;
    for (uint32_t i = 0; i < swaps; i++) {
        lift_case *other =
            &cases[order == ORDER_SHUFFLED ? random_below(random, i + 1) : count - 1 - i];
        const lift_case moved = cases[i];
        cases[i] = *other;
        *other = moved;
    }
}

void call_spec_build(const call_spec *spec, lift_case *cases, uint32_t *jumps)
{
    lift_case *next = cases;
    random_stream random = {0};
    for (const call_part *part = spec->parts; part < spec->parts + CALL_PARTS; part++) {
        for (uint32_t index = 0; index < part->count; index++) {
            call_part own = *part;
            own.floors = start_building(part, index, &random);
            lift_case building = make_building(own, get_kept_building(spec), jumps, &random);
            *next++ = building;
            jumps += own.floors;
            for (uint32_t i = 0; i < part->query_count; i++, next++) {
                *next = draw_query(next[-1], 3 - (part->seed + index) % 4, &random);
                if (part->min_floors && part->seed % TRUNCATING_SEED_DIVISOR == 0)
                    *next = truncate_building(*next, own.floors, &random);
            }
            if (part->goal_count > 0)
                add_goals(building, part->goal_count, next, &random);
            next += part->goal_count;
            for (uint32_t i = 0; i < part->variant_count; i++, jumps += own.floors)
                *next++ = building = make_variant(&building, jumps, &random);
        }
    }
    reorder_cases(cases, (uint32_t)(next - cases), spec->order % ORDERS, &random);
}

bool call_spec_needs_kept(const call_spec *spec)
{
    bool needs = false;
    for (const call_part *part = spec->parts; part < spec->parts + CALL_PARTS; part++)
        needs |= part->count > 0 && part->shape % SHAPES == SHAPE_KEPT;
    return needs;
}

static uint64_t count_cases_per_building(const call_part *part)
{
    return (uint64_t)1 + part->query_count + part->goal_count + part->variant_count;
}

uint64_t count_spec_cases(const call_spec *spec)
{
    uint64_t cases = 0;
    for (const call_part *part = spec->parts; part < spec->parts + CALL_PARTS; part++)
        cases += part->count * count_cases_per_building(part);
    return cases;
}

uint64_t count_spec_jumps(const call_spec *spec)
{
    uint64_t jumps = 0;
    for (const call_part *part = spec->parts; part < spec->parts + CALL_PARTS; part++)
        for (uint32_t index = 0; index < part->count; index++)
            jumps += start_building(part, index, &(random_stream){}) *
                     (part->variant_count + UINT64_C(1));
    return jumps;
}

uint64_t estimate_spec_cost(const call_spec *spec)
{
    double cost = CALL_COST;
    for (const call_part *part = spec->parts; part < spec->parts + CALL_PARTS; part++) {
        const double floors =
            part->min_floors ? (smaller(part->min_floors, part->floors) * 2.0 + part->floors) / 3
                             : part->floors;
        cost += (double)(part->count * count_cases_per_building(part)) * (floors + CASE_COST);
    }
    return (uint64_t)MIN(cost, 0x1p62);
}
