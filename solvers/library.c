/* The functions of lift.h that check their input and allocate their memory. */
#include "certificate.h"
#include "distances.h"
#include "isa.h"

#include <stdlib.h>

enum { STACK_SCRATCH_BYTES = 16 << 10, CHECKED_SLOTS = 61 };

/* Of vector/auto.c. */
extern const lift_solver ISA_VARIANTS(, lift_auto);
typedef size_t size_function(uint32_t floors);
size_function ISA_VARIANTS(, lift_get_single_case_bytes);
typedef bool jump_check(const uint32_t *k, uint32_t floors);
jump_check ISA_VARIANTS(, lift_are_jumps_valid);

static bool is_case_valid(const lift_case *c, bool checks_jumps)
{
    static jump_check *const checks[] = {ISA_VARIANTS(, lift_are_jumps_valid)};
    return c->k && c->floors <= LIFT_MAX_FLOORS && c->from < c->floors && c->to < c->floors &&
           (!checks_jumps || checks[lift_isa_best()](c->k, c->floors));
}

static int32_t solve_valid_cases(const lift_case *cases, size_t count, uint32_t max_floors,
                                 int32_t *answers)
{
    static const lift_solver *const solvers[] = {ISA_VARIANTS(&, lift_auto)};
    static size_function *const single_sizes[] = {ISA_VARIANTS(, lift_get_single_case_bytes)};
    const unsigned level = lift_isa_best();
    const size_t bytes =
        (count == 1 ? single_sizes[level] : solvers[level]->scratch_bytes)(max_floors);
    alignas(LIFT_SCRATCH_ALIGNMENT) unsigned char small[STACK_SCRATCH_BYTES];
    void *scratch = bytes > sizeof small ? aligned_alloc(LIFT_SCRATCH_ALIGNMENT, bytes) : small;
    if (!scratch)
        return LIFT_NO_MEMORY;
    solvers[level]->solve(cases, count, answers, scratch);
    if (bytes > sizeof small)
        free(scratch);
    return 0;
}

int32_t lift_solve(const uint32_t *k, uint32_t floors, uint32_t from, uint32_t to)
{
    const lift_case c = {k, floors, from, to};
    int32_t answer = LIFT_INVALID;
    return is_case_valid(&c, true) && solve_valid_cases(&c, 1, floors, &answer) != 0
               ? LIFT_NO_MEMORY
               : answer;
}

/* A building that many cases share is checked once. */
int32_t lift_solve_batch(const lift_case *cases, size_t count, int32_t *answers)
{
    if (count == 0 || !cases || !answers)
        return count == 0 ? 0 : LIFT_INVALID;
    const lift_case *checked[CHECKED_SLOTS] = {};
    uint32_t max_floors = 0;
    for (const lift_case *c = cases; c < cases + count; c++) {
        const lift_case **slot = &checked[(uintptr_t)c->k % CHECKED_SLOTS];
        if (!is_case_valid(c, !*slot || (*slot)->k != c->k || (*slot)->floors != c->floors))
            return LIFT_INVALID;
        *slot = c;
        max_floors = c->floors > max_floors ? c->floors : max_floors;
    }
    return solve_valid_cases(cases, count, max_floors, answers);
}

int32_t lift_compute_distances(const uint32_t *k, uint32_t floors, uint32_t from,
                               int32_t *distances)
{
    const lift_case c = {k, floors, from, from};
    if (!distances || !is_case_valid(&c, true))
        return LIFT_INVALID;
    uint32_t *queue = malloc(get_distance_queue_bytes(floors));
    if (!queue)
        return LIFT_NO_MEMORY;
    for (distance_search search = distances_start(&c, distances, queue); search.head < search.tail;)
        distances_expand(&search);
    free(queue);
    return 0;
}

int32_t lift_find_route(const uint32_t *k, uint32_t floors, uint32_t from, uint32_t to,
                        uint32_t *route)
{
    const lift_case c = {k, floors, from, to};
    if (!route || !is_case_valid(&c, true))
        return LIFT_INVALID;
    void *scratch = aligned_alloc(LIFT_SCRATCH_ALIGNMENT, lift_prove_bytes(floors));
    if (!scratch)
        return LIFT_NO_MEMORY;
    const lift_certificate proof = lift_prove(&c, scratch);
    if (proof.answer > 0)
        memcpy(route, lift_certificate_route(&proof), ((size_t)proof.answer + 1) * sizeof *route);
    else if (proof.answer == 0)
        route[0] = from;
    free(scratch);
    return proof.answer;
}
