#include "bench/harness/supervisor/solver_list.h"

#include <math.h>
#include <string.h>

enum { MAX_IMPLICIT_REFERENCE_FLOORS = 1024 };

/* Enough for a cubic algorithm at the judges' size. */
static constexpr double GENEROUS_SECONDS_PER_FLOOR = 1e-4;

string_list get_builtin_solver_names(void)
{
    string_list names = {};
    for (size_t i = 0; lift_solver_at(i); i++)
        APPEND(names, lift_solver_at(i)->name);
    return names;
}

static uint32_t get_builtin_limit(const char *name, unsigned level)
{
    size_t index = 0;
    while (strcmp(lift_solver_at(index)->name, name) != 0)
        index++;
    const uint32_t limit = lift_solver_at_isa(index, level)->max_floors;
    return limit ? limit : LIFT_MAX_FLOORS;
}

static unsigned count_copies(solver_list solvers, const char *base_name)
{
    unsigned count = 0;
    FOR_EACH (solver, solvers)
        count += strcmp(solver->base_name, base_name) == 0;
    return count;
}

static const solver_config *find_by_name(solver_list solvers, const char *name)
{
    FOR_EACH (solver, solvers)
        if (strcmp(solver->name, name) == 0 || strcmp(solver->base_name, name) == 0)
            return solver;
    return NULL;
}

static bool has_stem(const solver_config *solver, const char *stem)
{
    return solver->plugin.stem && strcmp(solver->plugin.stem, stem) == 0;
}

static const solver_config *find_solver_config(solver_list solvers, const char *name, error *err)
{
    const solver_config *named = find_by_name(solvers, name), *by_stem = NULL;
    bool is_ambiguous = false;
    string_list names = {};
    FOR_EACH (solver, solvers) {
        APPEND(names, solver->name);
        if (!has_stem(solver, name))
            continue;
        by_stem = by_stem ? by_stem : solver;
        is_ambiguous |= strcmp(by_stem->base_name, solver->base_name) != 0;
    }
    if (named || (by_stem && !is_ambiguous))
        return named ? named : by_stem;
    error_format(err, "unknown solver '%s'; choose from %s", name, join_strings(names, ", "));
    return NULL;
}

const solver_config *resolve_solver(solver_list solvers, const char *name, error *err)
{
    const solver_config *match = find_solver_config(solvers, name, err);
    FOR_EACH (other, solvers) {
        if (match && has_stem(other, name) && !other->plugin.spec.name &&
            strcmp(other->base_name, match->base_name) != 0) {
            error_format(err,
                         "'%s' may mean %s or the plugin %s; give that plugin a name, as in "
                         "--plugin NAME=FILE",
                         name,
                         match->plugin.argument ? match->plugin.argument : "the built-in solver",
                         other->plugin.argument);
            return NULL;
        }
    }
    return match;
}

/* Plugins that declare the same name are named after their files, unless the user named them. */
static bool add_plugin(solver_list *available, plugin p, bool is_duplicate, error *err)
{
    const bool uses_stem = is_duplicate && !p.spec.name;
    const char *name = uses_stem ? join_strings(split_string(p.stem, "=,"), "_") : p.name;
    const solver_config *other = find_by_name(*available, name);
    if (other)
        return FAIL(err,
                    "%s: the name '%s' is taken by %s; give the plugin another name, as in "
                    "--plugin NAME=FILE",
                    p.argument, name,
                    other->plugin.argument ? other->plugin.argument : "a built-in solver");
    p.argument = uses_stem ? format_string("%s=%s", name, p.argument) : p.argument;
    APPEND(*available,
           (solver_config){.name = name,
                           .base_name = name,
                           .plugin = p,
                           .build = plugin_get_build(&p, 0),
                           .max_floors = p.max_floors ? p.max_floors : LIFT_MAX_FLOORS});
    return true;
}

static bool list_available(const solver_selection *selection, solver_list *available,
                           build_series *series, error *err)
{
    for (size_t i = 0; lift_solver_at(i); i++) {
        const char *name = lift_solver_at(i)->name;
        APPEND(*available,
               (solver_config){.name = name,
                               .base_name = name,
                               .build = {.solver = name, .library = "", .display_name = name},
                               .has_levels =
                                   lift_solver_at_isa(i, 0) != lift_solver_at_isa(i, ISA_COUNT - 1),
                               .min_level = selection->min_level,
                               .level = selection->max_level,
                               .max_floors = get_builtin_limit(name, selection->max_level),
                               .is_reference = strcmp(name, REFERENCE_SOLVER) == 0});
    }
    plugin_list plugins = {};
    if (!open_plugins(&selection->plugins, &plugins, series, err))
        return false;
    FOR_EACH (p, plugins) {
        bool is_duplicate = false;
        FOR_EACH (other, plugins)
            is_duplicate |= other != p && strcmp(p->name, other->name) == 0;
        if (!add_plugin(available, *p, is_duplicate, err))
            return false;
    }
    return true;
}

static bool expand_levels(solver_list *solvers, level_list levels, error *err)
{
    const solver_list original = *solvers;
    *solvers = (solver_list){};
    FOR_EACH (solver, original) {
        for (size_t i = 0; i < (solver->has_levels ? levels.count : 1); i++) {
            solver_config copy = *solver;
            if (solver->has_levels) {
                copy.min_level = copy.level = levels.items[i];
                copy.name = format_string("%s@%s", solver->name, lift_isa_name(copy.level));
                copy.max_floors = get_builtin_limit(solver->base_name, copy.level);
            }
            APPEND(*solvers, copy);
        }
    }
    return solvers->count > original.count ||
           FAIL(
               err,
               "none of these solvers has code for each instruction set; add one that has, such as "
               "auto, or name each build of a plugin, as in --plugin wide=mine.c,CFLAGS=-mavx2");
}

bool load_solvers(const solver_selection *selection, solver_list *solvers, build_series *series,
                  error *err)
{
    solver_list available = {};
    if (!list_available(selection, &available, series, err))
        return false;
    *solvers = (solver_list){};
    FOR_EACH (name, selection->names) {
        const solver_config *match = find_solver_config(available, *name, err);
        if (!match)
            return false;
        solver_config copy = *match;
        const unsigned copies = count_copies(*solvers, copy.base_name);
        copy.name = copies ? format_string("%s#%u", copy.name, copies + 1) : copy.name;
        APPEND(*solvers, copy);
    }
    const bool adds_builtins =
        selection->names.count == 0 &&
        !(selection->plugins_replace_builtins && selection->plugins.arguments.count > 0);
    FOR_EACH (solver, available) {
        solver->is_implicit = !solver->plugin.argument;
        solver->max_floors =
            solver->is_reference ? MAX_IMPLICIT_REFERENCE_FLOORS : solver->max_floors;
        if ((adds_builtins || !solver->is_implicit) &&
            count_copies(*solvers, solver->base_name) == 0)
            APPEND(*solvers, *solver);
    }
    FOR_EACH (solver, *solvers) {
        solver->timeout = selection->timeout;
        solver->omits_sanitizers = selection->omits_sanitizers;
    }
    if (selection->timed_levels.count > 1 && !expand_levels(solvers, selection->timed_levels, err))
        return false;
    return solvers->count <= MAX_SOLVERS ||
           FAIL(err, "too many solvers: %zu; the maximum in one run is %d", solvers->count,
                MAX_SOLVERS);
}

solver_state make_solver_state(const solver_config *config)
{
    /* A built-in solver has a limit because it is far from linear. */
    const bool is_superlinear = !config->plugin.argument && config->max_floors < LIFT_MAX_FLOORS;
    return (solver_state){.config = config,
                          .max_floors = config->max_floors,
                          .seconds_per_floor = is_superlinear ? GENEROUS_SECONDS_PER_FLOOR : 0};
}

double get_call_timeout(const solver_state *solver, size_t floors)
{
    if (solver->config->timeout > 0)
        return solver->config->timeout;
    if (solver->config->is_reference)
        return INFINITY;
    if (solver->seconds_per_floor > 0)
        return 0.5 + solver->seconds_per_floor * (double)floors;
    /* A large call has time only for a slow linear algorithm. */
    return fmin(0.5 + GENEROUS_SECONDS_PER_FLOOR * (double)floors, 10 + 2e-6 * (double)floors);
}

call_request make_request(const solver_state *solver, const batch *b, call_request request)
{
    request.case_count = request.case_count ? request.case_count : b->control->case_count;
    size_t floors = 0, max_call_floors = 0;
    for (size_t i = 0; i < request.case_count; i++) {
        const uint32_t case_floors = b->cases[request.first_case + i].floors;
        const size_t index = i < request.warmup_count ? i : i - request.warmup_count;
        floors = request.batch_size && index % request.batch_size == 0 ? 0 : floors;
        floors += case_floors <= solver->max_floors ? case_floors : 0;
        max_call_floors = MAX(max_call_floors, floors);
    }
    request.max_floors = solver->max_floors;
    request.level = solver->config->level;
    request.checks_input = solver->config->plugin.argument || request.mode == CALL_GUARDED;
    request.timeout = get_call_timeout(solver, max_call_floors);
    return request;
}
