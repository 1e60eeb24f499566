#include "bench/harness/timing/row_timer.h"

#include <math.h>
#include <string.h>

enum {
    MAX_SLICE_FLOORS = 1 << 18,
    MAX_SLICE_CALLS = 256,
    MAX_SLICE_WARMUP_FLOORS = 1 << 17,
    MAX_CACHED_ANSWERS = 1 << 20,
    PAGE_CACHE_LINES = 64
};

/* Longer slices cancel less of the machine's noise, and shorter ones spend more on warm-up. */
static constexpr double MIN_SLICE_SECONDS = 300e-6;
static constexpr double MAX_COLD_CALL_SECONDS = 2e-3; /* a longer call needs no warm-up */

static uint64_t choose_warmup_count(const row_timer *row)
{
    const row_plan *plan = row->plan;
    const uint64_t max_count = MAX_SLICE_WARMUP_FLOORS / plan->floors;
    uint64_t count = plan->floors > MAX_WARMUP_FLOORS || row->call_seconds > MAX_COLD_CALL_SECONDS
                         ? 0
                         : plan->batch_size * (uint64_t)ceil(WARMUP_SECONDS / row->call_seconds);
    if (count > max_count) /* whole batches, or one short batch */
        count = max_count < plan->batch_size ? max_count : max_count - max_count % plan->batch_size;
    if (count == 0 && row->round.calls == 0)
        count = MIN(plan->batch_size, FIRST_WARMUP_CASES);
    return plan->family ? count : MIN(count, plan->case_count - row->round.warmup_cases);
}

/* The length is random, so that a periodic stall cannot always fall in the warm-up. */
static uint64_t choose_call_count(const row_timer *row, uint64_t remaining)
{
    const row_plan *plan = row->plan;
    const uint64_t limit =
        MIN(MAX(MAX_SLICE_FLOORS / (plan->batch_size * plan->floors), 1), MAX_SLICE_CALLS);
    const uint32_t high = (uint32_t)fmin(ceil(2 * MIN_SLICE_SECONDS / row->call_seconds) +
                                             (row->call_seconds < MAX_COLD_CALL_SECONDS),
                                         (double)limit);
    random_stream random = random_start(plan->seed, "slice", row->call_count, 0);
    return remaining <= high ? remaining : random_between(&random, (high + 1) / 2, high);
}

/* A slice ends after a short batch, and where cases begin to recur or to go unreported. It takes
 * further queries on a building that it has. */
static slice_spec plan_slice(const row_timer *row, uint64_t remaining, uint64_t shard_count)
{
    const uint64_t position = row->call_count % row->period;
    remaining =
        MIN(remaining, (position < row->batch_count ? row->batch_count : row->period) - position);
    const uint64_t call_count = choose_call_count(row, remaining);
    slice_spec slice = {.row = row->plan,
                        .first_warmup = row->round.warmup_cases,
                        .warmup_count = choose_warmup_count(row),
                        .first_batch = row->first_batch + position * shard_count,
                        .batch_step = shard_count};
    for (uint64_t index = slice.first_batch; slice.batch_count < remaining; index += shard_count) {
        const uint64_t size = row->plan->batch_size, queries = row->plan->query_count;
        if (slice.batch_count >= call_count &&
            ((index + 1) * size - 1) / queries != ((index - shard_count + 1) * size - 1) / queries)
            break;
        slice.batch_count++;
        if (count_batch_cases(row->plan, index) < size)
            break;
    }
    return slice;
}

static bool read_cache(const answer_cache *cache, uint64_t first, int32_t *answers, size_t count)
{
    if (count > 0 && first + count <= cache->count)
        memcpy(answers, cache->items + first, count * sizeof *answers);
    return count == 0 || first + count <= cache->count;
}

/* A short batch leaves a gap, which is filled so that indices stay multiples of the batch size. */
static void write_cache(answer_cache *cache, uint64_t first, const int32_t *answers, size_t count)
{
    if (first + count <= cache->count || first + count > MAX_CACHED_ANSWERS)
        return;
    cache->items = reallocate(cache->items, first + count, sizeof *answers);
    for (; cache->count < first + count; cache->count++)
        cache->items[cache->count] = cache->count < first ? 0 : answers[cache->count - first];
}

static void add_slice_samples(row_timer *row, const slice_spec *slice, const slice_result *result)
{
    double min_wall = INFINITY;
    for (size_t i = 0; i < MAX_SOLVERS; i++) {
        solver_samples *samples = &row->solvers[i];
        const call_result *calls = &result->results[i];
        if (!(result->solvers & get_solver_bit(i)))
            continue;
        min_wall = fmin(min_wall, calls->time.wall);
        add_sample(&samples->round_sum, calls->time);
        samples->row.scratch_bytes = MAX(samples->row.scratch_bytes, calls->scratch_bytes);
        if (calls->slowest_time > samples->slowest_time) {
            samples->slowest_time = calls->slowest_time;
            samples->slowest_batch = slice->first_batch + calls->slowest_call * slice->batch_step;
        }
    }
    row->call_seconds = isfinite(min_wall) ? 1e-9 * fmax(min_wall, 1) / (double)slice->batch_count
                                           : row->call_seconds;
    row->call_count += slice->batch_count;
    row->round.seconds += row->call_seconds * (double)slice->batch_count;
    row->round.calls += slice->batch_count;
    row->round.warmup_cases += slice->warmup_count;
}

bool time_next_slice(worker_pool *pool, row_timer *row, uint64_t max_round_calls, error *err)
{
    const slice_spec slice =
        plan_slice(row, max_round_calls - row->round.calls, pool->session->options->shard.count);
    if (!pool_load(pool, make_slice_source(&slice), err))
        return false;
    int32_t *warmup_expected = pool->batch.control->expected,
            *expected = warmup_expected + slice.warmup_count;
    if (!read_cache(&row->warmup_expected, slice.first_warmup, warmup_expected,
                    slice.warmup_count) &&
        !pool_compute_expected(pool, (call_request){.case_count = slice.warmup_count}, NULL, err))
        return false;
    write_cache(&row->warmup_expected, slice.first_warmup, warmup_expected, slice.warmup_count);
    const case_span cases = span_part(batch_get_cases(&pool->batch), slice.warmup_count, SIZE_MAX);
    const uint64_t cache_index = row->call_count % row->period * row->plan->batch_size;
    /* A case is reported when it first occurs, unless it lies past the requested count. */
    const bool is_reported = row->call_count < row->batch_count || row->period == ENDLESS_PERIOD;
    const slice_request request = {
        .calls = {.mode = CALL_TIMED,
                  .batch_size = row->plan->batch_size,
                  .warmup_count = slice.warmup_count,
                  .scratch_offset = pool->layout * 23 % PAGE_CACHE_LINES * LIFT_SCRATCH_ALIGNMENT,
                  .counts_work = is_reported && row->counts_work},
        .solvers = ALL_SOLVERS,
        .has_expected = read_cache(&row->expected, cache_index, expected, cases.count)};
    slice_result result;
    if (!run_slice(pool, &request, &result, err))
        return false;
    write_cache(&row->expected, cache_index, expected, cases.count);
    if (is_reported)
        session_add_cases(pool->session, cases, expected, result.solvers, row->group);
    add_slice_samples(row, &slice, &result);
    row->round.cases += cases.count;
    row->round.floors += count_floors(cases);
    row->group->counted_cases += request.calls.counts_work ? cases.count : 0;
    row->group->visited_floors += result.work.floors;
    row->group->levels += result.work.levels;
    return true;
}

/* A solver that has failed, or that skips some of the cases, has no row. */
void finish_round(const session *s, row_timer *row)
{
    case_group *group = row->group;
    group->timed_cases += row->round.cases;
    group->timed_floors += row->round.floors;
    group->rows.count = 0;
    for (size_t i = 0; i < s->solver_count && row->round.cases > 0; i++) {
        solver_samples *samples = &row->solvers[i];
        if (s->failed & get_solver_bit(i) || s->solvers[i].max_floors < row->plan->floors)
            continue;
        add_sample(&samples->total_sum, samples->round_sum);
        samples->row.solver = s->solvers[i].config->name;
        APPEND(samples->row.real, samples->round_sum.wall / (double)row->round.cases);
        APPEND(samples->row.cpu, fmax(samples->round_sum.cpu, 1) / (double)row->round.cases);
        samples->row.cycles = samples->total_sum.cycles / fmax(samples->total_sum.counted_cases, 1);
        samples->row.branch_misses =
            samples->total_sum.branch_misses / fmax(samples->total_sum.counted_cases, 1);
        samples->round_sum = (timer_sample){};
        APPEND(group->rows, samples->row);
    }
    memset(&row->round, 0, sizeof row->round);
}
