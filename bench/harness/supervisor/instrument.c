#include "bench/harness/supervisor/instrument.h"

#include "bench/harness/plugin/elf_file.h"
#include "bench/harness/plugin/sanitizer.h"
#include "support/files.h"
#include "support/machine.h"
#include "support/parallel.h"

static const char self_test_source[] = {
#embed "../plugin/runtime/self_test.c" suffix(, 0)
};

#define THREAD_SYMBOLS "^(pthread_create|thrd_create|GOMP_|__kmpc_)|_M_start_thread|3tbb"

/* ThreadSanitizer cannot see how these synchronize, unless race_hooks.c covers them. */
#define OPAQUE_SYMBOLS "^(thrd_create|GOMP_|__kmpc_|omp_.*_lock|syscall$)|3tbb"
#define COVERED_SYMBOLS "^GOMP_([0-9].*|single_start|loop_end_nowait|loop_[a-z_]*_(start|next))$"

enum { SELF_TEST_TIMEOUT = 10 };

/* In the order in which they start, the slowest first. */
enum { TASK_INSTRUMENTED, TASK_RACES, TASK_COVERAGE, TASK_SELF_TEST, TASK_RACE_TEST, TASK_COUNT };

typedef struct build_task {
    const plugin_spec *spec; /* NULL if it is not needed */
    build_options options;
    plugin_build_result result;
    bool ok;
    error err;
} build_task;

static const struct planted_bug {
    uint32_t floors; /* selects it in self_test.c */
    build_variant variant;
    failure_kind kind;
    const char *name;
} planted_bugs[] = {
    {1, BUILD_INSTRUMENTED, FAILURE_NONE, "correct code"},
    {2, BUILD_INSTRUMENTED, FAILURE_SANITIZER, "a heap overflow"},
    {3, BUILD_INSTRUMENTED, FAILURE_SANITIZER, "an invalid shift"},
    {4, BUILD_INSTRUMENTED, FAILURE_LEAK, "a leak"},
    {1, BUILD_RACES, FAILURE_NONE, "correct code"},
    {5, BUILD_RACES, FAILURE_SANITIZER, "a data race"},
};

static bool run_build_task(void *context, unsigned, uint64_t index)
{
    build_task *task = (build_task *)context + index;
    task->ok = !task->spec || plugin_build(task->spec, task->options, &task->result, &task->err);
    return true;
}

static const char *get_library(const build_task *task)
{
    return task->spec && !task->result.compiler_errors ? task->result.libraries.items[0] : NULL;
}

/* Why ThreadSanitizer would report races in correct code, or NULL. */
static const char *find_race_obstacle(const plugin_spec *spec, const char *symbols)
{
    if (is_bench_sanitized())
        return "this bench has AddressSanitizer";
    FOR_EACH (file, spec->files)
        if (!is_c_family_source(*file))
            return format_string("ThreadSanitizer cannot instrument %s", *file);
    const string_list names = split_string(symbols, "\n"), hooks = split_string(RACE_HOOKS, " ");
    FOR_EACH (name, names)
        if (matches_regex(OPAQUE_SYMBOLS, *name) && !contains_string(hooks, *name) &&
            (!matches_regex(COVERED_SYMBOLS, *name) || matches_regex("ordered|doacross", *name)))
            return format_string("ThreadSanitizer does not support %s", *name);
    return NULL;
}

/* The answer of each case is 0, which a new batch expects. */
static bool run_self_test(const solver_build *build, error *err)
{
    static const uint32_t no_jumps[8];
    batch b = {};
    worker_process worker = {};
    bool ok = true;
    for (const struct planted_bug *bug = planted_bugs;
         ok && bug < planted_bugs + COUNT_OF(planted_bugs); bug++) {
        if (bug->variant != build->variant)
            continue;
        const call_request request = {.mode = CALL_GUARDED,
                                      .case_count = 1,
                                      .max_floors = bug->floors,
                                      .timeout = SELF_TEST_TIMEOUT};
        call_result result;
        ok = batch_load(&b, make_span_source((case_span){&(lift_case){no_jumps, bug->floors}, 1}),
                        err) &&
             worker_start(&worker, build, WORKER_SILENT, &b, err) &&
             run_call(&worker, &request, &result, err) &&
             (result.failure.kind == bug->kind ||
              FAIL(err, "their self-test gave the wrong result for %s", bug->name));
    }
    worker_stop(&worker);
    batch_free(&b);
    return ok;
}

static bool prove_sanitizer(const build_task *test, solver_build *build, error *err)
{
    error cause;
    bool ok = (get_library(test) ||
               FAIL(&cause, "its compiler lacks them:\n%s", test->result.compiler_errors)) &&
              make_sanitizer_environments(test->spec, get_library(test),
                                          build->variant == BUILD_RACES ? "tsan" : "asan",
                                          build->environments, &cause);
    solver_build self_test = *build;
    self_test.library = get_library(test);
    self_test.display_name = "their self-test";
    return (ok && run_self_test(&self_test, &cause)) ||
           FAIL(err, "the sanitizers do not work for %s%s; fix that, or add --no-sanitizers: %s",
                build->display_name, describe_ulimits(), cause.message);
}

static bool write_self_test(const plugin_spec *spec, plugin_spec *test, error *err)
{
    const char *directory = directory_create_temporary(err);
    if (!directory)
        return false;
    *test = (plugin_spec){.variables = spec->variables, .directory = spec->directory};
    APPEND(test->files,
           format_string("%s/self_test%s", directory, plugin_get_link_extension(spec)));
    return file_write(test->files.items[0], self_test_source, err);
}

static bool build_variants(const solver_config *config, build_task *tasks, string_list *notes,
                           error *err)
{
    const plugin_spec *spec = &config->plugin.spec;
    plugin_spec *test = allocate_permanent(1, sizeof *test);
    if (!write_self_test(spec, test, err))
        return false;
    const char *symbols = read_elf_summary(config->build.library).dynamic_names;
    const bool sanitizes = !config->omits_sanitizers,
               has_threads = matches_regex(THREAD_SYMBOLS, symbols);
    const char *obstacle = has_threads && sanitizes ? find_race_obstacle(spec, symbols) : NULL;
    if (obstacle && !path_has_extension(spec->files.items[0], ".rs"))
        APPEND(*notes,
               format_string("%s was not checked for data races: %s.", config->name, obstacle));
    const bool checks_races = has_threads && sanitizes && !obstacle;
    const build_task all[TASK_COUNT] = {
        [TASK_INSTRUMENTED] = {spec, {.variant = BUILD_INSTRUMENTED}},
        [TASK_RACES] = {checks_races ? spec : NULL, {.variant = BUILD_RACES}},
        [TASK_COVERAGE] = {spec, {.variant = BUILD_COVERAGE}},
        [TASK_SELF_TEST] = {sanitizes ? test : NULL, {.variant = BUILD_INSTRUMENTED}},
        [TASK_RACE_TEST] = {checks_races ? test : NULL, {.variant = BUILD_RACES}}};
    for (size_t i = 0; i < TASK_COUNT; i++) {
        tasks[i] = all[i];
        tasks[i].options.layout_count = 1;
        tasks[i].options.has_threads = has_threads;
        tasks[i].options.omits_sanitizers = !sanitizes;
    }
    parallel_for(&(parallel_loop){.count = TASK_COUNT,
                                  .thread_count = get_core_count(),
                                  .run_iteration = run_build_task,
                                  .context = tasks});
    for (size_t i = 0; i < TASK_COUNT; i++)
        if (!tasks[i].ok)
            return FAIL(err, "%s", tasks[i].err.message);
    return true;
}

bool instrument_plugin(solver_state *solver, string_list *notes, error *err)
{
    const solver_config *config = solver->config;
    build_task tasks[TASK_COUNT];
    if (!build_variants(config, tasks, notes, err))
        return false;
    for (size_t i = 0; i < TASK_SELF_TEST; i++) {
        const build_variant variant = tasks[i].options.variant;
        solver_build build = {.solver = "",
                              .library = get_library(&tasks[i]),
                              .display_name = config->plugin.argument,
                              .variant = variant,
                              .is_sanitized = !config->omits_sanitizers};
        const bool is_required = tasks[i].spec && build.is_sanitized && variant != BUILD_COVERAGE;
        if (is_required && !prove_sanitizer(&tasks[TASK_SELF_TEST + i], &build, err))
            return false;
        if (is_required && !build.library)
            return FAIL(err,
                        "%s does not compile with the sanitizers; fix it, or add "
                        "--no-sanitizers:\n%s",
                        build.display_name, tasks[i].result.compiler_errors);
        /* AddressSanitizer's runtime gives it source lines. */
        for (size_t j = 0; variant == BUILD_COVERAGE && build.library && j < 2; j++) {
            string_list *environment = &build.environments[j];
            append_strings(environment, solver->builds[BUILD_INSTRUMENTED].environments[j]);
            APPEND(*environment, "GCOV_PREFIX=");
            APPEND(*environment,
                   format_string("LLVM_PROFILE_FILE=%s/%%m.profraw", path_dirname(build.library)));
        }
        error cause;
        if (build.library && plugin_load(build, &(plugin){}, is_required ? err : &cause))
            solver->builds[variant] = build;
        else if (is_required)
            return false;
    }
    return true;
}

const char *describe_sanitizers(const solver_state *solver, bool has_checked_races)
{
    if (!solver->builds[BUILD_INSTRUMENTED].is_sanitized)
        return NULL;
    bool has_c = false, has_rust = false;
    FOR_EACH (file, solver->config->plugin.spec.files) {
        has_c |= is_c_family_source(*file);
        has_rust |= path_has_extension(*file, ".rs");
    }
    string_list checks = {};
    if (has_c)
        APPEND(checks, "AddressSanitizer, UBSan");
    if (has_checked_races)
        APPEND(checks, "ThreadSanitizer");
    if (has_rust)
        APPEND(checks, "Rust's overflow checks");
    return format_string("%s and a leak check", join_strings(checks, ", "));
}
