#include "bench/judge/verdict/parallel.h"

#include "bench/judge/verdict/builds.h"
#include "bench/judge/verdict/launch.h"
#include "support/clock.h"
#include "support/parallel.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct job_queue {
    pthread_mutex_t lock;
    jobs work;
    double seconds;
    struct copy *copies;        /* one for each thread */
    struct copy *first_to_fail; /* its job is the last before work.end */
} job_queue;

typedef struct copy {
    submission submission;
    program_result result;
    case_list room;
    outcome found;
    bool ok;
} copy;

copies copies_make(submission *original)
{
    const size_t count = original->options->threads;
    return (copies){original, allocate(count, sizeof(copy)), count};
}

void copies_free(copies *all)
{
    for (copy *each = all->items; each < all->items + all->count; each++) {
        for (int kind = 0; kind < BUILD_COUNT; kind++)
            runner_stop(&each->submission.builds[kind].runner);
        pages_release(&each->submission.proof);
        pages_release(&each->submission.expected);
        case_list_free(&each->room);
    }
    free(all->items);
}

/* Runners start here, on the submission's thread, since they end with the one that starts them. */
static bool bring_up_to_date(copy *each, submission *original, unsigned builds)
{
    submission *s = &each->submission;
    const submission before = *s;
    *s = *original;
    each->result = (program_result){.path = original->result->path,
                                    .dialect = original->result->dialect,
                                    .limits = original->result->limits,
                                    .files = original->result->files};
    s->result = &each->result;
    s->proof = before.proof;
    s->expected = before.expected;
    for (build_kind kind = 0; kind < BUILD_COUNT; kind++)
        s->builds[kind].runner = before.builds[kind].runner;
    for (build_kind kind = 0; kind < BUILD_COUNT; kind++)
        if ((builds >> kind & 1) && has_build(original, kind) && !has_build(s, kind) &&
            !submission_restart(s, kind, TO_JUDGE))
            return FAIL(&original->err, "%s", s->err.message);
    return true;
}

static void add_results(submission *original, copy *each)
{
    program_result *sum = original->result, *part = &each->result;
    sum->cases += part->cases;
    sum->floors += part->floors;
    sum->sanitized_cases += part->sanitized_cases;
    sum->searched_cases += part->searched_cases;
    note_cost(sum, part->peak_bytes, part->slowest_seconds, span_of(&part->slowest));
    case_list_free(&part->slowest);
    for (size_t i = 0; i < part->notes.count; i++)
        if (!contains_string(sum->notes, part->notes.items[i]))
            APPEND(sum->notes, part->notes.items[i]);
}

/* A job that has been claimed always runs, so those that are done have no gap between them. */
static bool run_job(void *context, unsigned thread, uint64_t offset)
{
    job_queue *queue = context;
    copy *each = &queue->copies[thread];
    jobs *work = &queue->work;
    const uint64_t index = work->next + offset;
    const double before = submission_seconds(&each->submission);
    case_list_clear(&each->room);
    each->found = (outcome){0};
    each->ok = work->run(&each->submission, index, work->context, &each->room, &each->found);
    const bool has_passed = each->ok && each->found.verdict == VERDICT_AC;
    pthread_mutex_lock(&queue->lock);
    queue->seconds += submission_seconds(&each->submission) - before;
    if (!has_passed && index < work->end) {
        work->end = index + 1;
        queue->first_to_fail = each;
    }
    const bool has_time = queue->seconds < work->deadline;
    pthread_mutex_unlock(&queue->lock);
    return has_passed && has_time;
}

static bool run_to_first_failure(copies *all, jobs *work, outcome *found)
{
    submission *s = all->original;
    const size_t count = MIN(all->count, work->end - work->next);
    copy *const first = all->items, *const end = first + count;
    job_queue queue = {.lock = PTHREAD_MUTEX_INITIALIZER,
                       .work = *work,
                       .seconds = submission_seconds(s),
                       .copies = first};
    for (copy *each = first; each < end; each++)
        if (!bring_up_to_date(each, s, work->builds | 1U << BUILD_PLAIN))
            return false;
    const uint64_t done_count = parallel_for(
        &(parallel_loop){.count = queue.seconds < work->deadline ? work->end - work->next : 0,
                         .thread_count = (unsigned)count,
                         .run_iteration = run_job,
                         .context = &queue});
    for (copy *each = first; each < end; each++)
        add_results(s, each);
    s->used_seconds += queue.seconds - submission_seconds(s);
    for (int kind = 0; kind < BUILD_COUNT; kind++) {
        s->builds[kind].case_seconds = first->submission.builds[kind].case_seconds;
        s->builds[kind].most_cases = first->submission.builds[kind].most_cases;
    }
    work->next = MIN(work->next + done_count, queue.work.end);
    const copy *failed = queue.first_to_fail;
    *found = failed ? failed->found : (outcome){0};
    return !failed || failed->ok || FAIL(&s->err, "%s", failed->submission.err.message);
}

bool copies_run(copies *all, jobs *work)
{
    submission *s = all->original;
    /* A timeout that is not confirmed is withdrawn, and the jobs go on. */
    for (outcome found; work->next < work->end && !has_failed(s);) {
        if (!run_to_first_failure(all, work, &found))
            return false;
        if (found.verdict == VERDICT_AC)
            break;
        if (!verdict_conclude(s, found))
            return false;
    }
    return true;
}

static bool build_one(submission *s, uint64_t index, void *context, case_list *room, outcome *found)
{
    (void)room, (void)found;
    running_build *made = ((running_build **)context)[index];
    if (!made)
        return true;
    const bool ok = submission_build(s, (build_kind)index);
    runner_stop(&s->builds[index].runner);
    *made = s->builds[index];
    return ok;
}

bool copies_build(copies *all, unsigned builds)
{
    submission *s = all->original;
    running_build *wanted[BUILD_COUNT] = {0}, made[BUILD_COUNT] = {0};
    jobs work = {build_one, wanted, .deadline = INFINITY};
    for (build_kind kind = 0; kind < BUILD_COUNT; kind++) {
        if ((builds >> kind & 1) && !s->builds[kind].was_tried) {
            wanted[kind] = &made[kind];
            work.end = kind + 1;
        }
    }
    const double started = get_monotonic_time();
    bool ok = copies_run(all, &work);
    for (build_kind kind = 0; kind < BUILD_COUNT; kind++) {
        if (made[kind].was_tried)
            s->builds[kind] = made[kind];
        ok = ok && (!made[kind].build.succeeded || submission_restart(s, kind, TO_JUDGE));
    }
    s->building_seconds += get_monotonic_time() - started;
    return ok;
}
