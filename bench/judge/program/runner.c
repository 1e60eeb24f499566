#include "bench/judge/program/runner.h"

#include "bench/judge/support/directories.h"
#include "bench/judge/support/process_checks.h"
#include "support/clock.h"
#include "support/files.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SANITIZER_EXIT = 99, TICK_MS = 4, START_SECONDS = 20, KEPT_MESSAGES = 4096 };
enum {
    MOST_PROCESSES = 64,
    FILES_AN_OUTPUT = 8 /* times the output limit, for all of its files */
};

typedef enum heard { HEARD_NOTHING, HEARD_REPLY, HEARD_HANG_UP } heard;

static heard listen_briefly(runner *r, launch_reply *reply)
{
    if (!sandbox_wait(&r->how.sandbox, r->control, TICK_MS))
        return HEARD_NOTHING;
    return recv(r->control, reply, sizeof *reply, 0) == sizeof *reply ? HEARD_REPLY : HEARD_HANG_UP;
}

static string_list environment_for(const launch *how)
{
    string_list settings = split_string(
        format_string("ONLINE_JUDGE=1 PYTHONHASHSEED=0 UBSAN_OPTIONS=exitcode=%d", SANITIZER_EXIT),
        " ");
    APPEND(settings,
           format_string(
               "ASAN_OPTIONS=exitcode=%d:detect_leaks=0:quarantine_size_mb=16:"
               "verify_asan_link_order=0:handle_abort=1:allow_addr2line=1:symbolize=%d%s%s",
               SANITIZER_EXIT, how->names_lines || !how->has_launcher,
               how->must_overflow_stack ? ":detect_stack_use_after_return=0" : "",
               how->symbolizer ? format_string(":external_symbolizer_path=\"%s\"", how->symbolizer)
                               : ""));
    APPEND(settings, how->has_launcher ? LAUNCH_VARIABLE LAUNCH_MAIN : LAUNCH_VARIABLE LAUNCH_EXEC);
    if (how->stack_signal)
        APPEND(settings, "PYTHONFAULTHANDLER=1");
    if (how->has_launcher)
        APPEND(settings, "LD_BIND_NOW=1"); /* once, not in every child */
    return settings;
}

static bool start_launcher(runner *r, int trace_file, error *err)
{
    launch *how = &r->how;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL_ERRNO(err, "make", "a socket");
    r->control = ends[0];
    const int nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
    command to_run = {
        .environment = environment_for(how),
        .directory = r->folder,
        .stack_bytes = how->stack_bytes,
        .descriptors = {fileno(r->input), r->output, nothing, ends[1], r->messages, trace_file},
        .descriptor_count = DESCRIPTOR_COUNT};
    if (!how->has_launcher)
        APPEND(to_run.argv, "/proc/self/exe");
    append_strings(&to_run.argv, how->words);
    APPEND(how->sandbox.writable, r->folder);
    sandbox_allow_words(&how->sandbox, to_run.argv);
    sandbox_allow_words(&how->sandbox, r->link_targets);
    r->launcher = sandbox_start(&how->sandbox, to_run, err);
    close(nothing);
    close(ends[1]);
    heard news = HEARD_NOTHING;
    for (const double deadline = get_monotonic_time() + START_SECONDS;
         r->launcher > 0 && news == HEARD_NOTHING && !should_stop(deadline);)
        news = listen_briefly(r, &(launch_reply){0});
    return r->launcher > 0 &&
           (news == HEARD_REPLY ||
            FAIL(err, "cannot start %s%s", how->words.items[0], describe_ulimits()));
}

bool runner_start(runner *r, const launch *how, error *err)
{
    const char *folder = directory_create_temporary(err);
    if (!folder)
        return false;
    *r = (runner){.how = *how,
                  .control = -1,
                  .output = memfd_create("bench", MFD_CLOEXEC),
                  .messages = memfd_create("bench", MFD_CLOEXEC),
                  .input = fdopen(memfd_create("bench", MFD_CLOEXEC), "w"),
                  .folder = folder,
                  .entries = opendir(folder)};
    for (size_t i = 0; i < how->linked_files.count; i++)
        APPEND(r->link_targets, path_make_absolute(how->linked_files.items[i]));
    const int trace_file = memfd_create("trace", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    /* A program that cut the file short would crash bench. */
    void *memory =
        ftruncate(trace_file, sizeof *r->trace) == 0 &&
                fcntl(trace_file, F_ADD_SEALS, F_SEAL_SHRINK) == 0
            ? mmap(NULL, sizeof *r->trace, PROT_READ | PROT_WRITE, MAP_SHARED, trace_file, 0)
            : MAP_FAILED;
    r->trace = memory == MAP_FAILED ? NULL : memory;
    const bool ok = ((r->trace && r->input) || FAIL_ERRNO(err, "make", "a file in memory")) &&
                    (r->entries || FAIL_ERRNO(err, "open", folder)) &&
                    start_launcher(r, trace_file, err);
    close(trace_file);
    if (!ok)
        runner_stop(r);
    return ok;
}

void runner_stop(runner *r)
{
    if (!r->folder)
        return;
    if (r->launcher > 0)
        process_kill(r->launcher);
    sandbox_close(&r->how.sandbox);
    if (r->entries) {
        directory_clear(r->entries);
        closedir(r->entries);
    }
    const int descriptors[] = {r->control, r->output, r->messages};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        close(descriptors[i]);
    if (r->input)
        fclose(r->input);
    if (r->trace)
        munmap(r->trace, sizeof *r->trace);
    pages_release(&r->printed);
    directory_remove(r->folder);
    *r = (runner){0};
}

static size_t size_of(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
}

static bool cut_and_rewind(int descriptor, off_t length)
{
    return ftruncate(descriptor, length) == 0 && lseek(descriptor, 0, SEEK_SET) == 0;
}

static bool prepare_files(const runner *r, case_span cases, dialect form, error *err)
{
    const int input = fileno(r->input);
    return (lseek(input, 0, SEEK_SET) == 0 && write_input(r->input, cases, form) &&
            cut_and_rewind(input, lseek(input, 0, SEEK_CUR)) && cut_and_rewind(r->output, 0) &&
            cut_and_rewind(r->messages, 0)) ||
           FAIL_ERRNO(err, "write", "a program's input");
}

static bool copy_input(const runner *r)
{
    const int input = fileno(r->input),
              file = openat(dirfd(r->entries), r->how.input_file,
                            O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    const size_t size = size_of(input);
    off_t copied = 0;
    while ((size_t)copied < size && sendfile(file, input, &copied, size - (size_t)copied) > 0)
        continue;
    return close(file) == 0 && (size_t)copied == size;
}

static bool prepare_folder(const runner *r, error *err)
{
    bool ok = directory_clear(r->entries) && (!r->how.input_file || copy_input(r));
    for (size_t i = 0; i < r->link_targets.count && ok; i++)
        ok = symlinkat(r->link_targets.items[i], dirfd(r->entries), r->how.linked_files.items[i]) ==
                 0 ||
             errno == EEXIST;
    return ok || FAIL_ERRNO(err, "prepare the folder", r->folder);
}

/* The size of the program's output file. A link could lead to a file that it may not read. */
static size_t file_output_size(const runner *r)
{
    const char *file = r->how.output_file;
    struct stat status;
    const bool is_there =
        file && fstatat(dirfd(r->entries), file, &status, AT_SYMLINK_NOFOLLOW) == 0;
    return is_there && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
}

static verdict limit_exceeded(const runner *r, run *so_far, limits limit)
{
    const size_t in_files = FILES_AN_OUTPUT * limit.output_bytes;
    if (directory_exceeds_size(r->folder, in_files + size_of(fileno(r->input)))) {
        so_far->excess =
            format_string("wrote more than %s of files", format_bytes((double)in_files));
        return VERDICT_OLE;
    }
    if (size_of(r->output) > limit.output_bytes || file_output_size(r) > limit.output_bytes)
        return VERDICT_OLE;
    if (so_far->peak_bytes > limit.memory_bytes)
        return VERDICT_MLE;
    return so_far->cpu_seconds > limit.seconds || so_far->wall_seconds > limit.wall_seconds
               ? VERDICT_TLE
               : VERDICT_AC;
}

static void add_usage(run *result, double cpu_seconds, size_t bytes)
{
    result->cpu_seconds = fmax(result->cpu_seconds, cpu_seconds);
    result->peak_bytes = MAX(result->peak_bytes, bytes);
}

/* While the group is stopped, none of it can fork to get away. */
static void kill_program(const runner *r)
{
    kill(-r->launcher, SIGSTOP);
    process_signal_descendants(r->launcher, SIGKILL);
    kill(-r->launcher, SIGCONT);
}

/* Looks at the program's whole tree of processes every tick, since rlimits see neither resident
 * memory nor sleep, and stop the JVM and sanitizers from starting. Waiting for a core on a busy
 * machine extends the wall limit. */
static bool watch(runner *r, limits *limit, run *result)
{
    launch_reply reply = {0};
    double dying_seconds = 0; /* below 0 while it may print its stack */
    const double own_wall_limit = limit->wall_seconds;
    for (double last = get_monotonic_time(); reply.kind != LAUNCH_ENDED;) {
        const heard news = listen_briefly(r, &reply);
        if (news == HEARD_HANG_UP)
            return false;
        const double time = get_monotonic_time();
        const double passed = fmin(time - last, 0.025); /* a stopped bench is not its fault */
        result->wall_seconds += passed;
        last = time;
        if (news == HEARD_NOTHING && result->verdict == VERDICT_AC) {
            const process_usage usage = process_descendants_usage(r->launcher);
            add_usage(result, usage.cpu_seconds, usage.resident_bytes);
            limit->wall_seconds = fmax(limit->wall_seconds, own_wall_limit + usage.queued_seconds);
            result->verdict = limit_exceeded(r, result, *limit);
            if (usage.processes > MOST_PROCESSES) {
                result->verdict = VERDICT_RE;
                result->excess =
                    format_string("ran more than %d processes at once", MOST_PROCESSES);
            } else if (result->verdict != VERDICT_AC && r->how.stack_signal) {
                process_signal_descendants(r->launcher, r->how.stack_signal);
                /* Java goes on after it has printed its stack. The others end by themselves. */
                dying_seconds = r->how.stack_signal == SIGQUIT ? -1 : -5;
            }
        }
        if (reply.kind == LAUNCH_STRAYS ||
            (reply.kind != LAUNCH_ENDED && (result->verdict != VERDICT_AC || is_interrupted()))) {
            if (dying_seconds >= 0 || reply.kind == LAUNCH_STRAYS || is_interrupted())
                kill_program(r);
            if ((dying_seconds += passed) > START_SECONDS)
                return false;
        }
    }
    result->status = reply.status;
    add_usage(result, 1e-6 * (double)reply.cpu_microseconds, (size_t)reply.peak_kilobytes << 10);
    return true;
}

static bool read_output(runner *r, run *result, error *err)
{
    result->read_standard_input = lseek(fileno(r->input), 0, SEEK_CUR) > 0;
    const char *file = r->how.output_file;
    result->output_length = file ? file_output_size(r) : size_of(r->output);
    if (!pages_reserve(&r->printed, result->output_length, err))
        return false;
    result->output = r->printed.start;
    if (result->output_length == 0)
        return true;
    const int source =
        file ? openat(dirfd(r->entries), file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
             : r->output;
    const bool ok = pread(source, r->printed.start, result->output_length, 0) ==
                        (ssize_t)result->output_length ||
                    FAIL_ERRNO(err, "read", "a program's output");
    if (file && source >= 0)
        close(source);
    return ok;
}

bool runner_run(runner *r, case_span cases, dialect form, limits limit, bool keep_messages,
                run *result, error *err)
{
    *result = (run){0};
    const launch_request request = {(int64_t)limit.output_bytes + 1, keep_messages};
    if (!prepare_files(r, cases, form, err) || !prepare_folder(r, err))
        return false;
    if (send(r->control, &request, sizeof request, MSG_NOSIGNAL) != sizeof request ||
        !watch(r, &limit, result))
        return FAIL(err, "the process that starts the program was killed, or cannot fork");
    if (is_interrupted())
        return FAIL(err, "interrupted");
    if (result->verdict == VERDICT_AC)
        result->verdict = limit_exceeded(r, result, limit);
    if (result->verdict == VERDICT_AC && WIFSIGNALED(result->status) &&
        WTERMSIG(result->status) == SIGKILL)
        return FAIL(err, "it was killed from outside, as when the machine runs out of memory");
    if (result->verdict == VERDICT_AC && result->status != 0)
        result->verdict = VERDICT_RE;
    return read_output(r, result, err);
}

const char *runner_messages(const runner *r)
{
    char text[KEPT_MESSAGES];
    const ssize_t length = pread(r->messages, text, sizeof text, 0);
    return length > 0 ? format_string("%.*s", (int)length, text) : NULL;
}
