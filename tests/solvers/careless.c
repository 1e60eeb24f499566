/* Plugins whose single calls give right answers, each with one fault switched on by -DFAULT=name.
 */
#include <lift.h>

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define QUOTED(name) #name
#define NAME_OF(name) QUOTED(name)
#define HAS(fault) (strcmp(NAME_OF(FAULT), #fault) == 0)

static size_t scratch_bytes(uint32_t floors)
{
    if (HAS(scratch_crashes_always) || (HAS(scratch_crashes) && floors > 100))
        abort();
    for (volatile uint32_t size = floors; HAS(scratch_hangs) && size > 100;)
        continue;
    return lift_solver_find("queue")->scratch_bytes(floors);
}

static void touch_memory(uint32_t floors)
{
    static volatile char marks[300];
    volatile char *volatile through_pointer = marks; /* NOLINT(*DeadStores) */
    if (HAS(past_static_array) && floors <= sizeof marks)
        through_pointer[floors] = 1;
    if (HAS(past_heap_block)) {
        through_pointer = (volatile char *)malloc(floors);
        through_pointer[floors == 7 ? floors : 0] = 1;
        free((void *)through_pointer);
    }
    volatile int32_t sum = INT32_MAX - 5;
    if (HAS(overflows))
        sum = sum + (int32_t)floors;
    assert(!HAS(asserts) || floors != 7);
}

static void solve(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    static lift_case last;
    static int32_t last_answer;
    for (size_t i = 0; i < count; i++) {
        const lift_case c = cases[i];
        touch_memory(c.floors);
        if (!HAS(caches_by_address) || c.k != last.k || c.floors != last.floors ||
            c.from != last.from || c.to != last.to)
            lift_solver_find("queue")->solve(&c, 1, &last_answer, scratch);
        last = c;
        answers[i] = last_answer;
    }
}

const lift_solver lift_plugin = {LIFT_ABI, "careless", "wrong on purpose", 0, scratch_bytes, solve};
