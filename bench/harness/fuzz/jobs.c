#include "bench/harness/fuzz/jobs.h"

#include "support/clock.h"
#include "support/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct job_queue {
    session *session;
    job_list jobs;
    struct job_thread *threads;
    shard shard;
    uint64_t claimed_count, started_count; /* under the session's lock */
    atomic_bool has_error;
    error *err;
} job_queue;

typedef struct job_thread {
    job_queue *queue;
    worker_pool pool;
    _Atomic uint64_t job; /* UINT64_MAX between jobs */
} job_thread;

static void wait_for_earlier_jobs(void *context)
{
    const job_thread *self = context;
    const job_queue *queue = self->queue;
    for (size_t i = 0; i < queue->jobs.thread_count && isinf(queue->session->deadline); i++)
        while (queue->threads[i].job < self->job)
            nanosleep(&(struct timespec){.tv_nsec = 1'000'000}, NULL);
}

/* The job is claimed and published under one lock, so that no later job can overlook it. However
 * short the time, one job runs. */
static bool run_next_job(void *context, unsigned thread, uint64_t)
{
    job_queue *queue = context;
    job_thread *self = &queue->threads[thread];
    session *s = queue->session;
    pthread_mutex_lock(&s->lock);
    const double time = get_monotonic_time();
    const bool runs = get_active_solvers(s) & queue->jobs.targets &&
                      (queue->claimed_count == 0 || time < s->deadline);
    queue->started_count += runs;
    self->job = queue->shard.index - 1 + queue->claimed_count++ * queue->shard.count;
    s->options->triage.progress(queue->jobs.stage,
                                fmax((double)self->job / (double)queue->jobs.count,
                                     (time - s->start_time) / (s->deadline - s->start_time)));
    pthread_mutex_unlock(&s->lock);
    error err;
    if (runs &&
        !(queue->jobs.run(&self->pool, queue->jobs.context, self->job, &err) &&
          (!is_interrupted() || FAIL(&err, "interrupted"))) &&
        !atomic_exchange(&queue->has_error, true))
        *queue->err = err;
    self->job = UINT64_MAX;
    return runs && !queue->has_error;
}

static void free_pool(void *context, unsigned thread)
{
    pool_free(&((job_queue *)context)->threads[thread].pool);
}

bool run_jobs(session *s, job_list jobs, uint64_t *started_count, error *err)
{
    const shard part = jobs.is_unsharded ? (shard){1, 1} : s->options->shard;
    job_queue queue = {.session = s,
                       .jobs = jobs,
                       .shard = part,
                       .threads = allocate(jobs.thread_count, sizeof(job_thread)),
                       .err = err};
    for (job_thread *t = queue.threads; t < queue.threads + jobs.thread_count; t++)
        *t = (job_thread){
            .queue = &queue,
            .pool = {.session = s, .before_triage = wait_for_earlier_jobs, .context = t},
            .job = UINT64_MAX};
    parallel_for(
        &(parallel_loop){.count = howmany(jobs.count - MIN(part.index - 1, jobs.count), part.count),
                         .thread_count = jobs.thread_count,
                         .run_iteration = run_next_job,
                         .finish_thread = free_pool,
                         .context = &queue});
    free(queue.threads);
    *started_count = queue.started_count;
    return !queue.has_error;
}
