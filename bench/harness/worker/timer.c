#include "bench/harness/worker/timer.h"

#include "bench/harness/statistics/statistics.h"

#include <linux/perf_event.h>
#include <math.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { CALIBRATION_CALLS = 33 };

static int open_counter(uint64_t event)
{
    struct perf_event_attr attributes = {.type = PERF_TYPE_HARDWARE,
                                         .size = sizeof attributes,
                                         .config = event,
                                         .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                        PERF_FORMAT_TOTAL_TIME_RUNNING,
                                         .inherit = 1,
                                         .exclude_kernel = 1,
                                         .exclude_hv = 1};
    return (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

static counter_reading read_counter(int counter)
{
    counter_reading reading;
    const bool ok = counter >= 0 && read(counter, &reading, sizeof reading) == sizeof reading;
    return ok ? reading : (counter_reading){};
}

double count_events(counter_reading before, counter_reading after)
{
    if (after.running <= before.running)
        return NAN;
    return (double)(after.count - before.count) * (double)(after.enabled - before.enabled) /
           (double)(after.running - before.running);
}

static int64_t read_nanoseconds(clockid_t clock)
{
    struct timespec time = {};
    clock_gettime(clock, &time);
    return time.tv_sec * (int64_t)1'000'000'000 + time.tv_nsec;
}

timer_sample time_call(const timer *t, const lift_solver *solver, const solver_call *call)
{
    /* The cheapest reading is innermost: the others are system calls. */
    const counter_reading misses_before = read_counter(t->miss_counter);
    const counter_reading cycles_before = read_counter(t->cycle_counter);
    int64_t cpu = -read_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    read_nanoseconds(CLOCK_MONOTONIC); /* brings the clock's own code into the cache */
    int64_t wall = -read_nanoseconds(CLOCK_MONOTONIC);
    solver->solve(call->cases.items, call->cases.count, call->answers, call->scratch);
    wall += read_nanoseconds(CLOCK_MONOTONIC);
    cpu += read_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    const double cycles = count_events(cycles_before, read_counter(t->cycle_counter));
    const double misses = count_events(misses_before, read_counter(t->miss_counter));
    const bool is_counted = !isnan(cycles + misses);
    return (timer_sample){
        .wall = fmax((double)wall - t->overhead.wall, 1),
        .cpu = fmax((double)cpu - t->overhead.cpu, 0),
        /* The CPU clock's interval encloses the wall clock's, so this is a lower bound. */
        .off_cpu = t->has_precise_cpu_clock && cpu > 0 ? fmax((double)(wall - cpu), 0) : 0,
        .cycles = is_counted ? fmax(cycles - t->overhead.cycles, 0) : 0,
        .branch_misses = is_counted ? misses : 0,
        .counted_cases = is_counted ? (double)call->cases.count : 0};
}

void add_sample(timer_sample *sum, timer_sample sample)
{
    sum->wall += sample.wall;
    sum->cpu += sample.cpu;
    sum->off_cpu += sample.off_cpu;
    sum->cycles += sample.cycles;
    sum->branch_misses += sample.branch_misses;
    sum->counted_cases += sample.counted_cases;
}

static void solve_nothing(const lift_case *, size_t, int32_t *, void *)
{
}

timer timer_open(void)
{
    timer t = {.cycle_counter = open_counter(PERF_COUNT_HW_CPU_CYCLES),
               .miss_counter = open_counter(PERF_COUNT_HW_BRANCH_MISSES)};
    double wall[CALIBRATION_CALLS], cpu[CALIBRATION_CALLS], cycles[CALIBRATION_CALLS];
    for (size_t i = 0; i < CALIBRATION_CALLS; i++) {
        const timer_sample empty =
            time_call(&t, &(lift_solver){.solve = solve_nothing}, &(solver_call){});
        wall[i] = empty.wall;
        cpu[i] = empty.cpu;
        cycles[i] = empty.cycles;
    }
    t.overhead = (timer_sample){.wall = compute_median(wall, CALIBRATION_CALLS),
                                .cpu = compute_median(cpu, CALIBRATION_CALLS),
                                .cycles = compute_median(cycles, CALIBRATION_CALLS)};
    /* A clock that advances only at scheduler ticks reads 0 for most empty calls. */
    t.has_precise_cpu_clock = t.overhead.cpu >= t.overhead.wall;
    return t;
}

void timer_close(const timer *t)
{
    if (t->cycle_counter >= 0)
        close(t->cycle_counter);
    if (t->miss_counter >= 0)
        close(t->miss_counter);
}
