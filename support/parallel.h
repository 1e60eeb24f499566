/* The one thread pool. */
#ifndef LIFT_PARALLEL_FOR_H
#define LIFT_PARALLEL_FOR_H

#include <stdint.h>

typedef struct parallel_loop {
    uint64_t count;
    unsigned thread_count; /* an upper bound; `thread` is below it */
    /* Returns false to stop the loop: no further index is claimed, but claimed ones still run. */
    bool (*run_iteration)(void *context, unsigned thread, uint64_t index);
    void (*finish_thread)(void *context, unsigned thread); /* optional; runs on that thread */
    /* Optional. The calling thread runs it periodically, instead of iterations. */
    void (*poll)(void *context);
    void *context;
} parallel_loop;

/* Claims the indices from 0 in ascending order, and returns how many ran. If threads cannot be
 * created, the calling thread does their work. Without `poll`, the calling thread is thread 0. */
uint64_t parallel_for(const parallel_loop *loop);

#endif
