/* A plugin with one bug for each sanitizer, selected by the number of floors. It is built as the
 * user's plugin is, so it must compile as C99 and as C++. */
#include <lift.h>
#include <stdlib.h>
#ifdef PLANTS_RACE
#include <pthread.h>
#endif

static void *volatile last_block;
static volatile int sink;

static size_t get_scratch_bytes(uint32_t floors)
{
    return floors;
}

#ifdef PLANTS_RACE
static int is_written;

/* A relaxed atomic orders the two writes in time, and is no synchronization. */
static void *write_sink(void *argument)
{
    sink = 1;
    __atomic_store_n(&is_written, 1, __ATOMIC_RELAXED);
    return argument;
}
#endif

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    (void)count, (void)scratch;
    *answers = 0;
    last_block = calloc(1, 1);
    if (cases->floors == 2)
        sink = ((volatile unsigned char *)last_block)[cases->floors];
    if (cases->floors == 3)
        sink = 1 << 11 * cases->floors; /* NOLINT(clang-analyzer-core.BitwiseShift): planted */
    if (cases->floors != 4)
        free(last_block);
#ifdef PLANTS_RACE
    pthread_t thread;
    if (cases->floors == 5 && pthread_create(&thread, NULL, write_sink, NULL) == 0) {
        while (!__atomic_load_n(&is_written, __ATOMIC_RELAXED))
            continue;
        sink = 2;
        pthread_join(thread, NULL);
    }
#endif
}

const lift_solver lift_plugin = {LIFT_ABI, "self-test", "", 0, get_scratch_bytes, solve};
