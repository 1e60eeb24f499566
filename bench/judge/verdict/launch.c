#include "bench/judge/verdict/launch.h"

#include "bench/judge/sandbox/installation.h"
#include "bench/judge/support/process_checks.h"
#include "bench/toolchain/toolchain.h"
#include "support/files.h"
#include "support/process.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OUTPUT_MEGABYTES = 8, MOST_BASELINE_MEGABYTES = 512 };
static const double SANITIZER_ADDRESSES = 21 * 0x1p40; /* reserved, and hardly touched */

/* The judges' own limits are roomy for a linear program up to 10^5 floors, and grow beyond that. */
limits limits_for(const judge_options *options, dialect form, bool has_runtime)
{
    enum { FLOORS_A_MEGABYTE = 3907 }; /* 256 MB at 10^6 */
    const bool is_favoured = has_runtime && dialects[form].favours_runtimes;
    /* Python with a heap needs some 7 s for a million floors, and C++ under half a second. */
    const double floors_a_second = is_favoured ? 62500 : 400000;
    limits limit = options->limits;
    const size_t times = is_favoured ? 2 : 1;
    const size_t megabytes =
        times * MAX(dialects[form].megabytes, howmany(options->most_floors, FLOORS_A_MEGABYTE));
    if (limit.seconds <= 0)
        limit.seconds = fmax((double)times, ceil(options->most_floors / floors_a_second));
    limit.wall_seconds = limit.wall_seconds > 0 ? limit.wall_seconds : 2 * limit.seconds + 0.5;
    limit.memory_bytes = limit.memory_bytes ? limit.memory_bytes : megabytes * MEGABYTE;
    limit.output_bytes =
        limit.output_bytes ? limit.output_bytes : (size_t)OUTPUT_MEGABYTES * MEGABYTE;
    limit.stack_bytes = limit.stack_bytes ? limit.stack_bytes : limit.memory_bytes;
    return limit;
}

/* Address space is not resident memory: libraries and untouched arrays take it too. */
static bool machine_allows(limits limit, build_kind kind, error *err)
{
    const double addresses =
        kind == BUILD_SANITIZED ? SANITIZER_ADDRESSES : 8 * (double)limit.memory_bytes;
    return require_ulimit(RLIMIT_STACK, (double)limit.stack_bytes, err) &&
           require_ulimit(RLIMIT_FSIZE, (double)limit.output_bytes + 1, err) &&
           require_ulimit(RLIMIT_AS, addresses, err) &&
           require_ulimit(RLIMIT_DATA, addresses, err) &&
           require_ulimit(RLIMIT_CPU, 4 * limit.seconds, err);
}

static bool allow_program(submission *s, build_kind kind, const char *pattern, launch *how)
{
    sandbox *box = &how->sandbox;
    box->confines = !s->options->no_sandbox;
    append_strings(&box->readable, s->options->allowed);
    if (s->builds[kind].build.folder)
        APPEND(box->readable, s->builds[kind].build.folder);
    if (pattern || s->program.command.count > 0)
        sandbox_allow_tool(box, how->words);
    /* These builds load their compiler's shared libraries, such as libstdc++ and libasan. */
    if ((how->has_launcher || kind == BUILD_CHECKING) &&
        !sandbox_allow_toolchain(box, s->program.language->builds[kind].build, &s->err))
        return false;
    if (pattern)
        return sandbox_allow_toolchain(box, pattern, &s->err);
    sandbox_allow_executable(box, s->program.path);
    /* It may be built with a sanitizer, which has to read /proc/self, and a rule cannot name that
     * for a process yet to come. Landlock still hides others' memory, environment and files. */
    APPEND(box->readable, "/proc");
    return true;
}

/* Clang's sanitizers may have a symbolizer's path built in, and try no other if that is missing.
 * Prefers the user's choice, then the compiler's own, then one on PATH. */
static bool select_symbolizer(submission *s, const char *build_pattern, launch *how)
{
    static const char *const names[] = {"llvm-symbolizer", "addr2line"};
    string_list installed = {0};
    if (build_pattern && !command_get_installed_paths(build_pattern, &installed, &s->err))
        return false;
    const char *selected = getenv("ASAN_SYMBOLIZER_PATH");
    for (size_t i = 0; i < COUNT_OF(names) && !selected; i++) {
        for (size_t j = 0; j < installed.count && !selected; j++)
            selected = find_executable(path_join(installed.items[j], names[i]));
        selected = selected ? selected : find_executable(names[i]);
    }
    how->symbolizer = selected;
    if (selected)
        sandbox_allow_executable(&how->sandbox, selected);
    return true;
}

bool submission_restart(submission *s, build_kind kind, purpose intent)
{
    const language *written_in = s->program.language;
    const string_list files = s->result->files;
    runner_stop(&s->builds[kind].runner);
    /* With no pattern, the program is its own command. */
    const char *pattern = intent == TO_IDLE ? written_in->idle : written_in->builds[kind].run;
    limits limit = s->result->limits;
    const char *compile = written_in->builds[kind].build;
    /* The stack may be as large as the memory. A smaller one overflows first, and so says where. */
    const bool may_overflow = intent == TO_NAME_LINES && s->result->finding.verdict == VERDICT_MLE;
    limit.stack_bytes /= may_overflow ? INSTRUMENTED_SLACK : 1;
    launch how = {.has_launcher = compile && strstr(compile, "/launcher"),
                  .names_lines = intent == TO_NAME_LINES,
                  .must_overflow_stack = may_overflow,
                  .stack_signal = intent == TO_NAME_LINES ? written_in->stack_signal : 0,
                  .stack_bytes = limit.stack_bytes * (kind == BUILD_PLAIN ? 1 : INSTRUMENTED_SLACK),
                  .input_file = files.count ? files.items[0] : NULL,
                  .output_file = files.count ? files.items[1] : NULL,
                  .sandbox = {.watches = intent == TO_WATCH_FILES}};
    if (!machine_allows(limit, kind, &s->err) ||
        !(pattern ? program_expand(&s->program, &s->builds[kind].build, pattern, limit.memory_bytes,
                                   limit.stack_bytes, &how.words, &s->err)
                  : program_own_command(&s->program, &how.words, &how.linked_files, &s->err)))
        return false;
    if (how.names_lines && !written_in->has_runtime && !select_symbolizer(s, compile, &how))
        return false;
    return allow_program(s, kind, pattern, &how) &&
           runner_start(&s->builds[kind].runner, &how, &s->err);
}

bool submission_use_dialect(submission *s, dialect form)
{
    const limits before = s->result->limits;
    s->result->dialect = form;
    s->result->limits = limits_for(s->options, form, s->program.language->has_runtime);
    return before.memory_bytes == s->result->limits.memory_bytes ||
           submission_restart(s, BUILD_PLAIN, TO_JUDGE);
}

/* An unknown runtime cannot be started idle, so the program's use on the least case stands in. */
static bool measure_baseline(submission *s)
{
    runner *idle = &s->builds[BUILD_PLAIN].runner;
    const lift_case least = {&(uint32_t){1}, 1, 0, 0};
    const limits generous = {2, 3, (size_t)MOST_BASELINE_MEGABYTES * MEGABYTE, MEGABYTE, 0};
    const char *pattern = s->program.language->idle;
    if (!submission_restart(s, BUILD_PLAIN, TO_IDLE) ||
        !runner_run(idle, (case_span){&least, 1}, DIALECT_HDU, generous, true, &s->baseline,
                    &s->err))
        return false;
    if (never_started(&s->baseline) || (pattern && s->baseline.verdict != VERDICT_AC)) {
        const char *said = runner_messages(idle);
        return FAIL(&s->err, "cannot run the %s%s%s%s", pattern ? "language's runtime" : "command",
                    describe_ulimits(), said ? ":\n" : "", said ? said : "");
    }
    if (s->baseline.verdict != VERDICT_AC && s->baseline.verdict != VERDICT_RE)
        s->baseline = (run){0};
    return true;
}

/* One run on the sample, in which every file that it opens is seen. */
static bool watch_run(submission *s, double share_of_limit, sandbox *seen, run *tried)
{
    runner *watched = &s->builds[BUILD_PLAIN].runner;
    limits limit = s->result->limits;
    limit.seconds = limit.seconds * share_of_limit + 2 * s->baseline.cpu_seconds;
    limit.wall_seconds = limit.wall_seconds * share_of_limit + 2 * s->baseline.wall_seconds;
    limit.memory_bytes += s->baseline.peak_bytes;
    if (!submission_restart(s, BUILD_PLAIN, TO_WATCH_FILES) ||
        !runner_run(watched, (case_span){&statement_sample, 1}, DIALECT_HDU, limit, false, tried,
                    &s->err))
        return false;
    *seen = watched->how.sandbox;
    note_refusals(s);
    return true;
}

/* The name that goes with X.in or input.txt by a contest's convention, or NULL. */
static const char *output_for(const char *input)
{
    if (strchr(input, '/'))
        return NULL;
    if (strcasecmp(input, "input.txt") == 0)
        return isupper((unsigned char)input[1]) ? "OUTPUT.TXT" : "output.txt";
    if (!path_has_extension(input, ".in .inp"))
        return NULL;
    return path_with_extension(input, path_get_extension(input)[1] == 'I' ? ".OUT" : ".out");
}

/* Runtimes look for settings of their own, which are hidden, elsewhere, or like pyvenv.cfg. */
static const char *first_data_file(string_list names)
{
    for (size_t i = 0; i < names.count; i++)
        if ((!strchr("./", *names.items[i]) && !path_has_extension(names.items[i], ".cfg")) ||
            path_has_extension(names.items[i], ".in .inp .txt .dat"))
            return names.items[i];
    return NULL;
}

/* What a watched run used in place of the standard streams that it left alone, or NULL. */
static const char *mistaken_files(const sandbox *watched, bool has_read, bool has_printed)
{
    const char *input = has_read ? NULL : first_data_file(watched->missing),
               *output = has_printed ? NULL : first_data_file(watched->written);
    if (input && output)
        return format_string(
            "it reads %s and writes %s, but the judge uses standard input and output", input,
            output);
    if (input)
        return format_string("it reads %s, but the judge feeds standard input", input);
    return output ? format_string("it writes %s, but the judge reads standard output", output)
                  : NULL;
}

/* A program that misses its input file may end before it opens its output, so it is run again with
 * that file. One that does as well with the standard streams is judged on those. */
static bool find_files(submission *s)
{
    sandbox seen, with_input;
    run tried;
    if (!watch_run(s, 0.1, &seen, &tried) ||
        (tried.verdict == VERDICT_TLE && tried.output_length == 0 && !tried.read_standard_input &&
         !watch_run(s, 1, &seen, &tried)))
        return false;
    if (!seen.listener)
        APPEND(s->result->notes, "This system does not show which files a program opens, so it was "
                                 "judged on standard input and output.");
    const bool has_read = tried.read_standard_input, has_printed = tried.output_length > 0;
    if (has_read && has_printed)
        return true;
    string_list *files = &s->result->files;
    for (size_t i = 0; i < seen.missing.count && files->count == 0; i++) {
        if (output_for(seen.missing.items[i])) {
            APPEND(*files, seen.missing.items[i]);
            APPEND(*files, output_for(seen.missing.items[i]));
        }
    }
    const bool ok = files->count == 0 || watch_run(s, 1, &with_input, &tried);
    if (!ok || files->count == 0 || !contains_string(with_input.written, files->items[1])) {
        *files = (string_list){0};
        s->wrong_files = mistaken_files(&seen, has_read, has_printed);
    }
    return ok;
}

bool submission_start(submission *s)
{
    const bool has_runtime = s->program.language->has_runtime;
    const dialect given = s->options->dialect;
    s->result->dialect = given == DIALECT_UNKNOWN ? DIALECT_LUOGU : given;
    s->result->limits = limits_for(s->options, s->result->dialect, has_runtime);
    s->result->files = (string_list){0};
    return (!has_runtime || measure_baseline(s)) && find_files(s) &&
           submission_restart(s, BUILD_PLAIN, TO_JUDGE);
}
