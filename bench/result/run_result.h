/* The results of `bench`, `fuzz`, `compare` and `list`. All memory is permanent; see allocate.h. */
#ifndef LIFT_RUN_RESULT_H
#define LIFT_RUN_RESULT_H

#include "bench/result/finding.h"

#define BASELINE_SOLVER "textbook"
#define REFERENCE_SOLVER "bellman-ford"
#define REFERENCE_NAME "reference" /* of whatever gives the correct answers, at any size */

#define TIE_FRACTION 0.05 /* times that are shown to differ by less are tied */

/* Rename it whenever figures stop being comparable with those of earlier results. */
#define TIMING_METHOD "warm-slices"

/* Of a plugin that bench links. Round r uses layout r % CODE_LAYOUT_COUNT. */
enum { CODE_LAYOUT_COUNT = 8 };

/* A value with its 95% interval, whose bounds are NAN if the samples are too few. */
typedef struct estimate {
    double value, low, high;
} estimate;

typedef LIST_OF(double) number_list;

/* A verdict on speed. Those from CHANGE_UNCLEAR on do not pass a gate. */
typedef enum change_kind {
    CHANGE_UNRATED,
    CHANGE_SAME,
    CHANGE_FASTER,
    CHANGE_ACCEPTABLE, /* within the threshold, but not shown to be tied or faster */
    CHANGE_UNCLEAR,
    CHANGE_LIKELY_SLOWER, /* by its interval, but not after Bonferroni's correction */
    CHANGE_SLOWER,
    CHANGE_TOO_FEW,
    CHANGE_UNDER_LOAD, /* slower, by no more than other processes could explain */
    CHANGE_GONE,
    CHANGE_KINDS
} change_kind;

extern const char *const change_names[CHANGE_KINDS];

/* The verdict on one row, or on the geometric mean of a solver's rows. */
typedef struct change {
    const char *name;
    change_kind kind;
    estimate speedup;   /* over the baseline; a comparison has no interval for it */
    double seconds;     /* in its timed calls */
    double old_speedup; /* in a comparison only, like `slowdown` */
    estimate slowdown;  /* 0.25 is 25% more time, relative to the baseline */
} change;

typedef LIST_OF(change) change_list;

/* One solver on one group of cases. Times are in ns/case. */
typedef struct timing_row {
    const char *solver;
    number_list real, cpu; /* one sample from each round's process */
    uint64_t scratch_bytes;
    double cycles, branch_misses; /* per case; 0 without hardware counters */
    uint64_t own_bytes;           /* that a plugin allocated in addition to its scratch */

    /* Derived from the samples. */
    estimate time, speedup; /* the speed-up is NAN without the baseline */
    double cpu_time, mean_time, floors_per_second;
    double best_layout_time, worst_layout_time; /* 0 for a solver with one layout */
    double paired_error; /* of its speed-up over the group's unit solver, as a fraction; or 0 */
    double tail;         /* the slowest sample over the median */
    double visited_floors, levels; /* of a plain BFS, per case */
    double time_per_visited_floor;
    change_kind change; /* against the run's --baseline */
    string_list tied_with;
    bool fastest;        /* or tied with the fastest */
    bool may_be_fastest; /* the samples are too few to distinguish it from the fastest */
    bool is_imprecise;   /* its calls are short relative to the cost of reading the clock */
} timing_row;

/* Bin 0 counts the answer -1, bin 1 the answer 0, and bin b the answers from 2^(b-2). */
enum { ANSWER_BINS = 32 };

/* The cases of one family at one size. */
typedef struct case_group {
    const char *family;
    uint64_t floors;
    uint64_t cases, reachable, answer_sum, histogram[ANSWER_BINS];
    uint64_t timed_cases, timed_floors; /* in all samples, so a case may count twice */
    uint64_t batch;                     /* the batch size */
    uint64_t sample_cases;              /* with the seed, it determines which cases a sample has */
    uint64_t layout_count;              /* that its samples cycle through; 0 if they do not */
    /* The total work of a plain BFS on `counted_cases` of the timed cases. */
    uint64_t counted_cases, visited_floors, levels;
    LIST_OF(timing_row) rows;
} case_group;

/* Time grows as N to the power `exponent`. */
typedef struct growth {
    const char *solver, *family;
    double exponent;
} growth;

typedef struct source_line {
    const char *file;
    uint64_t number;
} source_line;

typedef LIST_OF(source_line) source_line_list;

typedef struct solver_result {
    const char *name;
    uint64_t cases;      /* that it answered correctly */
    uint64_t call_count; /* of the fuzzer, where a sequence counts as one */
    bool is_optional;    /* the user did not request it, so it may get no case */
    finding finding;
    const char *compiler, *flags; /* of a plugin that bench built; otherwise NULL */
    uint64_t layout_count;        /* of a timed plugin; otherwise 0 */
    bool is_traced;               /* `unreached` is known */
    source_line_list unreached;   /* a plugin's lines that never ran, sorted */
    const char *slowest;          /* the path of its slowest case, or NULL */
    double slowest_time;          /* nanoseconds */
} solver_result;

/* One build of --history or --define. Its speed-ups are geometric means, or NAN. */
typedef struct series_entry {
    const char *name, *subject; /* of its solver, and of its commit */
    bool is_broken;             /* it does not build, and so is no solver */
    const char *build_error;
    estimate speedup;   /* over the first commit, or over the best values */
    estimate step;      /* over the commit before, or over the best values */
    change_kind change; /* of the step; CHANGE_SAME if it is not significant */
} series_entry;

typedef LIST_OF(series_entry) series_entry_list;

typedef struct build_series {
    bool is_history;
    series_entry_list entries;
} build_series;

/* Commits stay in their order, and values are ranked. */
series_entry_list sort_series(const build_series *series);

typedef struct run_context {
    const char *date, *cpu, *compiler, *flags, *isa, *version;
    uint64_t cores;
    double clock_cost;       /* nanoseconds */
    double load;             /* the fraction of all cores that other processes used */
    uint64_t cache_bytes[3]; /* for data, at each level; 0 if unknown */
} run_context;

typedef struct shard {
    uint64_t index, count; /* from 1 */
} shard;

/* What a run was requested to do. All shards of a run have the same identity. A setting that does
 * not apply, or that has its default, is 0 or empty. */
typedef struct workload_identity {
    const char *mode; /* "timing", "fuzz" or "slowest" */
    uint64_t seed;
    string_list sizes, families;
    uint64_t case_count;   /* may be NO_CASE_LIMIT */
    uint64_t input_digest; /* of the user's own cases and calls */
    uint64_t batch_size;
    uint64_t exhaustive_floors;
    double search_seconds;
    string_list solvers;         /* a plugin's entry includes the hash of its build */
    const char *instruction_set; /* "all" if a fuzz run uses each one that the CPU has */
    const char *timing_method;   /* NULL for a fuzz run */
    const char *version;
} workload_identity;

typedef struct run_result {
    bool is_fuzz;
    bool partial;            /* it ended early, and holds only what was finished */
    bool unordered;          /* its samples are not in the order of an unsharded run */
    bool has_input;          /* the cases were the user's own */
    bool is_one_process;     /* as in releases 1.0 and 1.1, where each sample was one call */
    bool uses_medians;       /* as in release 1.0 */
    bool has_stored_figures; /* its derived figures were loaded, and are shown as they are */
    const char *command;
    const char *unseeded_command; /* the same for repeats with other seeds; may be NULL */
    workload_identity identity;
    const char *workload; /* the identity as one line; set only when a stored result is loaded */
    const char *coverage; /* what a fuzz run covered, in words */
    const char *baseline; /* the solver that --baseline names; NULL stands for BASELINE_SOLVER */
    bool is_gate;         /* a solver slower than the baseline by more than `threshold` fails it */
    double threshold;     /* a fraction */
    bool has_row_threshold; /* then `threshold` holds only the geometric means */
    double row_threshold;
    build_series series;
    run_context context;
    shard shard;
    uint64_t digest;
    uint64_t cases, certified, mismatches; /* the cases not certified had the reference's answer */
    uint64_t max_floors;
    double seconds;
    LIST_OF(solver_result) solvers;
    LIST_OF(case_group) groups;
    LIST_OF(growth) growth;
    change_list geomeans; /* named by solver, against the run's --baseline */
    string_list notes;
} run_result;

/* Each returns NULL if there is none. */
solver_result *find_solver(const run_result *run, const char *name);
case_group *find_group(const run_result *run, const char *family, uint64_t floors);
timing_row *find_row(const case_group *group, const char *solver);

/* The solver that speed-ups are relative to, and the slowdown that verdicts allow. */
const char *get_baseline(const run_result *run);
double get_threshold(const run_result *run);
double get_row_threshold(const run_result *run);

/* "auto/wide/200" */
const char *format_row_name(const case_group *group, const timing_row *row);

/* The rows that have a verdict on speed, ordered by solver. */
change_list list_row_changes(const run_result *run);

/* The histogram bins that an answer in `group` can fall in. */
size_t count_answer_bins(const case_group *group);

/* `command` without a final "--seed SEED". */
const char *strip_seed_option(const char *command, uint64_t seed);

/* Consecutive groups. */
typedef struct group_span {
    const case_group *items;
    size_t count;
} group_span;

typedef LIST_OF(group_span) group_span_list;

group_span_list split_groups_by_size(const run_result *run);

/* "N = 200, batch size 75", for each size. */
const char *describe_sizes(const run_result *run);

/* The solvers that have a row in `groups`; in the whole run if `groups` is NULL. */
string_list list_timed_solvers(const run_result *run, const group_span *groups);

/* Over the groups that were timed. NAN if `solver` has no row in one of them. */
double compute_geomean_time(group_span groups, const char *solver);

/* The baseline if it is in `solvers`, and otherwise the first of them. */
const char *choose_unit_solver(const run_result *run, string_list solvers);

typedef struct comparison {
    const char *old_path, *new_path;
    double threshold; /* a fraction */
    uint64_t new_mismatches;
    const char *baseline;
    const char *sizes; /* as describe_sizes gives them; may be NULL */
    change_list rows, geomeans;
    bool allows_unclear; /* as in release 1.0, which had no geometric means */
    string_list dropped; /* solvers that only the old run has */
    string_list notes;
} comparison;

typedef struct listing_entry {
    const char *name, *summary;
} listing_entry;

typedef LIST_OF(listing_entry) entry_list;

/* The names that commands accept. */
typedef struct name_listing {
    entry_list solvers, families, extremes, instruction_sets;
    const char *instruction_set; /* in use */
} name_listing;

#endif
