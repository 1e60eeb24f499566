// google_benchmark [--benchmark_...] OLD.so NEW.so < cases: times two plugins under Google
// Benchmark.
#include "case_file.h"

#include <benchmark/benchmark.h>
#include <dlfcn.h>

static size_t batch_count;

static void time_solver(benchmark::State &state, const lift_solver *solver)
{
    void *scratch = allocate_scratch(solver);
    int32_t answers[BATCH_SIZE];
    size_t batch = 0;
    while (state.KeepRunning())
        solver->solve(load_batch(batch++ % batch_count), BATCH_SIZE, answers, scratch);
    free(scratch);
}

int main(int argc, char **argv)
{
    benchmark::Initialize(&argc, argv);
    batch_count = read_batches();
    if (argc != 3 || batch_count == 0)
        return EXIT_FAILURE;
    for (int i = 1; i < argc; i++) {
        void *library = dlopen(argv[i], RTLD_NOW);
        if (!library)
            return EXIT_FAILURE;
        benchmark::RegisterBenchmark(
            i == 1 ? "old" : "new", time_solver,
            static_cast<const lift_solver *>(dlsym(library, "lift_plugin")));
    }
    benchmark::RunSpecifiedBenchmarks();
}
