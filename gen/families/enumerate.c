#include "gen/families/enumerate.h"

uint64_t enumerate_count(uint32_t floors)
{
    uint64_t total = 0;
    for (uint64_t size = 1; size <= floors; size++) {
        uint64_t cases = size * size;
        for (uint64_t floor = 0; floor < size; floor++)
            cases *= size + 1;
        total += cases;
    }
    return total;
}

mutable_case enumerate_case(uint64_t ordinal, uint32_t *k)
{
    uint32_t floors = 1;
    while (ordinal >= enumerate_count(floors))
        floors++;
    ordinal -= enumerate_count(floors - 1);
    const mutable_case building = {k, floors, (uint32_t)(ordinal / floors % floors),
                                   (uint32_t)(ordinal % floors), ANSWER_UNKNOWN};
    ordinal /= (uint64_t)floors * floors;
    for (uint32_t floor = 0; floor < floors; floor++, ordinal /= floors + 1)
        k[floor] = (uint32_t)(ordinal % (floors + 1));
    return building;
}

bool enumerate_next(mutable_case *building)
{
    if (++building->to < building->floors)
        return false;
    building->to = 0;
    if (++building->from < building->floors)
        return false;
    building->from = 0;
    uint32_t floor = 0;
    for (; floor < building->floors && ++building->k[floor] > building->floors; floor++)
        building->k[floor] = 0;
    if (floor == building->floors && floor < MOST_ENUMERATED_FLOORS)
        building->k[building->floors++] = 0;
    return true;
}

void enumerate_into(case_list *list, uint32_t min, uint32_t max)
{
    uint32_t k[MOST_ENUMERATED_FLOORS];
    for (mutable_case next = enumerate_case(enumerate_count(min - 1), k); next.floors <= max;
         enumerate_next(&next))
        case_list_add(list, case_view(&next));
}
