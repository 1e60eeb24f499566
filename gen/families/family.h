/* The families of generated cases. */
#ifndef LIFT_FAMILY_H
#define LIFT_FAMILY_H

#include "gen/model/mutable_case.h"
#include "gen/model/random.h"

typedef struct family {
    const char *name;
    const char *shape;
    void (*build)(mutable_case *building, random_stream *random);
    /* Only where searches take far less time than building: picks other ends in a building. */
    void (*ask)(mutable_case *building, random_stream *random);
} family;

/* Ends with a NULL name. Stored seeds and digests rest on the default set, which is the first rows.
 * Any other family runs only where it is named. */
extern const family families[];
enum { DEFAULT_FAMILIES = 9 };

/* NULL if unknown. */
const family *family_find(const char *name);

/* Writes case number `index` into k[0..floors), in O(floors) time and no other memory. The result
 * depends on the arguments alone. */
mutable_case family_case(const family *shape, uint64_t seed, uint32_t floors, uint64_t index,
                         uint32_t *k);

/* The same for a family that can `ask`, but k[0..floors) is one of its buildings already. */
mutable_case family_question(const family *shape, uint64_t seed, uint32_t floors, uint64_t index,
                             uint32_t *k);

/* Appends that case to `list`. */
void family_add(case_list *list, const family *shape, uint64_t seed, uint32_t floors,
                uint64_t index);

#endif
