/* dispatch_clock N BATCH_SIZE SECONDS SHAPE [SOLVER...]: prints the ns/case of array_bfs and of
 * each built-in solver in a caller's own loop. SHAPE is a family, "MIN..MAX" for random jumps,
 * "FIRST,SECOND" for two jumps in turn, or "zigzag". With the suffix "+goals", a call's cases
 * differ only in B. */
#include "array_bfs.h"
#include "gen/families/family.h"
#include "support/allocate.h"
#include "support/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POOL_FLOORS = 1 << 17, MAX_SOLVERS = 16, MIN_POOLS = 8, FIRST_SOLVER_ARGUMENT = 5 };

static size_t get_array_bytes(uint32_t floors)
{
    return 5 * (size_t)floors;
}

static void solve_with_array(const lift_case *cases, size_t count, int32_t *answers, void *scratch)
{
    for (size_t i = 0; i < count; i++)
        answers[i] = array_bfs(cases[i].k, cases[i].floors, cases[i].from, cases[i].to,
                               (uint8_t *)scratch + 4 * (size_t)cases[i].floors, scratch);
}

static lift_case make_case(const char *shape, uint32_t floors, uint32_t *k, random_stream *random)
{
    char *end;
    const uint32_t first = (uint32_t)strtoul(shape, &end, 10),
                   second = (uint32_t)strtoul(end + strspn(end, ".,"), NULL, 10);
    mutable_case b = {k, floors, random_below(random, floors), random_below(random, floors)};
    if (family_find(shape))
        b = family_case(family_find(shape), random_next(random), floors, 0, k);
    else if (*end == '.')
        random_fill(random, k, floors, first, second);
    else if (*end == ',')
        fill_repeating(k, floors, (uint32_t[]){first, second}, 2);
    else
        case_make_zigzag(&b);
    return case_view(&b);
}

/* The first quarter of the calls only warm the solver up. */
static double time_pool(const lift_solver *solver, case_span pool, size_t batch_size,
                        int32_t *answers, void *scratch)
{
    double seconds = 0;
    const size_t warmup_count = pool.count / batch_size / 4 * batch_size;
    for (size_t i = 0; i < pool.count; i += batch_size) {
        if (i == warmup_count)
            seconds = -get_monotonic_time();
        solver->solve(pool.items + i, batch_size, answers + i, scratch);
    }
    return (seconds + get_monotonic_time()) / (double)(pool.count - warmup_count);
}

static size_t select_solvers(int argc, char **argv, uint32_t floors, const lift_solver **solvers)
{
    static const lift_solver array = {
        .name = "array_bfs", .scratch_bytes = get_array_bytes, .solve = solve_with_array};
    size_t count = 0;
    solvers[count++] = &array;
    for (size_t i = 0; lift_solver_at(i); i++) {
        const lift_solver *solver = lift_solver_at(i);
        bool is_selected =
            argc == FIRST_SOLVER_ARGUMENT && strcmp(solver->name, "bellman-ford") != 0;
        for (int j = FIRST_SOLVER_ARGUMENT; j < argc; j++)
            is_selected |= strcmp(solver->name, argv[j]) == 0;
        if (is_selected && (!solver->max_floors || floors <= solver->max_floors))
            solvers[count++] = solver;
    }
    return count;
}

int main(int argc, char **argv)
{
    if (argc < FIRST_SOLVER_ARGUMENT)
        return EXIT_FAILURE;
    const uint32_t floors = (uint32_t)strtod(argv[1], NULL);
    const size_t batch_size = (size_t)strtod(argv[2], NULL);
    char *suffix = strchrnul(argv[4], '+');
    const bool shares_start = *suffix;
    *suffix = '\0';
    const size_t count = (POOL_FLOORS / floors / batch_size + 1) * batch_size;
    const lift_solver *solvers[MAX_SOLVERS];
    const size_t solver_count = select_solvers(argc, argv, floors, solvers);
    size_t bytes = 0;
    for (size_t i = 0; i < solver_count; i++)
        bytes = MAX(bytes, solvers[i]->scratch_bytes(floors) + LIFT_SCRATCH_ALIGNMENT);
    char *scratch = memset(allocate_permanent(bytes, 1), 1, bytes);
    scratch += -(uintptr_t)scratch % LIFT_SCRATCH_ALIGNMENT;
    uint32_t *k = allocate_permanent(count * floors, sizeof *k);
    lift_case *cases = allocate_permanent(count, sizeof *cases);
    int32_t *answers = allocate_permanent(count, sizeof *answers);
    random_stream random = random_start(1, argv[4], floors, 0);
    double totals[MAX_SOLVERS] = {};
    uint32_t order[MAX_SOLVERS], pool_count = 0;
    for (const double deadline = get_monotonic_time() + strtod(argv[3], NULL);
         pool_count < MIN_POOLS || get_monotonic_time() < deadline; pool_count++) {
        for (size_t i = 0; i < count; i++)
            cases[i] = shares_start && i % batch_size
                           ? (lift_case){cases[i - 1].k, floors, cases[i - 1].from,
                                         random_below(&random, floors)}
                           : make_case(argv[4], floors, k + i * floors, &random);
        random_order(&random, order, (uint32_t)solver_count);
        uint64_t digest = 0;
        for (size_t i = 0; i < solver_count; i++) {
            const uint64_t input_digest =
                span_digest((case_span){cases, count}, NULL); /* caches k */
            totals[order[i]] += time_pool(solvers[order[i]], (case_span){cases, count}, batch_size,
                                          answers, scratch);
            uint64_t own = input_digest;
            for (size_t j = 0; j < count; j++)
                own = 31 * own + (uint32_t)answers[j];
            if (i > 0 && own != digest)
                return EXIT_FAILURE;
            digest = own;
        }
    }
    for (size_t i = 0; i < solver_count; i++)
        printf("%s %.1f\n", solvers[i]->name, 1e9 * totals[i] / pool_count);
}
