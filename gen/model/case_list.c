#include "gen/model/case_list.h"

#include "support/allocate.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

const lift_case *find_case(case_span cases, size_t index)
{
    FOR_EACH (c, cases)
        if (c->floors > 0 && index-- == 0)
            return c;
    return NULL;
}

size_t count_separators(case_span cases)
{
    size_t count = 0;
    FOR_EACH (c, cases)
        count += c->floors == 0;
    return count;
}

size_t count_floors(case_span cases)
{
    size_t floors = 0;
    for (size_t i = 0; i < cases.count; i++)
        floors += cases.items[i].floors;
    return floors;
}

uint32_t get_max_floors(case_span cases)
{
    uint32_t largest = 0;
    for (size_t i = 0; i < cases.count; i++)
        largest = MAX(largest, cases.items[i].floors);
    return largest;
}

uint32_t *case_list_room(case_list *list, uint32_t floors)
{
    if (!list->jumps || list->floors + floors > list->jump_capacity) {
        list->jump_capacity += list->floors + floors + 1;
        list->jumps = reallocate(list->jumps, list->jump_capacity, sizeof *list->jumps);
        const uint32_t *k = list->jumps;
        for (size_t i = 0; i < list->count; k += list->items[i++].floors)
            list->items[i].k = k;
    }
    return list->jumps + list->floors;
}

void case_list_add(case_list *list, lift_case building)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 1;
        list->items = reallocate(list->items, list->capacity, sizeof *list->items);
    }
    uint32_t *room = case_list_room(list, building.floors);
    building.k = memmove(room, building.k, building.floors * sizeof *room);
    list->items[list->count++] = building;
    list->floors += building.floors;
}

void case_list_add_all(case_list *list, case_span cases)
{
    for (size_t i = 0; i < cases.count; i++)
        case_list_add(list, cases.items[i]);
}

void case_list_clear(case_list *list)
{
    list->count = list->floors = 0;
}

void case_list_free(case_list *list)
{
    free(list->items);
    free(list->jumps);
    *list = (case_list){0};
}

uint64_t span_digest(case_span cases, const int32_t *answers)
{
    uint64_t sum = 0, jumps = 0;
    for (size_t i = 0; i < cases.count; i++) {
        const lift_case *c = &cases.items[i];
        if (i == 0 || c->k != c[-1].k || c->floors != c[-1].floors) /* cases may share a building */
            jumps = XXH3_64bits(c->k, c->floors * sizeof *c->k);
        const uint64_t key[] = {jumps, c->from | (uint64_t)c->to << 32,
                                answers ? (uint32_t)answers[i] : 0};
        sum += XXH3_64bits(key, sizeof key);
    }
    return sum;
}

uint64_t case_hash(const lift_case *building)
{
    return span_digest((case_span){building, 1}, NULL);
}
