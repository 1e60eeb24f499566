/* A hash table groups the cases. Each slot has the last case of a group, and that case's answer has
 * the index of the one before. */
#include "shared_search.h"

#include "distances.h"

enum { MAX_SLOTS = 1024, NO_CASE = -1 };

size_t lift_get_shared_search_bytes(uint32_t floors)
{
    return 2 * get_distance_queue_bytes(floors < MAX_SHARED_FLOORS ? floors : MAX_SHARED_FLOORS);
}

/* Returns whether the group was large enough to be answered. */
static bool answer_group(const lift_case *cases, int32_t last, int32_t *answers, void *scratch)
{
    int count = 0;
    for (int32_t i = last; i != NO_CASE && count < MIN_SHARED_CASES; i = answers[i])
        count++;
    const uint32_t floors = cases[last].floors;
    const bool is_shared = count == MIN_SHARED_CASES && floors <= MAX_SHARED_FLOORS;
    distance_search search = {};
    if (is_shared)
        search = distances_start(&cases[last], scratch,
                                 (void *)((char *)scratch + get_distance_queue_bytes(floors)));
    for (int32_t i = last, previous; i != NO_CASE; i = previous) {
        while (search.head < search.tail && search.distances[cases[i].to] < 0)
            distances_expand(&search);
        previous = answers[i];
        answers[i] = is_shared ? search.distances[cases[i].to] : UNDECIDED;
    }
    return is_shared;
}

/* Inserts cases until half of the slots are used, and returns the index of the first one left. */
static size_t group_cases(const lift_case *cases, size_t first, size_t count, int32_t *answers,
                          int32_t *slots, size_t slot_count)
{
    memset(slots, 0xff, slot_count * sizeof *slots);
    for (size_t group_count = 0; first < count && group_count < slot_count / 2; first++) {
        const lift_case c = cases[first];
        size_t slot =
            ((uintptr_t)c.k + c.from + ((uint64_t)c.floors << 20)) * 0x9e3779b97f4a7c15 >> 54;
        for (slot &= slot_count - 1; slots[slot] != NO_CASE; slot = (slot + 1) & (slot_count - 1))
            if (cases[slots[slot]].k == c.k && cases[slots[slot]].from == c.from &&
                cases[slots[slot]].floors == c.floors)
                break;
        group_count += slots[slot] == NO_CASE;
        answers[first] = slots[slot];
        slots[slot] = (int32_t)first;
    }
    return first;
}

bool lift_answer_shared_cases(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    /* Most callers' buildings lie at ascending addresses, and so are all different. */
    size_t repeat_count = 0, slot_count = 2;
    for (size_t i = 1; i < count; i++)
        repeat_count += (uintptr_t)cases[i].k <= (uintptr_t)cases[i - 1].k;
    if (repeat_count < MIN_SHARED_CASES - 1 || count > INT32_MAX)
        return false;
    while (slot_count < MAX_SLOTS && slot_count < 2 * count)
        slot_count *= 2;
    int32_t slots[MAX_SLOTS];
    bool has_shared = false;
    for (size_t first = 0; first < count;) {
        first = group_cases(cases, first, count, answers, slots, slot_count);
        for (size_t slot = 0; slot < slot_count; slot++)
            if (slots[slot] != NO_CASE)
                has_shared |= answer_group(cases, slots[slot], answers, scratch);
    }
    return has_shared;
}
