/* Runs one executable again and again under limits. Its input and output are files in memory, so no
 * pipe can fill. Each run starts in a clean folder. */
#ifndef LIFT_RUNNER_H
#define LIFT_RUNNER_H

#include "bench/judge/program/runtime/protocol.h"
#include "bench/judge/result/judge_result.h"
#include "bench/judge/sandbox/sandbox.h"
#include "bench/judge/support/directories.h"
#include "support/memory_pages.h"

#include <dirent.h>
#include <sys/types.h>

typedef struct launch {
    string_list words;
    bool has_launcher;
    bool names_lines;         /* in a sanitizer's report, which makes each report slow */
    bool must_overflow_stack; /* disables ASan's fake stack, which makes deep recursion slow */
    const char *symbolizer;   /* its path, or NULL for the sanitizer's default */
    int stack_signal;         /* if not 0, a run that exceeds a limit gets it before it is killed */
    size_t stack_bytes;
    const char *input_file, *output_file; /* in place of the standard streams, or NULL */
    string_list linked_files;
    sandbox sandbox; /* the runner adds its folder and what the words name */
} launch;

/* All zeros is a stopped runner. It belongs to the thread that started it. */
typedef struct runner {
    launch how;
    pid_t launcher;
    int control, output, messages;
    FILE *input;
    trace *trace;
    const char *folder;
    DIR *entries; /* of the folder */
    string_list link_targets;
    pages printed;
} runner;

typedef struct run {
    verdict verdict; /* AC if it ended normally within the limits, whatever it printed */
    const char
        *excess; /* "started more than 64 processes", if that or the like is the verdict's cause */
    int status;
    double cpu_seconds, wall_seconds;
    size_t peak_bytes;
    bool read_standard_input;
    const char *output; /* until the next run */
    size_t output_length;
} run;

bool runner_start(runner *r, const launch *how, error *err);
void runner_stop(runner *r);

/* Fails only through no fault of the program. Whatever the outcome, none of its processes is
 * left. */
bool runner_run(runner *r, case_span cases, dialect form, limits limit, bool keep_messages,
                run *result, error *err);

/* The start of what the last run wrote to standard error, if it kept that. */
const char *runner_messages(const runner *r);

#endif
