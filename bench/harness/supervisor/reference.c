#include "bench/harness/supervisor/reference.h"

static const solver_config reference_config = {
    .name = REFERENCE_NAME,
    .base_name = REFERENCE_NAME,
    .build = {.solver = REFERENCE_NAME, .library = "", .display_name = "the reference"}};

const solver_state reference_solver = {.config = &reference_config, .max_floors = LIFT_MAX_FLOORS};

bool run_reference(worker_process *worker, const solver_state *solver, const batch *b,
                   call_request request, call_result *result, error *err)
{
    request.is_reference = true;
    if (!worker_start(worker, &solver->config->build, WORKER_DEFAULT, b, err) ||
        !run_call(worker, &request, result, err))
        return false;
    const int32_t *expected = b->control->expected + request.first_case,
                  *known = b->known + request.first_case;
    for (size_t i = 0; i < request.case_count && result->failure.kind == FAILURE_NONE; i++)
        if (known[i] != ANSWER_UNKNOWN && known[i] != expected[i])
            result->failure = (call_failure){.kind = FAILURE_WRONG_ANSWER,
                                             .step = STEP_SOLVE,
                                             .case_index = i,
                                             .wrong_count = 1,
                                             .answer = expected[i],
                                             .expected = known[i]};
    return true;
}

bool compute_expected(worker_process *worker, const batch *b, call_result *result, error *err)
{
    const call_request request = make_request(&reference_solver, b, (call_request){});
    return run_reference(worker, &reference_solver, b, request, result, err);
}
