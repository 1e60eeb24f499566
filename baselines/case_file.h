/* Reads cases of one size from standard input, and feeds them to a solver as a caller would. */
#ifndef LIFT_CASE_FILE_H
#define LIFT_CASE_FILE_H

#include <lift.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_SIZE = 75, FLOORS = 200, MAX_BATCHES = 512 };

typedef struct stored_batch {
    uint32_t k[BATCH_SIZE][FLOORS];
    lift_case cases[BATCH_SIZE];
} stored_batch;

static stored_batch stored_batches[MAX_BATCHES], current_batch;

/* Returns the number of complete batches. */
static inline size_t read_batches(void)
{
    size_t count = 0;
    for (unsigned floors, from, to; count < (size_t)MAX_BATCHES * BATCH_SIZE &&
                                    scanf("%u %u %u", &floors, &from, &to) == 3 && floors == FLOORS;
         count++) {
        stored_batch *batch = &stored_batches[count / BATCH_SIZE];
        const lift_case building = {current_batch.k[count % BATCH_SIZE], floors, from - 1, to - 1};
        batch->cases[count % BATCH_SIZE] = building;
        for (unsigned floor = 0; floor < floors; floor++)
            if (scanf("%u", &batch->k[count % BATCH_SIZE][floor]) != 1)
                return 0;
    }
    return count / BATCH_SIZE;
}

/* Copies the batch into the one buffer, which leaves it in the cache. */
static inline const lift_case *load_batch(size_t index)
{
    memcpy(&current_batch, &stored_batches[index], sizeof current_batch);
    return current_batch.cases;
}

static inline void *allocate_scratch(const lift_solver *solver)
{
    return aligned_alloc(LIFT_SCRATCH_ALIGNMENT,
                         (solver->scratch_bytes(FLOORS) / LIFT_SCRATCH_ALIGNMENT + 1) *
                             LIFT_SCRATCH_ALIGNMENT);
}

#endif
