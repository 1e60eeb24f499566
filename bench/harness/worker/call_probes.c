#include "bench/harness/worker/call_probes.h"

#include "bench/harness/worker/tracer.h"

#include <alloca.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <string.h>

enum {
    MIN_LEAK_REPEATS = 16, /* a pool of buffers must have time to fill */
    MAX_LEAK_REPEATS = 256,
    LEAK_FLOORS = 1 << 20, /* in all repeats, above the minimum */
    TRACKED_BLOCKS = 4093,
    FLAG_ROUNDS = 8,
    POISONED_STACK_BYTES = 1 << 16,
    FRAME_GAP = 256
};

static atomic_long live_blocks;
static atomic_bool is_tracking;
static const volatile void *_Atomic tracked_blocks[TRACKED_BLOCKS]; /* a sample, by address */
static int stack_poison;                                            /* 0 for none */

static void record_allocation(const volatile void *block, size_t)
{
    live_blocks++;
    const volatile void *empty = NULL;
    if (is_tracking)
        atomic_compare_exchange_strong(&tracked_blocks[(uintptr_t)block % TRACKED_BLOCKS], &empty,
                                       block);
}

static void record_release(const volatile void *block)
{
    live_blocks--;
    atomic_compare_exchange_strong(&tracked_blocks[(uintptr_t)block % TRACKED_BLOCKS], &block,
                                   NULL);
}

long count_live_blocks(void)
{
    static bool has_hooks;
    if (!has_hooks) {
        int (*install)(void (*)(const volatile void *, size_t), void (*)(const volatile void *));
        *(void **)&install = dlsym(RTLD_DEFAULT, "__sanitizer_install_malloc_and_free_hooks");
        if (install)
            install(record_allocation, record_release);
        has_hooks = true;
    }
    return live_blocks;
}

/* Only the first repeat's blocks are tracked, so those that a later call frees are not shown. */
bool detect_leak(const repeatable_call *call)
{
    const size_t repeats = MAX(MIN(LEAK_FLOORS / call->floors, MAX_LEAK_REPEATS), MIN_LEAK_REPEATS);
    for (size_t i = 0; i < TRACKED_BLOCKS; i++)
        atomic_store_explicit(&tracked_blocks[i], NULL, memory_order_relaxed);
    for (size_t i = 0; i < repeats; i++) {
        const long before = live_blocks;
        is_tracking = i == 0;
        const bool has_passed = call->repeat(call->context);
        is_tracking = false;
        if (!has_passed || live_blocks <= before)
            return false;
    }
    void (*describe)(const volatile void *);
    *(void **)&describe = dlsym(RTLD_DEFAULT, "__asan_describe_address");
    size_t index = 0;
    while (index < TRACKED_BLOCKS && !tracked_blocks[index])
        index++;
    if (describe && index < TRACKED_BLOCKS)
        describe(tracked_blocks[index]);
    return true;
}

static void print_source_line(void *address)
{
    void (*symbolize)(void *, const char *, char *, size_t);
    *(void **)&symbolize = dlsym(RTLD_DEFAULT, "__sanitizer_symbolize_pc");
    char line[4096] = "";
    if (symbolize)
        symbolize(address, "in %f %s:%l", line, sizeof line);
    fprintf(stderr, "a branch depends on an uninitialized variable %s\n", line);
}

/* A site that tests real data may see either poison, but does not follow it in every round. */
bool detect_uninitialized_flag(const repeatable_call *call)
{
    static solver_trace trace;
    static int matches[MAX_SITES];
    memset(matches, 0, sizeof matches);
    tracer_report(&trace);
    uint32_t suspect = 0;
    for (int round = 0; round < FLAG_ROUNDS && suspect != MAX_SITES; round++) {
        stack_poison = round % 2 ? SECOND_STACK_POISON : FIRST_STACK_POISON;
        const bool has_passed = call->repeat(call->context);
        stack_poison = 0;
        tracer_report(&trace);
        suspect = MAX_SITES;
        for (uint32_t i = 0; has_passed && i < trace.count; i++) {
            matches[i] += (trace.sites[i].outcomes & (SAW_FIRST_POISON | SAW_SECOND_POISON)) ==
                          (round % 2 ? SAW_SECOND_POISON : SAW_FIRST_POISON);
            suspect = matches[i] > round ? i : suspect;
        }
    }
    if (suspect != MAX_SITES)
        print_source_line(get_site_address(&trace.sites[suspect]));
    return suspect != MAX_SITES;
}

[[gnu::noinline, gnu::no_sanitize_address]] static void poison_stack(void)
{
    volatile unsigned char bytes[POISONED_STACK_BYTES];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)stack_poison;
}

[[gnu::no_sanitize_address]] void call_solver(const lift_solver *solver, const solver_call *call)
{
    if (stack_poison) {
        poison_stack();
        *(volatile char *)alloca(FRAME_GAP) =
            0; /* skips the top of that frame, which is no array */
    }
    solver->solve(call->cases.items, call->cases.count, call->answers, call->scratch);
    atomic_signal_fence(memory_order_seq_cst); /* a tail call would undo the gap */
}
