/* A program being judged: its builds, its limits, and single runs of it on given cases. A function
 * here or above that returns false has filled in the submission's `err`. */
#ifndef LIFT_SUBMISSION_H
#define LIFT_SUBMISSION_H

#include "bench/judge/program/program.h"
#include "bench/judge/program/runner.h"
#include "bench/judge/verdict/answers.h"

enum { MEGABYTE = 1 << 20 };
enum { INSTRUMENTED_SLACK = 8 }; /* times the stack and memory, for redzones and counters */

typedef struct judge_options {
    uint64_t seed, cases;
    uint32_t most_floors;           /* that the problem allows */
    double seconds, shrink_seconds; /* of CPU, for each program; `seconds` may be INFINITY */
    bool shares_seconds;            /* many programs each get less */
    dialect dialect;                /* DIALECT_UNKNOWN: find out */
    limits limits;                  /* a 0 is the default */
    string_list command;
    bool no_sandbox;
    string_list allowed; /* paths that programs may read, beside the system's */
    const char *out;     /* the folder for failing inputs, or NULL */
    const char *rerun;   /* the command so far, to which the program and input are added */
    unsigned threads;
    progress_listener progress;
} judge_options;

enum { MEASURABLE_CASES = 16 }; /* in one run, for their time to stand out from its start */

extern const lift_case statement_sample;

typedef struct running_build {
    build_result build;
    runner runner;
    bool was_tried;
    double start_seconds, case_seconds; /* of CPU: of a run on the sample, and of a recent case */
    size_t most_cases;                  /* in a run that case_seconds has heard of */
} running_build;

typedef struct submission {
    const judge_options *options;
    program_result *result;
    program program;
    const char *wrong_files; /* "it reads in.txt, but ...", or NULL */
    running_build builds[BUILD_COUNT];
    double building_seconds;
    double used_seconds; /* see submission_seconds */
    double cap;          /* on used_seconds, past which no run is made; 0 for none */
    double least_sleep;  /* of any run so far, or 0 before the first */
    run baseline;        /* what the language's runtime takes by itself */
    uint64_t timed_out;  /* the hash of the last input to exceed the full time limit */
    pages proof, expected;
    bool has_trouble; /* see submission_try */
    error err;
} submission;

typedef struct attempt {
    verdict verdict;
    run run;
    mismatch mismatch;
} attempt;

static inline bool has_failed(const submission *s)
{
    return s->result->finding.verdict != VERDICT_AC;
}

static inline void count_cases(program_result *result, build_kind kind, case_span cases)
{
    *(kind == BUILD_SANITIZED ? &result->sanitized_cases : &result->cases) += cases.count;
    result->floors += kind == BUILD_SANITIZED ? 0 : count_floors(cases);
}

static inline bool has_build(const submission *s, build_kind kind)
{
    return s->builds[kind].runner.folder;
}

/* Whether the build runs the program afresh for each case of an input. */
static inline bool is_in_loop(const submission *s, build_kind kind)
{
    return kind == BUILD_MANY_CASES || (kind == BUILD_TRACED && s->program.language->has_runtime);
}

static inline bool takes_many_cases(const submission *s, build_kind kind)
{
    return is_in_loop(s, kind) || dialects[s->result->dialect].has_many_cases;
}

typedef struct run_options {
    build_kind build;
    double seconds; /* of CPU; 0 is the full limit for one case */
    bool keep_messages;
} run_options;

/* One run on one input. */
bool submission_run(submission *s, case_span cases, run_options how, attempt *tried);

/* The same, in a series of runs that is checked once, at its end. A run that cannot be made sets
 * `has_trouble`. No more are then made, and each counts as a crash. */
attempt submission_try(submission *s, case_span cases, run_options how);

/* Tries the traced build, with a row of counts for each case. */
attempt submission_trace(submission *s, case_span cases, double seconds);
double traced_steps(const submission *s, size_t row);

/* The dynamic loader exits the same way when a library is missing. */
bool never_started(const run *tried);

/* Adds a note for each act that the sandbox has stopped in the plain build. */
void note_refusals(submission *s);

/* Keeps the most memory, and the slowest cases. */
void note_cost(program_result *result, size_t bytes, double seconds, case_span cases);

/* The clock of all budgets, which other load does not move: the CPU time of the program's runs and
 * of the threads that judge it. */
double submission_seconds(const submission *s);

/* The most that the fixed stages may take. */
double cap_seconds(const submission *s);

/* Fails once the runs have exceeded the cap. */
bool is_within_cap(submission *s);

/* A time limit that these cases should be far within, going by the program's speed so far. */
double quick_limit(const submission *s, build_kind kind, size_t cases);

#endif
