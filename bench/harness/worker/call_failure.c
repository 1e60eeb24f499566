#include "bench/harness/worker/call_failure.h"

#include "gen/model/mutable_case.h"
#include "support/process.h"

static const struct {
    verdict verdict;
    const char *description;
} kinds[] = {
    [FAILURE_NONE] = {VERDICT_AC},
    [FAILURE_WRONG_ANSWER] = {VERDICT_WA},
    [FAILURE_INVALID_CERTIFICATE] = {VERDICT_WA, "wrote a certificate that the checker rejected"},
    [FAILURE_CHANGED_INPUT] = {VERDICT_UB, "changed its input"},
    [FAILURE_SCRATCH_CANARY] = {VERDICT_UB, "wrote outside its scratch"},
    [FAILURE_ANSWERS_CANARY] = {VERDICT_UB, "wrote outside the answers"},
    [FAILURE_LEAK] = {VERDICT_MLE, "leaked memory on each call"},
    [FAILURE_UNINITIALIZED] = {VERDICT_UB, "branched on an uninitialized variable"},
    [FAILURE_SANITIZER] = {VERDICT_UB, "was stopped by a sanitizer"},
    [FAILURE_TIMEOUT] = {VERDICT_TLE},
    [FAILURE_CRASH] = {VERDICT_RE},
    [FAILURE_JUMPS_OVERFLOW] = {VERDICT_RE, "accessed memory past the end of k"},
    [FAILURE_JUMPS_UNDERFLOW] = {VERDICT_RE, "accessed memory before the start of k"},
    [FAILURE_SCRATCH_OVERFLOW] = {VERDICT_RE, "accessed memory past the end of its scratch"},
    [FAILURE_ANSWERS_OVERFLOW] = {VERDICT_RE, "accessed memory past the end of the answers"},
    [FAILURE_ANSWERS_UNDERFLOW] = {VERDICT_RE, "accessed memory before the start of the answers"},
    [FAILURE_CASES_OVERFLOW] = {VERDICT_RE, "accessed memory past the end of the cases"},
};

verdict get_failure_verdict(const call_failure *failure)
{
    return kinds[failure->kind].verdict;
}

const char *describe_failure(const call_failure *failure)
{
    if (failure->kind == FAILURE_CRASH)
        return describe_wait_status(failure->wait_status);
    if (failure->kind == FAILURE_TIMEOUT)
        return format_string("was still running after %s (--timeout changes the limit)",
                             format_seconds(failure->timeout));
    if (failure->kind != FAILURE_WRONG_ANSWER)
        return kinds[failure->kind].description;
    if (failure->answer == UNWRITTEN_ANSWER)
        return format_string("wrote no answer for case %zu", failure->case_index + 1);
    return format_string("answered %d for case %zu, but the correct answer is %d", failure->answer,
                         failure->case_index + 1, failure->expected);
}

bool is_same_failure(const call_failure *a, const call_failure *b)
{
    return a->kind == b->kind && a->step == b->step && a->wait_status == b->wait_status;
}

uint32_t get_changed_jump(const lift_case *building)
{
    const uint32_t distance = floors_apart(building->from, building->to);
    return building->k[building->from] == distance ? 0 : distance;
}
