/* A right solver with a habit that a harness has to allow for, switched on by a macro. */
#include <lift.h>

#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static size_t scratch_bytes(uint32_t floors)
{
    return lift_solver_find("queue")->scratch_bytes(floors);
}

#ifdef POOL
static sem_t given, done;

/* Each job takes 8 MB and 2 ms of CPU time. */
static void *serve(void *unused)
{
    for (char *volatile memory = NULL;; sem_post(&done)) {
        sem_wait(&given);
        memory = memset(realloc(memory, 8 << 20), 1, 8 << 20);
        for (const clock_t end = clock() + CLOCKS_PER_SEC / 500; clock() < end;)
            continue;
    }
    return unused;
}

__attribute__((constructor)) static void start_up(void)
{
    pthread_t thread;
    puts("pool ready");
    setlocale(LC_ALL, "C.UTF-8");
    pthread_create(&thread, NULL, serve, NULL);
}
#endif

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
#ifdef POOL
    sem_post(&given);
    sem_wait(&done);
#else /* it prints a line for each call: its process, its cores, and a hash of each case */
    cpu_set_t cores;
    sched_getaffinity(0, sizeof cores, &cores);
    printf("call %d %d", getpid(), CPU_COUNT(&cores));
    for (const lift_case *c = cases; c < cases + count; c++) {
        unsigned long long hash = c->from * 1000003ULL + c->to;
        for (uint32_t floor = 0; floor < c->floors; floor++)
            hash = (hash + c->k[floor] + 1) * 0x9e3779b97f4a7c15;
        printf(" %llx", hash);
    }
    putchar('\n');
#endif
    lift_solver_find("queue")->solve(cases, count, answers, scratch);
}

const lift_solver lift_plugin = {LIFT_ABI, "habits", "", 0, scratch_bytes, solve};
