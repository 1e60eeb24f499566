#include "bench/judge/verdict/verdict.h"

#include "bench/failure/failure.h"
#include "bench/judge/catalogue/catalogue.h"
#include "bench/judge/verdict/builds.h"
#include "bench/judge/verdict/fault_line.h"
#include "bench/toolchain/toolchain.h"
#include "support/files.h"
#include "support/printable.h"
#include "support/process.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { FEW_CASES = 2, CASES_AT_ONCE = 512, SHOWN_OUTPUT = 1000, SCREEN_SLOTS = 1 << 14 };

static outcome outcome_of(const attempt *tried, build_kind build, case_span cases)
{
    return (outcome){tried->verdict, build,
                     tried->verdict == VERDICT_WA ? tried->mismatch.kind : MISMATCH_NONE,
                     tried->verdict == VERDICT_RE ? tried->run.status : 0, cases};
}

static bool is_over_limit(verdict seen)
{
    return seen == VERDICT_TLE || seen == VERDICT_MLE;
}

static double full_limit(const submission *s, size_t cases)
{
    return s->result->limits.seconds * (double)(cases < FEW_CASES ? 1 : FEW_CASES);
}

/* quick_limit goes by cases of up to JUDGE_FLOORS. A taller one adds a linear program's share of
 * the limit, which is meant for at least 10^5 floors. */
static double tall_seconds(const submission *s, case_span cases)
{
    return get_max_floors(cases) <= JUDGE_FLOORS
               ? 0
               : s->result->limits.seconds * (double)count_floors(cases) /
                     fmax(s->options->most_floors, 1e5);
}

/* Adds the CPU time of the runs that pass to `spent`. */
static bool check_input(submission *s, build_kind build, case_span cases, double *spent,
                        outcome *found)
{
    const double quick = quick_limit(s, build, cases.count) + tall_seconds(s, cases);
    attempt tried;
    *found = (outcome){0};
    if (!submission_run(
            s, cases, (run_options){build, cases.count > 1 ? quick : fmin(quick, full_limit(s, 1))},
            &tried))
        return false;
    if (is_over_limit(tried.verdict) && cases.count > 1) {
        double halves = 0;
        const size_t middle = cases.count / 2;
        if (!check_input(s, build, span_part(cases, 0, middle), &halves, found) ||
            (found->verdict == VERDICT_AC &&
             !check_input(s, build, span_part(cases, middle, SIZE_MAX), &halves, found)))
            return false;
        *spent += halves;
        /* Memory that adds up over many cases is no fault. Time beyond the parts' sum is one. */
        if (found->verdict != VERDICT_AC ||
            (tried.verdict == VERDICT_MLE && cases.count > FEW_CASES) ||
            (tried.verdict == VERDICT_TLE && quick < 2 * halves))
            return true;
        if (!submission_run(s, cases, (run_options){build, full_limit(s, cases.count) + 3 * halves},
                            &tried))
            return false;
        if (tried.verdict == VERDICT_MLE && cases.count > FEW_CASES)
            return true;
    } else if (tried.verdict == VERDICT_TLE && quick < full_limit(s, 1) &&
               s->timed_out != case_hash(cases.items) &&
               !submission_run(s, cases, (run_options){build}, &tried)) {
        return false;
    }
    *spent += tried.run.cpu_seconds;
    if (tried.verdict == VERDICT_AC && build == BUILD_PLAIN && cases.count == 1)
        note_cost(s->result, tried.run.peak_bytes, tried.run.cpu_seconds, cases);
    /* Instrumented builds are slow and large, which is not the program's fault. */
    if (build == BUILD_PLAIN || !is_over_limit(tried.verdict))
        *found = outcome_of(&tried, build, cases);
    return true;
}

bool verdict_find(submission *s, build_kind build, case_span cases, outcome *found)
{
    const size_t at_once = takes_many_cases(s, build) ? cases.count : 1;
    *found = (outcome){0};
    for (size_t first = 0; first < cases.count && found->verdict == VERDICT_AC; first += at_once)
        if (!check_input(s, build, span_part(cases, first, at_once), &(double){0}, found))
            return false;
    return true;
}

bool verdict_of_file(submission *s, case_span cases, outcome *found)
{
    attempt tried;
    if (cases.count == 1 || !takes_many_cases(s, BUILD_PLAIN))
        return verdict_find(s, BUILD_PLAIN, cases, found);
    if (!submission_run(s, cases, (run_options){BUILD_PLAIN}, &tried))
        return false;
    s->result->peak_bytes = MAX(s->result->peak_bytes, tried.run.peak_bytes);
    *found = outcome_of(&tried, BUILD_PLAIN, cases);
    found->is_whole_file = true;
    return true;
}

static const char *cause_of(const submission *s, const attempt *tried, const char *messages)
{
    const limits limit = s->result->limits;
    if (tried->run.excess)
        return tried->run.excess;
    switch (tried->verdict) {
    case VERDICT_WA:
    case VERDICT_PE:
        return mismatch_cause(tried->mismatch, tried->run.output, "printed");
    case VERDICT_TLE:
        return tried->run.cpu_seconds > limit.seconds
                   ? format_string("used more than %g s of CPU time, twice", limit.seconds)
                   : format_string("was still waiting after %g s, twice", limit.wall_seconds);
    case VERDICT_MLE:
        return format_string("used more than %s of memory",
                             format_bytes((double)limit.memory_bytes));
    case VERDICT_OLE:
        return format_string("printed more than %s", format_bytes((double)limit.output_bytes));
    case VERDICT_UB:
        return tried->run.verdict == VERDICT_AC || !messages
                   ? "fails when built with other flags, so it relies on undefined behaviour"
                   : "has undefined behaviour, which a sanitizer reports";
    default:
        return WIFEXITED(tried->run.status) && !tried->mismatch.kind &&
                       s->program.language->builds[BUILD_SANITIZED].run
                   ? format_string("gave the right answers, but %s; main has to return 0",
                                   describe_wait_status(tried->run.status))
                   : describe_wait_status(tried->run.status);
    }
}

static const char *shown_output(const run *tried)
{
    const size_t length = tried->output_length;
    return format_string("%s%s", escape_lines(tried->output, MIN(length, SHOWN_OUTPUT)),
                         length > SHOWN_OUTPUT ? "...\n" : "");
}

static void describe(submission *s, const attempt *tried, build_kind build)
{
    finding *found = &s->result->finding;
    const char *messages = runner_messages(&s->builds[build].runner);
    found->messages =
        messages ? with_own_paths(&s->program, &s->builds[build].build, messages) : NULL;
    found->cause = cause_of(s, tried, found->messages);
    if (s->wrong_files)
        found->cause = format_string("%s; %s", found->cause, s->wrong_files);
    const char *warnings = s->builds[BUILD_PLAIN].build.messages;
    if (!found->messages && strstr(warnings, "warning:"))
        found->messages = warnings; /* such as a missing return, which can do anything */
    found->printed = shown_output(&tried->run);
    found->shown_case = tried->mismatch.index + 1;
}

/* The shrinker's candidates for a one-case program are screened on its many-case build. Outcomes
 * are remembered, so that finding the one that fails among many costs one start of the runtime. */
typedef struct screen {
    uint64_t passed[SCREEN_SLOTS], suspect; /* hashes of cases */
} screen;

/* Whether any of the cases may fail. A single one is not run, since only the real build counts. */
static bool screen_cases(screen *known, submission *s, case_span cases, bool *may_fail)
{
    bool all_passed = true, has_suspect = false;
    for (size_t i = 0; i < cases.count; i++) {
        const uint64_t hash = case_hash(&cases.items[i]);
        all_passed &= known->passed[hash % SCREEN_SLOTS] == hash;
        has_suspect |= known->suspect == hash;
    }
    *may_fail = !all_passed;
    if (all_passed || has_suspect || cases.count == 1)
        return true;
    const run_options how = {BUILD_MANY_CASES, 1 + quick_limit(s, BUILD_MANY_CASES, cases.count)};
    attempt tried;
    if (!submission_run(s, cases, how, &tried))
        return false;
    *may_fail = tried.verdict != VERDICT_AC;
    const size_t passed = *may_fail ? tried.mismatch.index : cases.count;
    for (size_t i = 0; i < passed; i++) {
        const uint64_t hash = case_hash(&cases.items[i]);
        known->passed[hash % SCREEN_SLOTS] = hash;
    }
    known->suspect = *may_fail ? case_hash(&cases.items[passed]) : 0;
    return true;
}

/* Most failures end among the tiny cases, whose edits are other tiny cases. */
static bool screen_tiny_cases(screen *known, submission *s)
{
    case_list tiny = {0};
    catalogue_add(&tiny, (catalogue_query){"tiny"});
    const bool ok = screen_cases(known, s, span_of(&tiny), &(bool){false});
    case_list_free(&tiny);
    return ok;
}

typedef struct retry {
    submission *submission;
    outcome first;
    screen *known; /* or NULL */
} retry;

static double seconds_used(void *context)
{
    return submission_seconds(((retry *)context)->submission);
}

static bool run_again(void *context, case_span cases, try_kind kind, bool *again, error *err)
{
    submission *s = ((retry *)context)->submission;
    const outcome first = ((retry *)context)->first;
    screen *known = ((retry *)context)->known;
    if (known && kind != TRY_TO_CONFIRM) {
        if (!screen_cases(known, s, cases, again))
            return FAIL(err, "%s", s->err.message);
        if (!*again || cases.count > 1)
            return true;
    }
    const double quick = quick_limit(s, first.build, cases.count) + tall_seconds(s, cases),
                 full = full_limit(s, cases.count);
    const bool needs_time =
        first.verdict == VERDICT_MLE || (first.verdict == VERDICT_TLE && kind != TRY_QUICKLY);
    const bool confirms = kind == TRY_TO_CONFIRM;
    run_options how = {first.build, needs_time ? full : fmin(quick, full)};
    if (confirms)
        how = (run_options){first.build,
                            first.is_whole_file ? 0 : full + (cases.count > FEW_CASES) * quick,
                            first.verdict == VERDICT_RE || first.verdict == VERDICT_UB};
    attempt tried;
    if (!submission_run(s, cases, how, &tried))
        return FAIL(err, "%s", s->err.message);
    const outcome seen = outcome_of(&tried, first.build, cases);
    *again = seen.verdict == first.verdict && seen.mismatch == first.mismatch &&
             seen.status == first.status;
    if (*again && confirms)
        describe(s, &tried, first.build);
    return true;
}

/* A judge would see what the plain build prints. */
static bool show_plain_output(submission *s, case_span cases)
{
    attempt tried;
    if (!submission_run(s, cases, (run_options){BUILD_PLAIN}, &tried))
        return false;
    s->result->finding.printed = shown_output(&tried.run);
    return true;
}

/* Each try should be quick even for a slow program. The steps are coarse, so that the noise in its
 * speed does not change what is tried. */
static size_t cases_at_once(const running_build *used)
{
    enum { STEP = 8 };
    const bool is_known =
        used->most_cases >= MEASURABLE_CASES || used->case_seconds > used->start_seconds;
    size_t count = CASES_AT_ONCE;
    while (is_known && count > 1 &&
           (double)count * used->case_seconds > 0.25 + 4 * used->start_seconds)
        count /= STEP;
    return count;
}

static const char *rerun_line(const submission *s)
{
    const build_commands commands = s->program.language->builds[BUILD_PLAIN];
    const char *variables =
        command_environment(commands.build, command_environment(commands.run, ""));
    const char *line = format_string("%s%s", variables, s->options->rerun);
    return append_argument(append_argument(line, "dialect", dialects[s->result->dialect].name),
                           "tests", NULL);
}

static bool conclude(submission *s, outcome first)
{
    program_result *result = s->result;
    const bool may_loop = first.verdict == VERDICT_WA || first.verdict == VERDICT_RE;
    if (may_loop && !submission_build(s, BUILD_MANY_CASES))
        return false;
    const bool in_bulk = may_loop && has_build(s, BUILD_MANY_CASES);
    screen *known = in_bulk ? allocate(1, sizeof *known) : NULL;
    const build_kind build = in_bulk ? BUILD_MANY_CASES : first.build;
    failure f = {run_again,
                 &(retry){s, first, known},
                 takes_many_cases(s, build) ? cases_at_once(&s->builds[build]) : 1,
                 result->dialect,
                 s->options->out,
                 rerun_line(s),
                 path_exists(result->path) ? result->path : NULL,
                 &result->finding,
                 &result->notes,
                 .clock = seconds_used};
    /* Each try costs a runtime several times what it costs compiled code. */
    enum { RUNTIME_SLOWDOWN = 4 };
    const double seconds =
        s->options->shrink_seconds *
        (s->program.language->has_runtime && !is_over_limit(first.verdict) ? RUNTIME_SLOWDOWN : 1);
    result->finding =
        (finding){first.verdict, "failed once on this input, but not when it ran again"};
    case_list_add_all(&f.input, first.cases);
    const bool ok = failure_save(&f, &s->err) && (!known || screen_tiny_cases(known, s)) &&
                    failure_shrink(&f, submission_seconds(s) + seconds, &s->err);
    if (ok && !f.is_confirmed && first.verdict == VERDICT_TLE) {
        failure_withdraw(&f);
        s->timed_out = 0;
        APPEND(result->notes, "One run exceeded the time limit, but not when it was repeated.");
    }
    free(known);
    result->breaking = f.input;
    return ok && (!f.is_confirmed ||
                  (add_fault_line(s, span_of(&f.input)) &&
                   (first.verdict != VERDICT_UB || show_plain_output(s, span_of(&f.input)))));
}

bool verdict_conclude(submission *s, outcome found)
{
    outcome plain = {0};
    return (found.verdict != VERDICT_UB || verdict_find(s, BUILD_PLAIN, found.cases, &plain)) &&
           conclude(s, plain.verdict != VERDICT_AC ? plain : found);
}
