#include "bench/harness/worker/execute.h"

#include "bench/harness/worker/call_probes.h"
#include "bench/harness/worker/heap_usage.h"
#include "gen/model/proved_answer.h"
#include "support/clock.h"
#include "support/process.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/single_threaded.h>
#include <xxhash.h>

enum { CACHE_LINE = 64, MAX_PREFETCHED_FLOORS = 1 << 18 };
enum {
    MIN_SHARED_SEARCH_CASES = 6,
    REPOISONED_BYTES_PER_FLOOR = 64,
    MAX_FLAG_CHECK_FLOORS = 1 << 15
};
enum { THREAD_CLOCK_BITS = 6 }; /* of a clock ID, as pthread_getcpuclockid makes one */
static constexpr size_t MAX_SCRATCH_BYTES = (size_t)1 << 46; /* so that sums cannot overflow */

/* Converts a pointer of the supervisor's to this process's mapping. */
static void *translate(const executor *e, const void *pointer)
{
    return (char *)e->control + ((uintptr_t)pointer - e->control->supervisor_address);
}

/* The request's cases that the solver accepts. Its own limit may depend on the level. */
static bool select_cases(executor *e, solver_call *all, error *err)
{
    call_request *request = &e->request;
    if (!pages_reserve(
            &e->cases,
            request->case_count * (sizeof(lift_case) + 2 * sizeof(int32_t) + sizeof(bool)), err))
        return false;
    const lift_case *shared = translate(e, e->control->cases + request->first_case);
    const int32_t *shared_expected = translate(e, e->control->expected + request->first_case);
    lift_case *cases = e->cases.start;
    int32_t *expected = (void *)(cases + request->case_count);
    const bool *starts_call = translate(e, e->control->starts_call + request->first_case);
    e->starts_call = memset(expected + 2 * request->case_count, 0, request->case_count);
    if (e->solver && e->solver->max_floors)
        request->max_floors = MIN(request->max_floors, e->solver->max_floors);
    size_t count = 0, warmup_count = 0;
    for (size_t i = 0; i < request->case_count; i++) {
        cases[count] = shared[i];
        cases[count].k = translate(e, shared[i].k);
        expected[count] = shared_expected[i];
        e->starts_call[count] |= starts_call[i];
        count += shared[i].floors <= request->max_floors;
        warmup_count = i < request->warmup_count ? count : warmup_count;
    }
    request->warmup_count = warmup_count;
    *all = (solver_call){
        .cases = {cases, count}, .expected = expected, .answers = expected + request->case_count};
    return true;
}

/* The cases from `first` on that differ only in B, if one full search is cheaper than their own. */
static case_span find_shared_search(case_span cases, size_t first)
{
    const lift_case *c = &cases.items[first];
    size_t count = 1;
    while (c->floors > MAX_UNPROVED_FLOORS && first + count < cases.count && c[count].k == c->k &&
           c[count].floors == c->floors && c[count].from == c->from)
        count++;
    return (case_span){c, count >= MIN_SHARED_SEARCH_CASES ? count : 0};
}

/* `known` are Bellman-Ford's answers, if it has just been timed on these cases. */
static bool write_expected(executor *e, case_span cases, const int32_t *known, error *err)
{
    int32_t *expected =
        translate(e, e->control->expected + e->request.first_case + e->request.warmup_count);
    call_result *result = &e->control->result;
    const lift_solver *bellman_ford = lift_solver_find(REFERENCE_SOLVER);
    if (!pages_reserve(&e->scratch,
                       lift_prove_bytes(MAX(get_max_floors(cases), MAX_UNPROVED_FLOORS)), err))
        return false;
    for (size_t i = 0; i < cases.count && result->failure.kind == FAILURE_NONE; i++) {
        const lift_case *c = &cases.items[i];
        const case_span shared =
            known || e->request.counts_work ? (case_span){} : find_shared_search(cases, i);
        if (shared.count > 0) {
            if (!pages_reserve(&e->scratch, 2 * sizeof(uint32_t) * c->floors, err))
                return false;
            if (!prove_shared_answers(shared, e->scratch.start, expected + i))
                result->failure = (call_failure){
                    .kind = FAILURE_INVALID_CERTIFICATE, .step = STEP_SOLVE, .case_index = i};
            i += shared.count - 1;
            continue;
        }
        lift_certificate proof = {.answer = known ? known[i] : 0};
        e->control->step = STEP_SOLVE;
        if (!known && c->floors <= MAX_UNPROVED_FLOORS)
            bellman_ford->solve(c, 1, &proof.answer, e->scratch.start);
        else if (!known && !oracle_prove(c, &e->scratch, &proof, err))
            result->failure = (call_failure){
                .kind = FAILURE_INVALID_CERTIFICATE, .step = STEP_SOLVE, .case_index = i};
        e->control->step = STEP_NONE;
        expected[i] = proof.answer;
        if (!e->request.counts_work)
            continue;
        /* A certificate with no levels around the goal already holds a plain BFS. */
        const lift_work work = proof.answer > 0 && proof.goal.count == 1
                                   ? (lift_work){proof.start.count, (uint64_t)proof.answer}
                                   : lift_count_work(c, e->scratch.start);
        result->work.floors += work.floors;
        result->work.levels += work.levels;
    }
    return true;
}

static call_failure compare_answers(const solver_call *call, call_step step)
{
    call_failure failure = {};
    if (memcmp(call->answers, call->expected, call->cases.count * sizeof *call->answers) == 0)
        return failure;
    for (size_t i = 0; i < call->cases.count; i++)
        if (call->answers[i] != call->expected[i] && failure.wrong_count++ == 0)
            failure = (call_failure){.kind = FAILURE_WRONG_ANSWER,
                                     .step = step,
                                     .case_index = i,
                                     .wrong_count = 1,
                                     .answer = call->answers[i],
                                     .expected = call->expected[i]};
    return failure;
}

/* A caller's own loop has just read or written its cases, so they start in the cache. */
static void prefetch_jumps(case_span cases)
{
    size_t floors = 0;
    for (size_t i = 0;
         i < cases.count && (floors += cases.items[i].floors) <= MAX_PREFETCHED_FLOORS; i++)
        for (size_t floor = 0; floor < cases.items[i].floors;
             floor += CACHE_LINE / sizeof(uint32_t))
            (void)((const volatile uint32_t *)cases.items[i].k)[floor];
}

static void add_timed_call(executor *e, const solver_call *call, size_t index)
{
    call_result *result = &e->control->result;
    const timer_sample sample = time_call(&e->timer, e->solver, call);
    const double time = (sample.wall - sample.off_cpu) / (double)call->cases.count;
    add_sample(&result->time, sample);
    result->slowest_call = time > result->slowest_time ? index : result->slowest_call;
    result->slowest_time = fmax(result->slowest_time, time);
}

static size_t count_call_cases(const executor *e, size_t start, size_t end)
{
    if (e->request.batch_size || e->request.mode != CALL_GUARDED)
        return e->request.batch_size ? MIN(e->request.batch_size, end - start) : end - start;
    const bool *next = memchr(e->starts_call + start + 1, true, end - start - 1);
    return next ? (size_t)(next - e->starts_call) - start : end - start;
}

/* Calls the solver on the cases from `start` to `end`, or until `deadline`. */
static void make_calls(executor *e, const solver_call *all, size_t start, size_t end,
                       call_step step, double deadline)
{
    const call_request *request = &e->request;
    control_block *control = e->control;
    call_failure *failure = &control->result.failure;
    for (size_t index = 0; start < end && failure->kind == FAILURE_NONE; index++) {
        const bool is_warmup = start < request->warmup_count;
        if (is_warmup && index > 0 && get_monotonic_time() > deadline)
            return;
        const solver_call call = {
            .cases = {all->cases.items + start, count_call_cases(e, start, end)},
            .expected = all->expected + start,
            .answers = all->answers + start,
            .scratch = all->scratch};
        for (size_t i = 0; i < call.cases.count; i++)
            call.answers[i] = UNWRITTEN_ANSWER;
        if (request->mode == CALL_TIMED)
            prefetch_jumps(call.cases);
        /* One caller leaves the scratch alone between calls, and another uses it. */
        if (request->mode == CALL_GUARDED && index > 0 && request->guards.poison != POISON_ZEROS)
            poison_scratch(REPOISONED_BYTES_PER_FLOOR * (size_t)get_max_floors(call.cases),
                           request->guards);
        if (step == STEP_SOLVE) {
            control->call_start = start;
            control->call_end = start + call.cases.count;
        }
        control->call_count++;
        control->step = step;
        if (request->mode == CALL_MEASURE_HEAP)
            control->result.heap_bytes = measure_heap_usage(e->solver, &call);
        else if (request->mode == CALL_TIMED && !is_warmup)
            add_timed_call(e, &call, index);
        else
            call_solver(e->solver, &call);
        control->result.has_threads = !__libc_single_threaded;
        control->step = STEP_NONE;
        if (is_warmup || !request->is_reference)
            *failure = compare_answers(&call, step);
        failure->case_index += failure->kind && request->mode == CALL_GUARDED ? start : 0;
        start += call.cases.count;
    }
}

static double get_cpu_nanoseconds(const struct rusage *usage)
{
    return 1e9 * (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
           1e3 * (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec);
}

/* Unlike CLOCK_PROCESS_CPUTIME_ID, getrusage stays precise under `ulimit -t`. It counts another
 * running thread only up to the last scheduler tick, or the last reading of that thread's clock. */
static struct rusage read_usage(void)
{
    DIR *threads = __libc_single_threaded ? NULL : opendir("/proc/self/task");
    for (const struct dirent *entry; threads && (entry = readdir(threads));)
        read_clock((clockid_t)(~strtoul(entry->d_name, NULL, 10) << 3 | THREAD_CLOCK_BITS));
    if (threads)
        closedir(threads);
    struct rusage usage = {};
    getrusage(RUSAGE_SELF, &usage);
    return usage;
}

static void make_timed_slice(executor *e, const solver_call *all)
{
    call_result *result = &e->control->result;
    make_calls(e, all, 0, e->request.warmup_count, STEP_SOLVE,
               get_monotonic_time() + WARMUP_SECONDS);
    const struct rusage before = read_usage();
    double thread_seconds = -read_clock(CLOCK_THREAD_CPUTIME_ID);
    make_calls(e, all, e->request.warmup_count, all->cases.count, STEP_SOLVE, INFINITY);
    const struct rusage after = read_usage();
    thread_seconds += read_clock(CLOCK_THREAD_CPUTIME_ID);
    result->has_blocked = after.ru_nvcsw != before.ru_nvcsw;
    if (!has_started_tasks())
        return;
    /* Other threads may also spin between the calls, so the cores bound what the calls used. */
    const double other_threads =
        get_cpu_nanoseconds(&after) - get_cpu_nanoseconds(&before) - 1e9 * thread_seconds;
    const double capacity = CPU_COUNT(&e->control->cores) * result->time.wall - result->time.cpu;
    result->time.cpu += fmax(fmin(other_threads, capacity), 0);
}

static uint64_t hash_case_array(case_span cases)
{
    return XXH3_64bits(cases.items, cases.count * sizeof *cases.items);
}

/* Adjacent buildings are hashed as one range, which is faster. */
static uint64_t hash_jumps(case_span cases)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < cases.count;) {
        const uint32_t *start = cases.items[i].k, *end = start;
        for (; i < cases.count && cases.items[i].k >= start && cases.items[i].k <= end; i++)
            end = MAX(end, cases.items[i].k + cases.items[i].floors);
        hash = 31 * hash + XXH3_64bits(start, (size_t)(end - start) * sizeof *start);
    }
    return hash;
}

static void run_and_check(executor *e, const solver_call *all, call_step step)
{
    const case_span cases = all->cases;
    const bool checks_input = e->request.checks_input;
    const uint64_t array_hash = checks_input ? hash_case_array(cases) : 0,
                   jumps_hash = checks_input ? hash_jumps(cases) : 0;
    if (e->request.mode == CALL_TIMED)
        make_timed_slice(e, all);
    else
        make_calls(e, all, 0, cases.count, step, INFINITY);
    /* The jumps are read only through unchanged pointers. */
    if (checks_input && (hash_case_array(cases) != array_hash || hash_jumps(cases) != jumps_hash)) {
        e->control->result.failure = (call_failure){.kind = FAILURE_CHANGED_INPUT, .step = step};
        e->control->call_start = e->control->call_end = 0; /* any of the calls */
    } else if (e->request.mode == CALL_GUARDED && check_canaries() != FAILURE_NONE) {
        e->control->result.failure = (call_failure){.kind = check_canaries(), .step = step};
    }
}

/* Another floor whose jump can absorb a change of K[A] to `jump`, or A if there is none. */
static uint32_t find_compensating_floor(const lift_case *c, uint32_t jump)
{
    uint32_t best = c->from;
    for (uint32_t floor = 0; floor < c->floors && (best == c->from || c->k[best] != jump); floor++)
        if (floor != c->from && c->k[floor] + c->k[c->from] - jump <= c->floors)
            best = floor;
    return best;
}

/* A caller may reuse its buffer. What a solver caches by address, or by a sum of the jumps, is
 * stale in this call. */
static void repeat_last_case(executor *e, const solver_call *first)
{
    const size_t last = first->cases.count - 1;
    const lift_case *building = &first->cases.items[last];
    if (building->from == building->to)
        return;
    uint32_t *k = (uint32_t *)building->k;
    const uint32_t from = building->from, original = k[from], jump = get_changed_jump(building),
                   other = keeps_jump_sum(e->request.guards)
                               ? find_compensating_floor(building, jump)
                               : from;
    k[other] += original - jump;
    k[from] = jump;
    const int32_t expected = jump ? 1 : LIFT_UNREACHABLE;
    const size_t index = e->request.guards.guards_start ? 0 : last; /* next to the guard page */
    run_and_check(e,
                  &(solver_call){{building, 1}, &expected, first->answers + index, first->scratch},
                  STEP_SOLVE_AGAIN);
    k[other] -= original - jump;
    k[from] = original;
    e->control->result.failure.case_index = last;
}

typedef struct guarded_call {
    executor *executor;
    const solver_call *all;
} guarded_call;

static bool make_guarded_calls(void *context)
{
    const guarded_call *call = context;
    const call_failure *failure = &call->executor->control->result.failure;
    run_and_check(call->executor, call->all, STEP_SOLVE);
    if (failure->kind == FAILURE_NONE)
        repeat_last_case(call->executor, call->all);
    return failure->kind == FAILURE_NONE;
}

static void run_guarded_request(executor *e, const solver_call *all)
{
    const repeatable_call call = {.repeat = make_guarded_calls,
                                  .context = &(guarded_call){e, all},
                                  .floors = count_floors(all->cases)};
    const long blocks_before = e->request.checks_leaks ? count_live_blocks() : 0;
    call_result *result = &e->control->result;
    if (!call.repeat(call.context))
        return;
    if (e->request.checks_leaks && count_live_blocks() > blocks_before && detect_leak(&call))
        result->failure = (call_failure){.kind = FAILURE_LEAK, .step = STEP_SOLVE};
    if (e->request.checks_flags && call.floors <= MAX_FLAG_CHECK_FLOORS &&
        detect_uninitialized_flag(&call))
        result->failure = (call_failure){.kind = FAILURE_UNINITIALIZED, .step = STEP_SOLVE};
}

/* Page faults are not solving, so new scratch is touched first. */
static bool prepare_scratch(executor *e, solver_call *all, size_t bytes, error *err)
{
    const size_t old_bytes = e->scratch.bytes, new_bytes = e->request.scratch_offset + bytes;
    if (!pages_reserve(&e->scratch, new_bytes, err))
        return false;
    if (new_bytes > old_bytes && new_bytes <= MAX_RESIDENT_SCRATCH)
        memset((char *)e->scratch.start + old_bytes, 0xff, new_bytes - old_bytes);
    all->scratch = (char *)e->scratch.start + e->request.scratch_offset;
    return true;
}

bool execute_request(executor *e, error *err)
{
    const call_request *request = &e->request;
    call_result *result = &e->control->result;
    solver_call all;
    if (!select_cases(e, &all, err))
        return false;
    if (!e->solver)
        return write_expected(e, all.cases, NULL, err);
    if (all.cases.count == 0 && request->mode != CALL_SCRATCH_BYTES)
        return true;
    const uint32_t floors = all.cases.count ? get_max_floors(all.cases) : request->max_floors;
    e->control->step = STEP_SCRATCH_BYTES;
    const size_t requested_bytes = e->solver->scratch_bytes(floors);
    e->control->step = STEP_NONE;
    const size_t bytes = result->scratch_bytes = MIN(requested_bytes, MAX_SCRATCH_BYTES);
    if (request->mode == CALL_SCRATCH_BYTES)
        return true;
    if (request->mode == CALL_GUARDED ? !apply_guards(&all, bytes, request->guards, err)
                                      : !prepare_scratch(e, &all, bytes, err))
        return false;
    if (request->mode == CALL_SAMPLED && !sampler_start(e->solver, &e->control->samples, err))
        return false;
    if (request->mode == CALL_GUARDED)
        run_guarded_request(e, &all);
    else
        run_and_check(e, &all, STEP_SOLVE);
    if (request->mode == CALL_SAMPLED)
        sampler_stop();
    release_large_regions();
    return !request->is_reference ||
           write_expected(e, span_part(all.cases, request->warmup_count, SIZE_MAX),
                          all.answers + request->warmup_count, err);
}
