#include "bench/harness/supervisor/worker_process.h"

#include "bench/harness/plugin/sanitizer.h"
#include "bench/harness/worker/worker.h"
#include "support/clock.h"
#include "support/printable.h"
#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOAD_TIMEOUT = 10,
    EXIT_TIMEOUT = 60,
    READ_MESSAGE_BYTES = 1 << 14,
    MAX_MESSAGE_BYTES = 4096
};

/* Traced code is slower and sanitized frames are larger, which must not fail a correct solver. */
enum { TRACED_TIMEOUT_FACTOR = 20, SANITIZED_STACK_FACTOR = 8 };

typedef enum wait_outcome {
    WAIT_REPLIED,
    WAIT_DIED,
    WAIT_TIMED_OUT,
    WAIT_INTERRUPTED,
    WAIT_ABANDONED
} wait_outcome;

/* A process that the solver started may keep the socket open. */
static bool has_exited(pid_t pid)
{
    siginfo_t info = {};
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

/* CPU time decides a timeout, so that a busy machine causes none. A sleeping solver uses none, so
 * the ticks in which it did not run count too. */
static wait_outcome wait_for_reply(const worker_process *worker, double timeout)
{
    const control_block *control = *worker->control;
    const double tick = fmin(fmax(timeout / 4, 0.004), 0.1);
    double busy = 0, asleep = 0, previous_cpu = NAN;
    const double deadline = control->request.deadline;
    for (size_t call_count = 0; busy <= timeout && asleep <= 2 * timeout;) {
        if (is_interrupted())
            return WAIT_INTERRUPTED;
        if (poll(&(struct pollfd){.fd = worker->socket, .events = POLLIN}, 1, (int)(1000 * tick)) >
            0)
            return recv(worker->socket, &(char){}, 1, 0) == 1 ? WAIT_REPLIED : WAIT_DIED;
        if (deadline > 0 && get_monotonic_time() > deadline)
            return WAIT_ABANDONED;
        clockid_t clock;
        if (has_exited(worker->pid) || clock_getcpuclockid(worker->pid, &clock) != 0)
            return WAIT_DIED;
        const double cpu = control->step == STEP_NONE ? NAN : read_clock(clock);
        busy += fmax(cpu - previous_cpu, 0);
        asleep += cpu - previous_cpu < tick / 100 ? tick : 0;
        previous_cpu = cpu;
        if (control->call_count > call_count) { /* each call has the whole timeout */
            call_count = control->call_count;
            busy = asleep = 0;
        }
    }
    return WAIT_TIMED_OUT;
}

/* An idle solver's threads and children must not take CPU time from the next solver. */
static void set_suspended(worker_process *worker, bool is_suspended)
{
    if (worker->is_suspended == is_suspended)
        return;
    worker->is_suspended = is_suspended;
    /* The worker stops first: a thread in posix_spawn cannot stop while its child is stopped. */
    if (is_suspended && kill(worker->pid, SIGSTOP) == 0)
        waitid(P_PID, (id_t)worker->pid, &(siginfo_t){}, WSTOPPED | WEXITED | WNOWAIT);
    process_signal_descendants(worker->pid, is_suspended ? SIGSTOP : SIGCONT);
    if (!is_suspended)
        kill(worker->pid, SIGCONT);
}

static bool is_program_fault(int wait_status)
{
    const int number = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
    return number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE ||
           number == SIGABRT;
}

static bool classify_exit(worker_process *worker, wait_outcome outcome, double timeout,
                          call_failure *failure, error *err)
{
    const int status = process_kill(worker->pid);
    const bool is_sanitizer_exit = worker->build.is_sanitized && WIFEXITED(status) &&
                                   WEXITSTATUS(status) == SANITIZER_EXIT_CODE;
    call_step step = (*worker->control)->step;
    if (step == STEP_NONE && (worker->has_threads || (*worker->control)->result.has_threads) &&
        (is_sanitizer_exit || is_program_fault(status)))
        step = STEP_BETWEEN_CALLS;
    const failure_kind guard_kind = (*worker->control)->result.failure.kind;
    worker->pid = 0;
    if (outcome == WAIT_INTERRUPTED)
        return FAIL(err, "interrupted");
    if (outcome == WAIT_DIED && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return FAIL(err, "a worker %s; memory ran out, or another process killed it",
                    describe_wait_status(status));
    if (outcome == WAIT_DIED && step == STEP_NONE)
        return FAIL(err,
                    "a worker %s outside the solver's code; memory ran out, a plugin corrupted the "
                    "process, or bench has a bug%s",
                    describe_wait_status(status), describe_ulimits());
    if (outcome == WAIT_TIMED_OUT)
        *failure = (call_failure){.kind = FAILURE_TIMEOUT, .timeout = timeout};
    else if (guard_kind >= FAILURE_JUMPS_OVERFLOW)
        *failure = (call_failure){.kind = guard_kind};
    else if (is_sanitizer_exit)
        *failure = (call_failure){.kind = FAILURE_SANITIZER};
    else
        *failure = (call_failure){.kind = FAILURE_CRASH, .wait_status = status};
    failure->step = step;
    return true;
}

static bool receive_result(worker_process *worker, double timeout, call_result *result, error *err)
{
    timeout *= worker->build.variant != BUILD_OPTIMIZED ? TRACED_TIMEOUT_FACTOR : 1;
    const wait_outcome outcome = wait_for_reply(worker, timeout);
    const control_block *control = *worker->control;
    *result = outcome == WAIT_REPLIED ? control->result : (call_result){};
    if (outcome == WAIT_ABANDONED) {
        process_kill(worker->pid);
        worker->pid = 0;
        return result->is_abandoned = true;
    }
    if (outcome != WAIT_REPLIED && !classify_exit(worker, outcome, timeout, &result->failure, err))
        return false;
    result->failure.call_start = control->call_start;
    result->failure.call_end = control->call_end;
    if (outcome != WAIT_REPLIED)
        return true;
    worker->has_threads |= result->has_threads;
    set_suspended(worker, result->is_parallel);
    return !control->has_error || FAIL(err, "%s", control->err.message);
}

static void write_request(control_block *control, const call_request *request)
{
    control->request = *request;
    control->result = (call_result){};
    control->step = STEP_NONE;
    control->call_start = control->call_end = control->call_count = 0;
}

static bool spawn_worker(worker_process *worker, int memory, error *err)
{
    const solver_build *build = &worker->build;
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return FAIL_ERRNO(err, "create", "a socket");
    const bool is_captured = worker->kind == WORKER_CAPTURED;
    const int null = open("/dev/null", O_RDWR | O_CLOEXEC),
              out = is_captured || worker->kind == WORKER_SILENT ? null : STDERR_FILENO;
    worker->socket = sockets[0];
    worker->messages = is_captured ? memfd_create("messages", MFD_CLOEXEC) : 0;
    const char *argv[] = {worker->kind == WORKER_PROFILED ? "" : get_own_executable(),
                          WORKER_OPTION, build->solver, build->library};
    struct rlimit stack;
    const bool grows_stack = build->is_sanitized && getrlimit(RLIMIT_STACK, &stack) == 0 &&
                             stack.rlim_cur < RLIM_INFINITY / SANITIZED_STACK_FACTOR;
    const command child = {
        .argv = {argv, COUNT_OF(argv)},
        .environment = build->environments[is_captured],
        .stack_bytes = grows_stack ? stack.rlim_cur * SANITIZED_STACK_FACTOR : 0,
        .descriptors = {null, out, is_captured ? worker->messages : out, sockets[1], memory},
        .descriptor_count = WORKER_DESCRIPTOR_COUNT,
        .uses_aslr = build->variant == BUILD_OPTIMIZED,
        .exec_fallback = run_worker}; /* an emulator may be unable to exec */
    const bool has_files =
        (null >= 0 && worker->messages >= 0) || FAIL_ERRNO(err, "open", "a worker's files");
    const pid_t pid = has_files ? process_start(&child, err) : -1;
    worker->pid = MAX(pid, 0);
    close(null);
    close(sockets[1]);
    return pid > 0;
}

bool worker_start(worker_process *worker, const solver_build *build, worker_kind kind,
                  const batch *b, error *err)
{
    if (worker->pid)
        return true;
    worker_stop(worker);
    *worker = (worker_process){.kind = kind, .build = *build, .control = &b->control};
    write_request(b->control, &(call_request){});
    error cause;
    call_result result;
    if (spawn_worker(worker, b->descriptor, &cause) &&
        receive_result(worker, LOAD_TIMEOUT, &result, &cause)) {
        if (result.failure.kind == FAILURE_NONE)
            return true;
        error_format(&cause, "it %s while it was being loaded", describe_failure(&result.failure));
    }
    const char *messages = worker_get_messages(worker);
    worker_stop(worker);
    return FAIL(err, "cannot load %s: %s%s%s", build->display_name, cause.message,
                messages ? ":\n" : "", messages ? messages : "");
}

bool run_call(worker_process *worker, const call_request *request, call_result *result, error *err)
{
    write_request(*worker->control, request);
    (*worker->control)->request.checks_leaks =
        worker->build.variant == BUILD_INSTRUMENTED && worker->build.is_sanitized;
    (*worker->control)->request.checks_flags = worker->build.variant == BUILD_COVERAGE;
    set_suspended(worker, false);
    send(worker->socket, "", 1, MSG_NOSIGNAL); /* if it has died, the wait shows that */
    return receive_result(worker, request->timeout, result, err);
}

/* The last lines say why it died. A sanitizer's map of shadow memory is of no use to the user. */
const char *worker_get_messages(const worker_process *worker)
{
    char text[READ_MESSAGE_BYTES];
    const off_t size = worker->messages > 0 ? lseek(worker->messages, 0, SEEK_END) : 0;
    const ssize_t length =
        size > 0 ? pread(worker->messages, text, sizeof text, MAX(size - READ_MESSAGE_BYTES, 0))
                 : 0;
    if (length <= 0)
        return NULL;
    static const char shadow_map[] = "Shadow bytes around";
    const char *end = memmem(text, (size_t)length, shadow_map, strlen(shadow_map));
    end = end ? end : text + length;
    const char *start = end - text > MAX_MESSAGE_BYTES ? end - MAX_MESSAGE_BYTES : text;
    return escape_lines(start, (size_t)(end - start));
}

void worker_stop(worker_process *worker)
{
    /* These write their data as they exit. */
    if (worker->pid &&
        (worker->kind == WORKER_PROFILED || worker->build.variant == BUILD_COVERAGE)) {
        set_suspended(worker, false);
        shutdown(worker->socket, SHUT_WR);
        const double deadline = get_monotonic_time() + EXIT_TIMEOUT;
        while (!has_exited(worker->pid) && !should_stop(deadline))
            poll(NULL, 0, 1);
    }
    if (worker->pid)
        process_kill(worker->pid);
    if (worker->socket > 0)
        close(worker->socket);
    if (worker->messages > 0)
        close(worker->messages);
    *worker = (worker_process){};
}
