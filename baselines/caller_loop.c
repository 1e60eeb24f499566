/* caller_loop SOLVER... < cases: each built-in solver in turn runs alone over all cases, as in a
 * caller's own program. Prints a line of ns/case for each pass. */
#include "case_file.h"

#include <time.h>

enum { PASS_COUNT = 15 };

static double get_nanoseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

int main(int argc, char **argv)
{
    const size_t batch_count = read_batches();
    for (int pass = 0; pass < PASS_COUNT && batch_count > 0; pass++) {
        for (int i = 1; i < argc; i++) {
            const lift_solver *solver = lift_solver_find(argv[i]);
            void *scratch = allocate_scratch(solver);
            int32_t answers[BATCH_SIZE];
            double total = 0;
            for (size_t batch = 0; batch < batch_count; batch++) {
                const lift_case *cases = load_batch(batch);
                total -= get_nanoseconds();
                solver->solve(cases, BATCH_SIZE, answers, scratch);
                total += get_nanoseconds();
            }
            printf("%.2f%c", total / (double)(batch_count * BATCH_SIZE), i + 1 < argc ? ' ' : '\n');
            free(scratch);
        }
    }
    return batch_count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
