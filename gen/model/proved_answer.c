#include "gen/model/proved_answer.h"

#include "gen/model/mutable_case.h"

#include <string.h>

bool oracle_prove(const lift_case *building, pages *scratch, lift_certificate *proof, error *err)
{
    if (!pages_reserve(scratch, lift_prove_bytes(building->floors), err))
        return false;
    *proof = lift_prove(building, scratch->start);
    return lift_certificate_holds(building, proof, scratch->start) ||
           FAIL(err,
                "the checker refused a certificate for %u floors: a fault in bench or in this "
                "machine",
                building->floors);
}

/* Distances are shortest if no move gains more than one, and each but A's follows from a move. */
bool prove_shared_answers(case_span cases, void *scratch, int32_t *answers)
{
    const lift_case *c = cases.items;
    uint32_t *distances = scratch;
    reached_floors(c, distances + c->floors, distances);
    bool *has_parent = memset(distances + c->floors, 0, c->floors), holds = distances[c->from] == 0;
    has_parent[c->from] = true;
    for (uint32_t floor = 0; floor < c->floors; floor++) {
        for (uint32_t move = 0; move < 2 && distances[floor] != UINT32_MAX; move++) {
            const uint32_t next = move_from(c, floor, move);
            if (next < c->floors) {
                holds &= distances[next] <= distances[floor] + 1;
                has_parent[next] |= distances[next] == distances[floor] + 1;
            }
        }
    }
    for (uint32_t floor = 0; floor < c->floors; floor++)
        holds &= has_parent[floor] == (distances[floor] != UINT32_MAX);
    for (size_t i = 0; i < cases.count; i++)
        answers[i] = (int32_t)distances[c[i].to];
    return holds;
}
