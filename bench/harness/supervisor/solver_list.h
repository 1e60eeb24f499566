/* The solvers of a run. */
#ifndef LIFT_SOLVER_LIST_H
#define LIFT_SOLVER_LIST_H

#include "bench/harness/supervisor/plugin_list.h"
#include "solvers/isa.h"

/* Constant once the list is loaded. */
typedef struct solver_config {
    const char *name;
    const char *base_name; /* without "#2" for a second copy, or "@avx2" for a level */
    plugin plugin;         /* all zeros for a built-in solver */
    solver_build build;
    bool has_levels;           /* separate code for each instruction set */
    unsigned min_level, level; /* fuzzing uses this range, and timing uses `level` */
    uint32_t max_floors;       /* larger cases are skipped */
    double timeout;            /* CPU seconds per call; 0 derives it from the call's size */
    bool is_reference;         /* Bellman-Ford */
    bool omits_sanitizers;
    bool is_implicit; /* the user did not name it, so it may get no case */
} solver_config;

/* What fuzzing adds to a solver's config. */
typedef struct solver_state {
    const solver_config *config;
    solver_build builds[BUILD_VARIANT_COUNT]; /* except for BUILD_OPTIMIZED */
    uint32_t max_floors;                      /* lowered for a slow plugin */
    double seconds_per_floor;  /* a generous bound for timeouts, or 0 if none is known */
    bool has_partial_coverage; /* the coverage build did not get all its calls */
} solver_state;

typedef LIST_OF(solver_config) solver_list;
typedef LIST_OF(unsigned) level_list;

typedef struct solver_selection {
    string_list names;             /* a name may be repeated; none means all built-in solvers */
    plugin_selection plugins;      /* always take part */
    bool plugins_replace_builtins; /* when no name is given */
    bool omits_sanitizers;
    unsigned min_level, max_level;
    level_list timed_levels; /* with several, each solver with levels is listed once for each */
    double timeout;
} solver_selection;

[[nodiscard]] bool load_solvers(const solver_selection *selection, solver_list *solvers,
                                build_series *series, error *err);

/* By name, or else the first with that base name, or else the only plugin with that file stem.
 * Returns NULL, with an error, if there is none or if the name is also another plugin's stem. */
[[nodiscard]] const solver_config *resolve_solver(solver_list solvers, const char *name,
                                                  error *err);

solver_state make_solver_state(const solver_config *config);

/* The CPU seconds after which a call on that many floors in total has timed out. */
double get_call_timeout(const solver_state *solver, size_t floors);

/* Completes `request` with the solver's level and limits. A case_count of 0 means the whole batch.
 */
call_request make_request(const solver_state *solver, const batch *b, call_request request);

string_list get_builtin_solver_names(void);

#endif
