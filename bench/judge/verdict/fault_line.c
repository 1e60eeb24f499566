#include "bench/judge/verdict/fault_line.h"

#include "bench/judge/program/stack_trace.h"
#include "bench/judge/support/process_checks.h"
#include "bench/judge/verdict/builds.h"
#include "bench/judge/verdict/launch.h"
#include "support/files.h"
#include "support/interrupt.h"

#include <string.h>

enum {
    SYMBOL_SECONDS = 10, /* for a sanitizer to look up names and lines */
    FILLING_SECONDS = 2  /* for endless recursion to fill the stack, whatever the time limit is */
};

/* A sanitizer's report goes on through every frame and the memory's layout. */
static const char *sanitizer_summary(const char *messages)
{
    enum { SHOWN_LINES = 8 };
    const string_list lines = split_string(messages, "\n");
    string_list kept = {0};
    for (size_t i = 0;
         i < lines.count && kept.count < SHOWN_LINES && !strstr(lines.items[i], " __libc_start");
         i++) {
        if (strstr(lines.items[i], "ERROR: AddressSanitizer") ||
            strstr(lines.items[i], "runtime error:"))
            kept.count = 0; /* what came before was the program's own */
        APPEND(kept, lines.items[i]);
    }
    return join_strings(kept, "\n");
}

static bool run_checked(submission *s, build_kind kind, case_span cases)
{
    finding *found = &s->result->finding;
    const running_build *used = &s->builds[kind];
    const double seconds = found->verdict == VERDICT_TLE   ? s->result->limits.seconds / 2
                           : found->verdict == VERDICT_MLE ? FILLING_SECONDS
                                                           : SYMBOL_SECONDS;
    attempt tried;
    if (!submission_restart(s, kind, TO_NAME_LINES) ||
        !submission_run(s, cases, (run_options){kind, seconds, true}, &tried))
        return false;
    const char *messages = runner_messages(&used->runner),
               *name = path_basename(used->build.copy ? used->build.copy : s->program.path);
    if (!messages || tried.run.verdict == VERDICT_AC)
        return true;
    const char *site = (tried.run.verdict == VERDICT_RE ? crash_site : stop_site)(
        messages, name, s->program.source);
    /* The plain build's exit code has a meaning of its own, which the checks may have forestalled.
     */
    const char *meaning =
        kind == BUILD_CHECKING && found->messages ? crash_site(found->messages, "", "") : NULL;
    if (meaning && !(site && strstr(site, meaning)))
        found->cause = format_string("%s (%s)", found->cause, meaning);
    if (site)
        found->cause = format_string("%s; %s", found->cause, site);
    if (found->verdict != VERDICT_UB)
        return true;
    found->messages = sanitizer_summary(with_own_paths(&s->program, &used->build, messages));
    /* Sanitizers enlarge every frame, and a ulimit may have denied them the room for that. */
    return !strstr(messages, "stack-overflow") ||
           require_ulimit(RLIMIT_STACK, INSTRUMENTED_SLACK * (double)s->result->limits.stack_bytes,
                          &s->err);
}

bool add_fault_line(submission *s, case_span cases)
{
    const verdict given = s->result->finding.verdict;
    build_kind kind =
        s->program.language->builds[BUILD_CHECKING].run ? BUILD_CHECKING : BUILD_SANITIZED;
    /* The verdict stands even where the machine cannot run that build. */
    if (!submission_build(s, kind) && is_interrupted())
        return false;
    kind = has_build(s, kind) ? kind : BUILD_PLAIN;
    if (kind == BUILD_PLAIN && (given == VERDICT_WA || given == VERDICT_PE))
        return true; /* it has just ended well in this build */
    return run_checked(s, kind, cases) && submission_restart(s, kind, TO_JUDGE);
}
