#include "bench/harness/worker/worker.h"

#include "bench/harness/worker/execute.h"
#include "solvers/isa.h"
#include "support/process.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { MIN_PAGE_SIZE = 4096 };

/* Static, since a plugin's threads may outlive run_worker's frame. */
static struct {
    executor executor;
    const lift_solver *solvers[ISA_COUNT]; /* by level; NULL for the reference */
    pages shared;
} worker;

/* The physical address of code changes its speed by about 1%. A write gives this process private
 * pages, so that effect varies from round to round, and the interval includes it. */
static int copy_code_pages(struct dl_phdr_info *library, size_t, void *path)
{
    for (size_t i = 0; i < library->dlpi_phnum && strcmp(library->dlpi_name, path) == 0; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        const size_t offset = segment->p_vaddr % (size_t)getpagesize(),
                     bytes = offset + segment->p_memsz;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers */
        char *start = (char *)(library->dlpi_addr + segment->p_vaddr - offset);
        if (segment->p_type != PT_LOAD || segment->p_flags != (PF_R | PF_X) ||
            /* NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec): threads may be running it */
            mprotect(start, bytes, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
            continue;
        for (volatile char *byte = start; byte < start + bytes; byte += MIN_PAGE_SIZE)
            *byte = *byte;
        mprotect(start, bytes, PROT_READ | PROT_EXEC);
    }
    return 0;
}

static bool register_plugin(control_block *control, const lift_solver *solver, error *err)
{
    if (!solver)
        return FAIL(err, "it lacks the symbol lift_plugin; include lift.h and define 'const "
                         "lift_solver lift_plugin'");
    if (solver->abi != LIFT_ABI)
        return FAIL(err,
                    "it is for ABI %u, but this bench has ABI %d; set .abi = LIFT_ABI and build it "
                    "with this lift.h",
                    solver->abi, LIFT_ABI);
    if (!solver->name || !*solver->name || !solver->scratch_bytes || !solver->solve)
        return FAIL(err, "lift_plugin needs a name, scratch_bytes and solve");
    for (unsigned level = 0; level < ISA_COUNT; level++)
        worker.solvers[level] = solver;
    snprintf(control->plugin_name, sizeof control->plugin_name, "%s", solver->name);
    control->plugin_max_floors = solver->max_floors;
    return true;
}

static bool load_solver(control_block *control, const char *name, char *library, error *err)
{
    if (*library)
        tracer_start();
    control->step = STEP_LOAD;
    void *handle = *library ? dlopen(library, RTLD_NOW | RTLD_LOCAL) : NULL;
    control->step = STEP_NONE;
    if (*library && !handle)
        return FAIL(err,
                    "%s; a plugin is a .c, .cpp or .rs file or a shared object, and --plugin "
                    "FILE,FILE adds the files that it calls",
                    dlerror());
    if (!*name) {
        dl_iterate_phdr(copy_code_pages, library);
        return register_plugin(control, dlsym(handle, "lift_plugin"), err);
    }
    auto get_solver = &lift_solver_at_isa;
    if (handle)
        *(void **)&get_solver = dlsym(handle, "lift_solver_at_isa");
    for (size_t i = 0; lift_solver_at(i); i++)
        for (unsigned level = 0; level < ISA_COUNT && strcmp(lift_solver_at(i)->name, name) == 0;
             level++)
            worker.solvers[level] = get_solver(i, level);
    return true;
}

static control_block *map_batch(size_t bytes)
{
    if (!pages_share(&worker.shared, MEMORY_DESCRIPTOR, bytes, &(error){}))
        _exit(EXIT_FAILURE); /* without a control block, it cannot report why */
    control_block *control = worker.executor.control = worker.shared.start;
    for (size_t offset = sizeof *control; offset < bytes; offset += MIN_PAGE_SIZE)
        (void)((volatile char *)control)[offset]; /* so that no call waits for a page fault */
    install_guard_handler(&control->result.failure.kind);
    return control;
}

/* Returns whether another request has arrived. */
static bool reply_and_wait(void)
{
    char byte = 0;
    fflush(stdout);
    return write(SOCKET_DESCRIPTOR, &byte, 1) == 1 &&
           TEMP_FAILURE_RETRY(read(SOCKET_DESCRIPTOR, &byte, 1)) == 1;
}

/* A timing pins the supervisor and its idle workers to one core. Each worker then wakes where the
 * cases are cached and where the others were timed. A call may use all cores. */
void run_worker(char **argv)
{
    executor *e = &worker.executor;
    cpu_set_t idle_cores = {};
    sched_getaffinity(0, sizeof idle_cores, &idle_cores);
    /* A closed pipe or a file size limit is no failure of a solver that prints. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    prctl(PR_SET_NAME, "bench worker");
    prctl(PR_SET_CHILD_SUBREAPER, 1L); /* a solver's daemon stays its descendant */
    control_block *control = map_batch(sizeof *control);
    const bool is_pinned = !CPU_EQUAL(&idle_cores, &control->cores);
    e->timer = timer_open(); /* before a plugin starts threads */
    for (bool is_loaded = false; !is_loaded || reply_and_wait(); is_loaded = true) {
        if (control->mapped_bytes > worker.shared.bytes)
            control = map_batch(control->mapped_bytes);
        e->request = control->request;
        e->solver = worker.solvers[e->request.level];
        if (is_pinned)
            sched_setaffinity(0, sizeof control->cores, &control->cores);
        control->has_error = !(is_loaded ? execute_request(e, &control->err)
                                         : load_solver(control, argv[2], argv[3], &control->err));
        control->result.is_parallel =
            (!is_loaded || e->request.mode == CALL_TIMED || e->request.mode == CALL_MEASURE_HEAP) &&
            has_started_tasks();
        if (e->request.mode != CALL_SAMPLED)
            tracer_report(&control->trace);
        if (e->scratch.bytes > MAX_RESIDENT_SCRATCH)
            pages_release(&e->scratch);
        if (is_pinned)
            sched_setaffinity(0, sizeof idle_cores, &idle_cores);
    }
    exit(EXIT_SUCCESS); /* which lets a profiler write its data */
}
