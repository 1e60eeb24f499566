/* Proof of an answer in O(floors), for buildings too large for the reference. */
#ifndef LIFT_CERTIFICATE_H
#define LIFT_CERTIFICATE_H

#include "lift.h"

/* An entry of a ball is a floor and these two flags. */
#define LIFT_NEW_LEVEL 0x80000000U
#define LIFT_ON_ROUTE 0x40000000U
#define LIFT_FLOOR_OF(entry) ((entry) % LIFT_ON_ROUTE)

/* Every floor within some presses of one end, by level. The first entry is that end, and each later
 * level starts with a flag. A closed ball holds every floor that any number of presses connects. */
typedef struct lift_ball {
    uint32_t *entries;
    size_t count;
    bool is_closed;
} lift_ball;

/* If balls of radius r around the start and s around the goal share no floor, no route has r + s
 * presses or fewer; and if one of them is closed, there is no route. The flagged floors are a route
 * of r + s + 1 presses. A start that is the goal needs no proof. */
typedef struct lift_certificate {
    int32_t answer;
    lift_ball start, goal;
} lift_certificate;

/* Finds the answer and its certificate, which points into `scratch`. Nothing trusts this function:
 * only lift_certificate_holds makes its result a proof. Most scratch is usually left untouched. */
size_t lift_prove_bytes(uint32_t floors);
lift_certificate lift_prove(const lift_case *building, void *scratch);

/* `marks` has room for a bit a floor. It may be the start of the prover's scratch. */
bool lift_certificate_holds(const lift_case *building, const lift_certificate *proof, void *marks);

/* The answer + 1 floors of the route. They take the certificate's place. */
const uint32_t *lift_certificate_route(const lift_certificate *proof);

/* What a plain BFS has to do: the floors nearer to the start than the goal is, and their levels. */
typedef struct lift_work {
    uint64_t floors, levels;
} lift_work;

lift_work lift_count_work(const lift_case *building, void *scratch);

#endif
