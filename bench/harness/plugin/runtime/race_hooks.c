/* Linked into the build with ThreadSanitizer, with --wrap for each function of RACE_HOOKS in
 * plugin_build.h. It must compile as C99 and as C++. */
#include <stdint.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker names these */
#define HOOK __attribute__((no_sanitize("thread")))

void __tsan_acquire(void *object);
void __tsan_release(void *object);

enum { SITE_COUNT = 61, DELAY_PERIOD = 2048 };

/* An update that is split over two atomic operations is a race only if another thread runs between
 * them. So a thread sleeps the first time that it passes each operation, and now and then later. */
HOOK static void delay_sometimes(const void *site)
{
    static __thread unsigned counts[SITE_COUNT];
    static const struct timespec delay = {0, 20000};
    if (counts[(uintptr_t)site % SITE_COUNT]++ % DELAY_PERIOD == 0)
        nanosleep(&delay, NULL);
}

#define DELAY_AFTER(name, type, parameters, arguments)                                             \
    type __real___tsan_##name parameters;                                                          \
    HOOK type __wrap___tsan_##name parameters                                                      \
    {                                                                                              \
        const type value = __real___tsan_##name arguments;                                         \
        delay_sometimes(__builtin_return_address(0));                                              \
        return value;                                                                              \
    }
#define DELAY_ATOMICS(bits)                                                                        \
    DELAY_AFTER(atomic##bits##_load, uint##bits##_t, (void *object, int order), (object, order))   \
    DELAY_AFTER(atomic##bits##_fetch_add, uint##bits##_t,                                          \
                (void *object, uint##bits##_t term, int order), (object, term, order))

DELAY_ATOMICS(32)
DELAY_ATOMICS(64)

/* ThreadSanitizer sees neither fences nor the inside of libgomp. Each counts as synchronization
 * with all others, which may hide a race but never invents one. */
static char sync_object;

HOOK void __wrap___tsan_atomic_thread_fence(int order)
{
    (void)order;
    __tsan_acquire(&sync_object);
    __tsan_release(&sync_object);
    __sync_synchronize();
}

#ifdef _OPENMP
/* These take one pointer or nothing. */
#define SYNCHRONIZE(name)                                                                          \
    void __real_##name(void *argument);                                                            \
    HOOK void __wrap_##name(void *argument)                                                        \
    {                                                                                              \
        __tsan_release(&sync_object);                                                              \
        __real_##name(argument);                                                                   \
        __tsan_acquire(&sync_object);                                                              \
    }

SYNCHRONIZE(GOMP_barrier)
SYNCHRONIZE(GOMP_loop_end)
SYNCHRONIZE(GOMP_critical_start)
SYNCHRONIZE(GOMP_critical_end)
SYNCHRONIZE(GOMP_critical_name_start)
SYNCHRONIZE(GOMP_critical_name_end)
SYNCHRONIZE(GOMP_atomic_start)
SYNCHRONIZE(GOMP_atomic_end)

typedef struct parallel_region {
    void (*body)(void *);
    void *data;
} parallel_region;

HOOK static void run_region(void *argument)
{
    parallel_region *region = (parallel_region *)argument;
    __tsan_acquire(&region->body);
    region->body(region->data);
    __tsan_release(&region->data);
}

void __real_GOMP_parallel(void (*body)(void *), void *data, unsigned thread_count, unsigned flags);

HOOK void __wrap_GOMP_parallel(void (*body)(void *), void *data, unsigned thread_count,
                               unsigned flags)
{
    parallel_region region = {body, data};
    __tsan_release(&region.body);
    __real_GOMP_parallel(run_region, &region, thread_count, flags);
    __tsan_acquire(&region.data);
}
#endif
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

#ifdef __cplusplus
}
#endif
