#include "bench/harness/timing/rounds.h"

#include "bench/harness/statistics/analysis.h"
#include "bench/harness/statistics/statistics.h"
#include "support/clock.h"
#include "support/machine.h"

enum {
    DEFAULT_ROUNDS = 10, /* over which many cases are spread */
    MIN_SETTLED_ROUNDS = 8,
    MIN_GATE_ROUNDS = 16, /* that fit in --time */
    MAX_ROUNDS = 1000,
    GATE_CALLS = 1000,          /* per process, so that it meets a stall that is as rare as that */
    MIN_ROUND_FLOORS = 1 << 17, /* per row, in at most MIN_ROUND_CALLS calls */
    MIN_ROUND_CALLS = 8,
    MIN_REPEATED_BATCHES = 128,        /* with fewer, a run without --cases goes on to new ones */
    MAX_REPEATED_FLOORS = 100'000'000, /* a larger case is not timed again for an interval */
    MAX_COUNTED_FLOORS = 1 << 25       /* above, counting the work takes longer than all the rest */
};

typedef struct schedule {
    worker_pool *pool;
    const timing_options *options;
    row_timer_list rows;
    uint64_t layout_count;
    uint64_t round, planned_rounds;
    uint64_t min_process_calls; /* in any round */
    double start_time;
} schedule;

/* A gate continues past the last batch until it has enough calls. Without --cases, so does a run of
 * a few large cases: timing those again would say nothing about the family. */
static uint64_t choose_period(const schedule *sched, const row_timer *row)
{
    const session *s = sched->pool->session;
    if (!row->plan->family || row->batch_count == 0)
        return row->batch_count;
    if (!sched->options->case_count && s->options->shard.count == 1 &&
        row->batch_count < MIN_REPEATED_BATCHES * row->plan->query_count)
        return ENDLESS_PERIOD;
    return s->result->is_gate ? MAX(row->batch_count, GATE_CALLS) : row->batch_count;
}

/* Per round, before a gate adds more. No process gets a case twice. */
static uint64_t get_planned_calls(const schedule *sched, const row_timer *row)
{
    const row_plan *plan = row->plan;
    /* An input's cases can differ widely, so each layout gets all of a few. */
    if (!plan->family && sched->layout_count > 1 && row->batch_count < MIN_REPEATED_BATCHES)
        return row->batch_count;
    const uint64_t min_calls = MAX(MIN(MIN_ROUND_FLOORS / (plan->batch_size * plan->floors),
                                       MIN_ROUND_CALLS),
                                   1) *
                               plan->query_count,
                   rounds = sched->layout_count > 1 ? sched->layout_count : DEFAULT_ROUNDS;
    return MIN(MAX(min_calls, roundup(howmany(row->batch_count, rounds), plan->query_count)),
               row->period);
}

/* The rows alternate, so that a slow phase of the machine affects all alike. Each round starts one
 * row later. */
static bool make_planned_calls(schedule *sched, error *err)
{
    const size_t count = sched->rows.count;
    for (size_t i = sched->round, finished = 0; finished < count; i++) {
        row_timer *row = &sched->rows.items[i % count];
        const uint64_t planned = get_planned_calls(sched, row);
        finished = row->round.calls < planned ? 0 : finished + 1;
        if (finished == 0 && !time_next_slice(sched->pool, row, planned, err))
            return false;
        sched->pool->session->options->triage.progress("timing", (double)sched->round /
                                                                     (double)sched->planned_rounds);
    }
    return true;
}

/* Each slice goes to the row that has had the least time. Rows with short calls are the noisiest,
 * and reach the count soonest. */
static bool make_gate_calls(schedule *sched, double deadline, error *err)
{
    for (;;) {
        uint64_t calls = 0;
        row_timer *next = NULL;
        FOR_EACH (row, sched->rows) {
            calls += row->round.calls;
            if (row->round.calls < row->period &&
                (!next || row->round.seconds < next->round.seconds))
                next = row;
        }
        if (!next || calls >= GATE_CALLS || get_monotonic_time() >= deadline) {
            sched->min_process_calls = MIN(sched->min_process_calls, calls);
            return true;
        }
        if (!time_next_slice(sched->pool, next, next->period, err))
            return false;
    }
}

/* The workers inherit this thread's core. If pinning fails, the timings are only noisier. */
static bool run_round(schedule *sched, error *err)
{
    worker_pool *pool = sched->pool;
    if (!pool_load(pool, (case_source){}, err)) /* which records the cores that a call may use */
        return false;
    cpu_set_t core = {};
    CPU_SET((size_t)sched_getcpu(), &core);
    const cpu_set_t all_cores = set_thread_cores(&core);
    pool->layout = sched->round;
    const double seconds = sched->options->seconds, time = get_monotonic_time(),
                 remaining_per_round = (sched->start_time + seconds - time) /
                                       (double)(sched->planned_rounds - sched->round);
    const bool ok =
        make_planned_calls(sched, err) &&
        (!pool->session->result->is_gate ||
         make_gate_calls(sched, time + fmin(seconds / MIN_GATE_ROUNDS, remaining_per_round), err));
    set_thread_cores(&all_cores);
    pool_stop_workers(pool);
    for (size_t i = 0; i < sched->rows.count && ok; i++)
        finish_round(pool->session, &sched->rows.items[i]);
    sched->round++;
    return ok;
}

/* Half as many again, in multiples of `step`, as far as the time allows and until more would tell
 * little. A gate's rounds can shorten to fit. */
static uint64_t choose_more_rounds(const schedule *sched, uint64_t step, unsigned look)
{
    run_result *result = sched->pool->session->result;
    const bool is_settled = are_groups_settled(result, result->groups.count - sched->rows.count,
                                               look, sched->options->has_later_rows) &&
                            sched->round >= MIN_SETTLED_ROUNDS;
    if (is_settled || result->mismatches > 0 || sched->round >= MAX_ROUNDS)
        return 0;
    const double elapsed = get_monotonic_time() - sched->start_time,
                 affordable =
                     fmax(sched->options->seconds - elapsed, 0) / elapsed * (double)sched->round +
                     (result->is_gate ? (double)step / 4 : 0);
    return (uint64_t)fmin((double)roundup(MAX(sched->round / 2, MIN_SAMPLES), step), affordable) /
           step * step;
}

static void start_rows(schedule *sched, size_plan plan)
{
    const session *s = sched->pool->session;
    const shard part = s->options->shard;
    FOR_EACH (row, plan)
        APPEND(s->result->groups,
               (case_group){.family = row->name,
                            .floors = row->floors,
                            .batch = row->batch_size,
                            .layout_count = sched->layout_count > 1 ? sched->layout_count : 0});
    sched->rows = (row_timer_list){allocate_permanent(plan.count, sizeof(row_timer)), plan.count};
    for (size_t i = 0; i < plan.count; i++) {
        row_timer *row = &sched->rows.items[i];
        row->plan = &plan.items[i];
        row->group = &s->result->groups.items[s->result->groups.count - plan.count + i];
        row->counts_work =
            row->plan->floors <= MAX_COUNTED_FLOORS || sched->options->counts_all_work;
        row->call_seconds =
            1e-9 * (double)(row->plan->batch_size * row->plan->floors); /* a first guess */
        /* Each row starts at another shard, so that a few cases are spread too. */
        row->first_batch = (part.index - 1 + i) % part.count;
        row->batch_count = howmany(
            row->plan->batch_count - MIN(row->first_batch, row->plan->batch_count), part.count);
        row->period = choose_period(sched, row);
        row->group->sample_cases = get_planned_calls(sched, row) * row->plan->batch_size;
    }
}

bool time_in_rounds(worker_pool *pool, size_plan plan, const timing_options *options,
                    row_timer_list *rows, error *err)
{
    run_result *result = pool->session->result;
    const bool is_huge = plan.items->floors > MAX_REPEATED_FLOORS;
    schedule sched = {.pool = pool,
                      .options = options,
                      .layout_count = 1,
                      .min_process_calls = UINT64_MAX,
                      .start_time = get_monotonic_time()};
    FOR_EACH (solver, pool->session->options->solvers)
        sched.layout_count = is_huge ? 1 : MAX(sched.layout_count, solver->plugin.layouts.count);
    start_rows(&sched, plan);
    *rows = sched.rows;
    uint64_t cycle = 1; /* the rounds in which every case occurs */
    FOR_EACH (row, sched.rows)
        cycle = row->batch_count
                    ? MAX(cycle, howmany(row->batch_count, get_planned_calls(&sched, row)))
                    : cycle;
    const uint64_t step =
        sched.layout_count > 1 || sched.rows.items->period == ENDLESS_PERIOD || result->is_gate
            ? sched.layout_count
            : cycle;
    sched.planned_rounds = roundup(MAX(is_huge ? 1 : MIN_SAMPLES, cycle), step);
    for (unsigned look = 0;
         sched.round < sched.planned_rounds && get_active_solvers(pool->session);) {
        if (!run_round(&sched, err))
            return false;
        if (sched.round == sched.planned_rounds)
            sched.planned_rounds += choose_more_rounds(&sched, step, look++);
    }
    if (result->is_gate && sched.min_process_calls < GATE_CALLS && result->mismatches == 0)
        APPEND(result->notes,
               format_string(
                   "At N = %s a process made only %s, so the gate can miss a rarer stall. %s",
                   format_count(plan.items->floors),
                   format_quantity(sched.min_process_calls, "call"),
                   plan.items->family ? "Raise --time for more."
                                      : "Give more cases, or a smaller --batch."));
    return true;
}
