#include "bench/harness/fuzz/calibrate.h"

#include "bench/harness/fuzz/check.h"
#include "bench/harness/timing/slice.h"
#include "gen/catalogue/basic_cases.h"

#include <math.h>

enum { MIN_CALIBRATED_FLOORS = 256, MAX_CALIBRATED_FLOORS = 1 << 18 };
static constexpr double SLOW_SECONDS = 0.1; /* for one case of each family */

/* Doubles the size until the plugin is slow. The basic cases go first, so that the finding for a
 * simple bug does not depend on the machine's speed. They also run one in each call, since some
 * bugs show only in a call's first case. */
bool calibrate_plugin(session *s, size_t index, uint32_t requested_floors, bool *is_slow,
                      error *err)
{
    worker_pool pool = {.session = s};
    solver_state *solver = &s->solvers[index];
    const uint64_t seed = s->options->seed;
    case_list cases = {};
    add_basic_cases(&cases, seed);
    for (size_t i = 0, count = cases.count; i < count; i++) {
        case_list_add(&cases, CALL_SEPARATOR);
        case_list_room(&cases, cases.items[i].floors); /* so that the next line moves nothing */
        case_list_add(&cases, cases.items[i]);
    }
    check_request check = {.source = make_span_source(span_of(&cases)),
                           .mode = CALL_GUARDED,
                           .skipped_solvers = ~get_solver_bit(index),
                           .is_unreported = true};
    bool ok = check_cases(&pool, &check, err), continues = true;
    check.guards =
        (guard_config){.poison = POISON_RANDOM, .guards_start = true, .aliases_jumps = true};
    check.skipped_variants = ~(1U << BUILD_OPTIMIZED);
    ok = ok && check_cases(&pool, &check, err);
    const uint32_t limit =
        requested_floors ? MIN(requested_floors, solver->max_floors) : solver->max_floors;
    for (uint32_t size = MIN_CALIBRATED_FLOORS; ok && continues && size / 2 < limit; size *= 2) {
        const uint32_t floors = MIN(size, limit);
        case_list_clear(&cases);
        for (size_t f = 0; f < DEFAULT_FAMILIES; f++)
            family_add(&cases, &families[f], seed, floors, 0);
        add_zigzag(&cases, floors);
        slice_result result = {};
        ok = run_single_call(&pool, make_span_source(span_of(&cases)), CALL_TIMED,
                             get_solver_bit(index), &result, err);
        pool_extend_history(&pool);
        const double seconds = 1e-9 * result.results[index].time.cpu;
        solver->seconds_per_floor =
            fmax(solver->seconds_per_floor, 100 * seconds / DEFAULT_FAMILIES / floors);
        *is_slow = seconds > SLOW_SECONDS;
        continues = *is_slow ? requested_floors > 0 : size < MAX_CALIBRATED_FLOORS;
        if (*is_slow && !requested_floors && floors < limit) {
            solver->max_floors = floors;
            APPEND(s->result->notes,
                   format_string("%s is slow, so it got no more than %s; --n asks for more.",
                                 solver->config->name, format_quantity(floors, "floor")));
        }
    }
    pool_free(&pool);
    case_list_free(&cases);
    return ok;
}
