#include "bench/judge/verdict/judge.h"

#include "bench/judge/verdict/builds.h"
#include "bench/judge/verdict/detect_dialect.h"
#include "bench/judge/verdict/stages.h"
#include "gen/text/reader.h"
#include "support/clock.h"
#include "support/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct work_queue {
    const judge_options *options;
    judge_result *result;
    judge_task *task;
    void *context;
    double start_time;
    atomic_size_t finished;
} work_queue;

static void judge_one(const work_queue *queue, size_t index)
{
    submission s;
    if (submission_open(&s, queue->options, &queue->result->programs.items[index]) &&
        (has_failed(&s) ||
         (detect_dialect(&s) && queue->task(&s, index, queue->context) && note_other_dialect(&s))))
        submission_conclude(&s);
    else
        s.result->trouble = format_string("%s", s.err.message);
    submission_close(&s);
}

static bool judge_program(void *context, unsigned /* thread */, uint64_t index)
{
    work_queue *queue = context;
    if (is_interrupted())
        queue->result->programs.items[index].trouble = "interrupted";
    else
        judge_one(queue, index);
    queue->finished++;
    return true;
}

/* Programs share the cores, and without --time a class shares a budget too. */
static judge_options options_for_each(const judge_options *options, size_t programs)
{
    static const double SHARED_SECONDS = 20, LEAST_SECONDS = 0.25;
    judge_options each = *options;
    each.threads = (unsigned)MAX(1, options->threads / MAX(1, programs));
    if (options->shares_seconds)
        each.seconds = fmin(each.seconds, fmax(LEAST_SECONDS, SHARED_SECONDS / (double)programs));
    return each;
}

/* Nothing says how long one program's fixed stages will take, so this only approaches 1. */
static double share_done(double seconds, double budget)
{
    return seconds / (seconds + fmax(budget, 2));
}

static void report_progress(void *context)
{
    const work_queue *queue = context;
    const size_t program_count = queue->result->programs.count;
    queue->options->progress("judging", program_count > 1
                                            ? (double)queue->finished / (double)program_count
                                            : share_done(get_monotonic_time() - queue->start_time,
                                                         queue->options->seconds));
}

void judge_each(const judge_options *options, judge_result *result, judge_task *task, void *context)
{
    const judge_options each = options_for_each(options, result->programs.count);
    work_queue queue = {.options = &each,
                        .result = result,
                        .task = task,
                        .context = context,
                        .start_time = get_monotonic_time()};
    parallel_for(&(parallel_loop){.count = result->programs.count,
                                  .thread_count = options->threads,
                                  .run_iteration = judge_program,
                                  .poll = report_progress,
                                  .context = &queue});
    result->partial = is_interrupted();
}

typedef struct test_set {
    const string_list *answer_files; /* for each path that was given */
    string_list paths;
    case_list *files;
    judge_task *afterwards;
} test_set;

/* The first failure becomes the finding. */
static bool run_test(submission *s, build_kind build, const test_set *tests, size_t index,
                     verdict *seen)
{
    const case_span cases = span_of(&tests->files[index]);
    outcome found;
    /* The first few cases run for real, which shows their layout. */
    enum { FEW = 4 };
    if (cases.count > FEW && !submission_build(s, BUILD_MANY_CASES))
        return false;
    const bool in_bulk = cases.count > FEW && has_build(s, BUILD_MANY_CASES);
    if (!(build == BUILD_PLAIN
              ? verdict_of_file(s, span_part(cases, 0, in_bulk ? FEW : SIZE_MAX), &found)
              : verdict_find(s, build, cases, &found)) ||
        (in_bulk && found.verdict == VERDICT_AC &&
         !find_in_bulk(s, span_part(cases, FEW, SIZE_MAX), &found)))
        return false;
    const bool stopped = found.verdict != VERDICT_AC && !takes_many_cases(s, build);
    count_cases(s->result, build,
                stopped ? span_part(cases, 0, (size_t)(found.cases.items - cases.items) + 1)
                        : cases);
    /* A timeout counts only if it happens twice. */
    if (found.verdict == VERDICT_TLE && has_failed(s) &&
        s->result->finding.verdict != VERDICT_TLE && !verdict_of_file(s, found.cases, &found))
        return false;
    *seen = found.verdict;
    if (found.verdict == VERDICT_AC || has_failed(s))
        return true;
    if (!verdict_conclude(s, found))
        return false;
    *seen = s->result->finding.verdict;
    if (has_failed(s))
        APPEND(s->result->notes, format_string("The first test that it fails%s is %s.",
                                               build == BUILD_PLAIN ? "" : " under sanitizers",
                                               tests->paths.items[index]));
    return true;
}

static bool run_tests(submission *s, const test_set *tests)
{
    const double started = get_monotonic_time() - s->building_seconds;
    verdict seen;
    for (size_t i = 0; i < tests->paths.count; i++) {
        if (!run_test(s, BUILD_PLAIN, tests, i, &seen))
            return false;
        APPEND(s->result->test_verdicts, verdict_codes[seen]);
    }
    if (!has_failed(s) && !submission_build(s, BUILD_SANITIZED))
        return false;
    for (size_t i = 0; i < tests->paths.count && has_build(s, BUILD_SANITIZED) && !has_failed(s);
         i++)
        if (!run_test(s, BUILD_SANITIZED, tests, i, &seen))
            return false;
    s->result->seconds = get_monotonic_time() - started - s->building_seconds;
    return true;
}

static bool run_stages_or_tests(submission *s, size_t index, void *context)
{
    const test_set *tests = context;
    return (tests->paths.count > 0 ? run_tests(s, tests) : run_stages(s)) &&
           tests->afterwards(s, index, NULL);
}

/* Programs are held to the proved answers, whatever the set expects. */
static bool check_expected(string_list answer_files, case_span cases, judge_result *result,
                           error *err)
{
    int32_t *answers = allocate(cases.count, sizeof *answers);
    pages scratch = {0};
    const bool ok =
        prove_answers(cases, &scratch, answers, err) &&
        check_answer_files(answer_files, answers, cases.count, &result->wrong_tests, err);
    pages_release(&scratch);
    free(answers);
    return ok;
}

/* As read_case_file, but fails at the next batch after an interrupt. */
static bool read_test_file(const char *path, listener reading, case_list *file,
                           size_t *outside_count, error *err)
{
    reader in;
    if (!reader_open(&in, path, reading, err))
        return false;
    read_cases batch;
    bool ok;
    *outside_count = 0;
    while (
        (ok = (!is_interrupted() || FAIL(err, "interrupted")) && reader_next(&in, &batch, err)) &&
        batch.count > 0) {
        for (size_t i = 0; i < batch.count; i++) {
            *outside_count += batch.outside[i];
            if (!batch.outside[i])
                case_list_add(file, batch.items[i]);
        }
    }
    reader_close(&in);
    return ok;
}

static bool load_tests(test_set *tests, string_list paths, uint32_t most_floors, listener reading,
                       judge_result *result, error *err)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        case_list *file = &tests->files[tests->paths.count];
        size_t outside;
        if (!read_test_file(path, reading, file, &outside, err) ||
            (outside == 0 && !check_expected(tests->answer_files[i], span_of(file), result, err)))
            return false;
        if (outside > 0)
            APPEND(result->notes,
                   format_string(
                       "%s: left out %s with A or B above N, and did not check its answer file.",
                       path, format_quantity(outside, "case")));
        if (get_max_floors(span_of(file)) > most_floors)
            APPEND(result->notes, format_string("%s has N above the judges' limit of %u, which a "
                                                "right program need not take; see --max-n.",
                                                path, most_floors));
        if (file->count > 0)
            APPEND(tests->paths, path);
        else
            APPEND(result->notes, format_string("%s has no case to run, and is not scored.", path));
    }
    return tests->paths.count > 0 || paths.count == 0 ||
           FAIL(err, "nothing was checked: the tests hold no case");
}

/* One that does not compile fails every test. */
static void score_unbuilt(judge_result *result)
{
    for (size_t i = 0; i < result->programs.count; i++) {
        program_result *p = &result->programs.items[i];
        while (!p->trouble && p->test_verdicts.count < result->tests.count)
            APPEND(p->test_verdicts, verdict_codes[p->finding.verdict]);
    }
}

bool judge_programs(const judge_options *options, string_list tests,
                    const string_list *answer_files, listener reading, judge_task *afterwards,
                    judge_result *result, error *err)
{
    test_set set = {answer_files, .files = allocate(tests.count, sizeof *set.files),
                    .afterwards = afterwards};
    const bool ok = load_tests(&set, tests, options->most_floors, reading, result, err);
    if (ok)
        judge_each(options, result, run_stages_or_tests, &set);
    result->tests = set.paths;
    if (ok)
        score_unbuilt(result);
    for (size_t i = 0; i < tests.count; i++)
        case_list_free(&set.files[i]);
    free(set.files);
    return ok;
}
