#include "support/parallel.h"

#include "support/allocate.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

typedef struct loop_state {
    const parallel_loop *loop;
    _Atomic uint64_t next_index;
    atomic_uint next_thread, finished_threads;
    atomic_bool is_stopped;
} loop_state;

static void run_iterations(loop_state *state, unsigned thread)
{
    const parallel_loop *loop = state->loop;
    for (uint64_t index; !state->is_stopped && (index = state->next_index++) < loop->count;)
        if (!loop->run_iteration(loop->context, thread, index))
            state->is_stopped = true;
    if (loop->finish_thread)
        loop->finish_thread(loop->context, thread);
    state->finished_threads++;
}

static void *run_thread(void *context)
{
    loop_state *state = context;
    run_iterations(state, state->next_thread++);
    return NULL;
}

uint64_t parallel_for(const parallel_loop *loop)
{
    loop_state state = {.loop = loop, .next_thread = !loop->poll};
    const size_t thread_count = MIN(loop->thread_count, loop->count);
    pthread_t *threads = allocate(thread_count, sizeof *threads);
    size_t created = 0;
    while (created + !loop->poll < thread_count &&
           pthread_create(&threads[created], NULL, run_thread, &state) == 0)
        created++;
    if (!loop->poll || created == 0)
        run_iterations(&state, 0);
    for (; loop->poll && state.finished_threads < created;
         nanosleep(&(struct timespec){.tv_nsec = 5'000'000}, NULL))
        loop->poll(loop->context);
    for (size_t i = 0; i < created; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    return MIN(state.next_index, loop->count);
}
