/* Two threads share a call's cases, through pthreads or OpenMP. With -DSHARES_TOTAL they add to one
 * plain variable. */
#include <lift.h>

#include <pthread.h>
#include <stdatomic.h>

typedef struct job {
    const lift_case *cases;
    int32_t *answers;
    size_t count;
    atomic_size_t next;
} job;

static volatile size_t total;

static void *solve_claimed_cases(void *argument)
{
    job *j = argument;
    for (;;) {
        const size_t i = atomic_fetch_add_explicit(&j->next, 1, memory_order_relaxed);
        if (i >= j->count)
            return NULL;
        const lift_case c = j->cases[i];
        j->answers[i] = lift_solve(c.k, c.floors, c.from, c.to);
    }
}

static void *run_thread(void *argument)
{
#ifdef SHARES_TOTAL
    total = total + 1;
#endif
    return solve_claimed_cases(argument);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    (void)scratch;
    job j = {cases, answers, count, 0};
#ifdef _OPENMP
#pragma omp parallel num_threads(2)
    {
        run_thread(&j);
#pragma omp barrier
#pragma omp critical
        total = total + (size_t)answers[count - 1];
    }
#else
    pthread_t thread;
    const int status = pthread_create(&thread, NULL, run_thread, &j);
    run_thread(&j);
    if (status == 0)
        pthread_join(thread, NULL);
    total = 0;
#endif
}

static size_t get_scratch_bytes(uint32_t floors)
{
    return floors;
}

const lift_solver lift_plugin = {LIFT_ABI, "parallel", "", 300, get_scratch_bytes, solve};
