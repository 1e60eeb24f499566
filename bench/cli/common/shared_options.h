/* The options that have the same meaning in every command that takes them. */
#ifndef LIFT_SHARED_OPTIONS_H
#define LIFT_SHARED_OPTIONS_H

#include "bench/cli/common/options.h"
#include "gen/text/dialect.h"

constexpr uint64_t MAX_CASE_COUNT = 1'000'000'000'000'000;
constexpr double MIN_SECONDS = 0.01;
constexpr double MAX_SECONDS = 1e7;

static const option OPTION_CASES = {"cases", "C"};
static const option OPTION_DIALECT = {"dialect", "D"};
static const option OPTION_OUT = {"out", "DIR"};
static const option OPTION_SEED = {"seed", "S"};
static const option OPTION_SHRINK_TIME = {"shrink-time", "SECONDS"};
static const option OPTION_THREADS = {"threads", "T"};
static const option OPTION_TIME = {"time", "SECONDS"};

/* clang-format off */
#define SEED_HELP {&OPTION_SEED, "the seed of the cases (1)"}
#define THREADS_HELP {&OPTION_THREADS, "the number of cores to use (all)"}
#define FAILURE_HELP \
    {&OPTION_OUT, "the directory for failing inputs (failures)"}, \
    {&OPTION_SHRINK_TIME, "the time limit for shrinking one failure (4)"}
/* clang-format on */

#define DEFAULT_FAILURE_DIRECTORY "failures"

uint64_t parse_seed(option_parser *parser, uint64_t fallback);
dialect parse_dialect(option_parser *parser, dialect fallback);
unsigned parse_thread_count(option_parser *parser);
double parse_seconds(option_parser *parser, const option *key, double fallback);
double parse_shrink_seconds(option_parser *parser);

/* --time. Without it: `fallback`, or INFINITY if --cases is given. */
double parse_search_seconds(option_parser *parser, double fallback);

/* The command as typed, with its seed. */
const char *format_rerun_command(const option_parser *parser, uint64_t seed);

/* Creates the directory and tests that it is writable, so that a long run does not fail late. */
[[nodiscard]] bool prepare_failure_directory(const char *directory, error *err);

#endif
