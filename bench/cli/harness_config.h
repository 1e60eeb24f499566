/* Shared by the timing and fuzz commands: the solvers' options, and a run's start and end. */
#ifndef LIFT_HARNESS_CONFIG_H
#define LIFT_HARNESS_CONFIG_H

#include "bench/cli/common/output.h"
#include "bench/cli/workload_options.h"
#include "bench/harness/session/session.h"

static const option OPTION_AGAINST = {"against", "REVISION"};
static const option OPTION_DEFINE = {"define", "NAME=VALUE,..."};
static const option OPTION_HISTORY = {"history", "RANGE"};
static const option OPTION_ROW_THRESHOLD = {"row-threshold", "PERCENT"};
static const option OPTION_BASELINE = {"baseline", "SOLVER"};
static const option OPTION_NO_SANITIZERS = {.name = "no-sanitizers"};
static const option OPTION_PLUGIN = {"plugin", "FILE"};
static const option OPTION_SHARD = {"shard", "I/M"};
static const option OPTION_SLOWEST = {.name = "slowest"};
static const option OPTION_SOLVER = {"solver", "S,..."};
static const option OPTION_THRESHOLD = {"threshold", "PERCENT"};
static const option OPTION_TIMEOUT = {"timeout", "SECONDS"};

/* clang-format off */
#define HARNESS_HELP \
    {&OPTION_SOLVER, "only these solvers (all)"}, \
    {&OPTION_PLUGIN, "add a solver: [NAME=]FILE[,FILE...][,CFLAGS=...][,REV=...] in C, C++ or Rust, or a .so; may be repeated"}, \
    {&OPTION_SHARD, "run shard I of M; `bench merge` joins the shards' JSON"}, \
    {&OPTION_TIMEOUT, "the CPU time limit of a call (depends on its size)"}, \
    THREADS_HELP, FAILURE_HELP
/* clang-format on */

typedef enum harness_mode {
    HARNESS_TIMING,
    HARNESS_PROFILE,
    HARNESS_FUZZ,
    HARNESS_SLOWEST
} harness_mode;

typedef struct harness_config {
    solver_selection solvers; /* its names include the baseline, unless there are none */
    const char *baseline;     /* or NULL */
    bool is_gate;
    double threshold;     /* a fraction */
    double row_threshold; /* the same, or NAN */
    uint64_t seed;
    shard shard;
    unsigned thread_count;
    double shrink_seconds;
    const char *output_directory; /* NULL without --out */
    const char *rerun_command, *unseeded_command;
} harness_config;

harness_config parse_harness_config(option_parser *parser, harness_mode mode,
                                    uint64_t default_seed);

/* --threshold, as a fraction. */
double parse_threshold(option_parser *parser, double default_percent);

/* Builds and loads the solvers, and sets the command, baseline and gate of `result`. */
[[nodiscard]] bool prepare_run(const harness_config *config, run_options *options,
                               run_result *result, error *err);

/* As write_reports. A run that did not finish still shows its findings and timings. */
[[nodiscard]] exit_code write_run_reports(const output_config *output, run_result *result,
                                          bool is_finished, error *err);

#endif
