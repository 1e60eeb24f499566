/* Queue BFS without branches: queue.h has its data and its step. */
#include "queue.h"

static int32_t solve_case(const lift_case *building, void *scratch)
{
    queue_search search = queue_start(building, scratch);
    while (queue_outcome(&search) == UNDECIDED)
        queue_level(&search);
    return queue_outcome(&search);
}

DEFINE_SOLVER(lift_queue, "queue", "queue BFS without branches", queue_bytes, solve_case);
