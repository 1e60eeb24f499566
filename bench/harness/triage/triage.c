#include "bench/harness/triage/triage.h"

#include "bench/failure/failure.h"
#include "bench/harness/supervisor/instrument.h"
#include "bench/harness/supervisor/reference.h"
#include "bench/harness/triage/replay.h"
#include "bench/toolchain/crash_site.h"
#include "gen/search/call_edits.h"
#include "support/clock.h"
#include "support/printable.h"

#include <string.h>

enum {
    MAX_SAVED_FLOORS = 1 << 24,      /* a larger input is quicker to generate again than to save */
    MAX_SAVED_SPEC_FLOORS = 1 << 21, /* the same, for an input that has a call_spec */
    MIN_SPEC_SHRINK_FLOORS = 1 << 14,
    SHRINK_BATCH_SIZE = 8192
};

typedef struct triage {
    const triage_options *options;
    replayer replay;
    call_failure target; /* the failure to reproduce */
    failure shrinker;    /* holds the smallest failing input so far, and the finding */
    double deadline;
} triage;

static call_failure replay_input(triage *t, const case_list *input, guard_config guards)
{
    t->replay.guards = guards;
    return replay_call(&t->replay, make_span_source(span_of(input)), INFINITY, true, NULL);
}

static void update_finding(triage *t, case_span cases)
{
    describe_finding(&t->replay, &t->target, cases, t->shrinker.finding);
    t->shrinker.rerun_before = format_replay_command(&t->replay, &t->target, count_floors(cases));
}

static bool test_candidate(void *context, case_span cases, try_kind kind, bool *fails, error *err)
{
    triage *t = context;
    t->options->progress("shrinking", 0);
    double timeout = INFINITY;
    /* One candidate on which the solver is very slow must not use up the time for all. */
    if (kind == TRY_QUICKLY)
        timeout =
            0.01 + fmax(t->replay.solver->seconds_per_floor, 1e-6) * (double)count_floors(cases);
    else if (kind == TRY_FULLY && t->target.kind != FAILURE_TIMEOUT)
        timeout = 0.05 + t->options->shrink_seconds / 8;
    const bool confirms = kind == TRY_TO_CONFIRM,
               captures =
                   confirms && (t->target.kind == FAILURE_CRASH || t->replay.build.is_sanitized);
    const char *messages = NULL;
    /* A failure that needs earlier calls depends on all that its process has seen. */
    const bool is_fresh = confirms || count_separators(span_of(&t->shrinker.input)) > 0;
    t->replay.deadline = confirms ? 0 : t->deadline;
    const call_failure result = replay_call(&t->replay, make_span_source(cases), timeout, is_fresh,
                                            captures ? &messages : NULL);
    t->replay.deadline = 0;
    if (t->replay.has_error) {
        memmove(err, t->replay.err, sizeof *err);
        return false;
    }
    *fails = is_same_failure(&result, &t->target);
    if (*fails && confirms) {
        t->target = result;
        t->shrinker.finding->messages = messages;
        update_finding(t, cases);
    }
    return true;
}

/* Finds guards under which the input fails by itself: in the same way if possible. */
static bool reproduce_failure(triage *t)
{
    const guard_config original = t->replay.guards;
    guard_config other_guards = original;
    call_failure other = {};
    for (unsigned i = 0; i < GUARD_CONFIG_COUNT; i++) {
        const call_failure result =
            replay_input(t, &t->shrinker.input, get_guard_config(get_guard_index(original) + i));
        if (is_same_failure(&result, &t->target))
            return true;
        if (result.kind != FAILURE_NONE && result.kind != FAILURE_TIMEOUT) {
            other = result;
            other_guards = t->replay.guards;
        }
    }
    t->replay.guards = other_guards;
    t->target = other.kind == FAILURE_NONE ? t->target : other;
    return other.kind != FAILURE_NONE;
}

/* A failure in STEP_SOLVE_AGAIN may need only the changed case, and no earlier call. */
static void reduce_to_one_call(triage *t)
{
    case_list *input = &t->shrinker.input, changed = {};
    if (t->target.step != STEP_SOLVE_AGAIN || !input->items)
        return;
    case_list_add(&changed,
                  *find_case(span_of(input), input->count - count_separators(span_of(input)) - 1));
    changed.jumps[changed.items->from] = get_changed_jump(changed.items);
    const guard_config original = t->replay.guards;
    for (unsigned i = 0; i < GUARD_CONFIG_COUNT; i++) {
        const call_failure result = replay_input(t, &changed, get_guard_config(i));
        if (result.kind == t->target.kind && result.step == STEP_SOLVE) {
            t->target = result;
            case_list_free(input);
            *input = changed;
            return;
        }
    }
    t->replay.guards = original;
    case_list_free(&changed);
}

static void shrink_input(triage *t, double deadline)
{
    t->replay.has_error =
        t->replay.has_error || !failure_shrink(&t->shrinker, deadline, t->replay.err);
}

/* Where one case dirties the scratch for the next, another poison may replace the first case. */
static void shrink_under_each_poison(triage *t)
{
    shrink_input(t, t->deadline - (t->deadline - get_monotonic_time()) / 3);
    for (poison_kind poison = 0;
         poison < POISON_COUNT && t->shrinker.input.count > 1 && !should_stop(t->deadline);
         poison++) {
        const guard_config original = t->replay.guards;
        guard_config other = original;
        other.poison = poison;
        const call_failure result = poison != original.poison
                                        ? replay_input(t, &t->shrinker.input, other)
                                        : (call_failure){};
        if (is_same_failure(&result, &t->target))
            shrink_input(t, t->deadline);
        else
            t->replay.guards = original;
    }
    if (t->shrinker.finding->may_shrink_further && !should_stop(t->deadline))
        shrink_input(t, t->deadline);
}

/* A finding says that cases share an array only if the failure needs that. */
static void drop_aliasing(triage *t)
{
    const guard_config original = t->replay.guards;
    guard_config separate = original;
    separate.aliases_jumps = false;
    if (!original.aliases_jumps || t->shrinker.input.count < 2 ||
        t->target.kind == FAILURE_TIMEOUT || is_interrupted())
        return;
    const call_failure result = replay_input(t, &t->shrinker.input, separate);
    if (is_same_failure(&result, &t->target) && result.case_index == t->target.case_index)
        describe_finding(&t->replay, &result, span_of(&t->shrinker.input), t->shrinker.finding);
    else
        t->replay.guards = original;
}

/* Runs the input once more in a sanitized build, since undefined behaviour often causes a wrong
 * answer too. */
static void add_source_line(triage *t, case_source source)
{
    solver_state solver = *t->replay.solver;
    if (t->replay.has_error || t->target.kind == FAILURE_TIMEOUT ||
        !plugin_has_source(&solver.config->plugin.spec) || solver.config->omits_sanitizers ||
        (!solver.builds[BUILD_INSTRUMENTED].solver &&
         !instrument_plugin(&solver, &(string_list){}, &(error){})))
        return;
    const char *messages = t->shrinker.finding->messages;
    const char *site =
        messages && t->replay.build.is_sanitized ? crash_site_anywhere(messages) : NULL;
    if (t->replay.build.variant != BUILD_RACES)
        t->replay.build = solver.builds[BUILD_INSTRUMENTED];
    if (!site && replay_call(&t->replay, source, INFINITY, true, &messages).kind != FAILURE_NONE &&
        messages)
        site = crash_site_anywhere(messages);
    finding *f = t->shrinker.finding;
    if (site) {
        f->cause = format_string("%s; %s", f->cause, site);
        f->messages = f->messages ? f->messages : messages;
    }
}

static void append_accepted_cases(triage *t, case_span cases)
{
    FOR_EACH (c, cases)
        if (c->floors <= t->replay.solver->max_floors)
            case_list_add(&t->shrinker.input, *c);
}

/* A race makes other failures rare, so ThreadSanitizer's report is the better one to shrink. */
static bool prefer_race_report(triage *t, case_source source)
{
    const solver_build original = t->replay.build, races = t->replay.solver->builds[BUILD_RACES];
    if (!races.solver || original.variant == BUILD_RACES)
        return false;
    t->replay.build = races;
    const double timeout =
        fmax(t->options->shrink_seconds / 64, 0.05); /* the build's factor applies */
    const call_failure result = replay_call(&t->replay, source, timeout, true, NULL);
    t->target = result.kind == FAILURE_SANITIZER ? result : t->target;
    t->replay.build = result.kind == FAILURE_SANITIZER ? races : original;
    worker_stop(&t->replay.worker);
    return result.kind == FAILURE_SANITIZER;
}

/* The input is `count` cases of the batch from `first` on, after as many earlier calls as the
 * failure needs. */
static void triage_cases(triage *t, const batch *b, size_t first, size_t count, case_span history)
{
    case_list *input = &t->shrinker.input, calls = {};
    finding *f = t->shrinker.finding;
    batch_copy_cases(b, first, count, 0, &calls);
    append_accepted_cases(t, span_of(&calls));
    prefer_race_report(t, make_span_source(span_of(input)));
    describe_finding(&t->replay, &t->target, span_of(input), f);
    t->replay.has_error = !failure_save(&t->shrinker, t->replay.err);
    bool is_reproduced = reproduce_failure(t);
    for (size_t length = 0; !t->replay.has_error && !is_reproduced && length < history.count;) {
        length = MIN(8 * length + 64, history.count);
        case_list_clear(input);
        append_accepted_cases(t, span_part(history, history.count - length, length));
        case_list_add(input, CALL_SEPARATOR);
        append_accepted_cases(t, span_of(&calls));
        is_reproduced = reproduce_failure(t);
    }
    case_list_free(&calls);
    if (is_reproduced) {
        reduce_to_one_call(t);
        update_finding(t, span_of(input));
        shrink_under_each_poison(t);
        drop_aliasing(t);
        add_source_line(t, make_span_source(span_of(input)));
    } else if (!t->replay.has_error) {
        f->cause = format_string("%s; it did not fail again in a new process, so it depends on "
                                 "much earlier calls or is not deterministic",
                                 f->cause);
    }
}

/* The other half of the time is for the cases themselves. */
static bool test_spec(void *context, const call_spec *spec)
{
    triage *t = context;
    t->shrinker.finding->may_shrink_further = should_stop(t->replay.deadline);
    if (t->shrinker.finding->may_shrink_further)
        return false;
    t->options->progress("shrinking", 0);
    const call_failure result =
        replay_call(&t->replay, make_spec_source(spec), INFINITY, false, NULL);
    const bool fails = is_same_failure(&result, &t->target);
    t->target = fails ? result : t->target;
    return fails;
}

/* A large call is first shrunk as a call_spec. If it stays large, only the spec is reported. */
static void triage_spec(triage *t, call_spec spec, case_span history)
{
    batch shrunk = {};
    const call_failure alone =
        replay_call(&t->replay, make_spec_source(&spec), INFINITY, true, NULL);
    t->target = alone.kind != FAILURE_NONE ? alone : t->target;
    const bool fails_alone =
        alone.kind != FAILURE_NONE || prefer_race_report(t, make_spec_source(&spec));
    t->replay.deadline = t->deadline - t->options->shrink_seconds / 2;
    if (fails_alone)
        call_spec_shrink(&spec, test_spec, t);
    t->replay.deadline = 0;
    t->replay.has_error =
        t->replay.has_error || !batch_load(&shrunk, make_spec_source(&spec), t->replay.err);
    const case_span cases = t->replay.has_error ? (case_span){} : batch_get_cases(&shrunk);
    const bool is_large =
        count_floors(cases) > (fails_alone ? MAX_SAVED_SPEC_FLOORS : MAX_SAVED_FLOORS);
    if (is_large) {
        finding *f = t->shrinker.finding;
        prefer_race_report(t, make_spec_source(&spec));
        spec.conditions = get_guard_index(t->replay.guards);
        update_finding(t, cases);
        f->cause = format_string("%s, in a call of %s with up to %s", f->cause,
                                 format_quantity(cases.count, "case"),
                                 format_quantity(get_max_floors(cases), "floor"));
        if (fails_alone)
            f->rerun = append_argument(t->shrinker.rerun_before, "call", call_spec_format(&spec));
    } else if (!t->replay.has_error) {
        triage_cases(t, &shrunk, 0, cases.count, history);
    }
    batch_free(&shrunk);
    if (is_large)
        add_source_line(t, make_spec_source(&spec));
}

/* Most wrong answers need only their own case, which is far quicker to shrink than a large call. */
static bool is_wrong_alone(triage *t, case_span cases)
{
    if (t->target.kind != FAILURE_WRONG_ANSWER || t->target.step != STEP_SOLVE || cases.count < 2 ||
        t->target.case_index >= cases.count || count_floors(cases) <= MIN_SPEC_SHRINK_FLOORS ||
        cases.items[t->target.case_index].floors > MAX_SAVED_SPEC_FLOORS)
        return false;
    const case_source source = make_span_source(span_part(cases, t->target.case_index, 1));
    const call_failure result = replay_call(&t->replay, source, INFINITY, true, NULL);
    const bool is_wrong = is_same_failure(&result, &t->target);
    t->target = is_wrong ? result : t->target;
    return is_wrong;
}

bool triage_failure(const failed_call *call, const triage_options *options, finding *result,
                    string_list *notes, error *err)
{
    triage t = {.options = options,
                .replay = {.solver = call->solver,
                           .build = call->build,
                           .level = call->request.level,
                           .guards = call->request.guards,
                           .err = err},
                .target = call->failure,
                .shrinker = {.run = test_candidate,
                             .context = &t,
                             .cases_at_once = SHRINK_BATCH_SIZE,
                             .form = DIALECT_HDU,
                             .output_directory = options->output_directory,
                             .finding = result,
                             .notes = notes,
                             .has_no_answers = call->solver == &reference_solver},
                .deadline = get_monotonic_time() + options->shrink_seconds};
    describe_finding(&t.replay, &t.target, (case_span){}, result);
    const size_t first = call->request.first_case;
    const case_span cases =
        span_part(batch_get_cases(call->batch), first, call->request.case_count);
    if (is_wrong_alone(&t, cases))
        triage_cases(&t, call->batch, first + call->failure.case_index, 1, (case_span){});
    else if (call->spec && !call_spec_needs_kept(call->spec) &&
             count_floors(cases) > MIN_SPEC_SHRINK_FLOORS)
        triage_spec(&t, *call->spec, call->history);
    else if (get_max_floors(cases) <= MAX_SAVED_FLOORS)
        triage_cases(&t, call->batch, first, cases.count, call->history);
    case_list_free(&t.shrinker.input);
    replayer_free(&t.replay);
    return !t.replay.has_error;
}
