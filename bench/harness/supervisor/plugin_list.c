#include "bench/harness/supervisor/plugin_list.h"

#include "bench/harness/plugin/elf_file.h"
#include "bench/harness/plugin/revision.h"
#include "support/files.h"

#include <string.h>

const char *get_revision_name(const char *revision)
{
    return lift_solver_find(revision) ? format_string("REV=%s", revision) : revision;
}

static void append_plugin(plugin_list *plugins, plugin p, const char *name)
{
    if (!name && !p.spec.name && p.spec.revision)
        name = get_revision_name(p.spec.revision);
    if (name)
        p.name = p.spec.name = name;
    APPEND(*plugins, p);
}

static bool add_build(const char *argument, const char *name, unsigned layout_count,
                      plugin_list *plugins, error *err)
{
    plugin p;
    if (!plugin_open(argument, layout_count, &p, err))
        return false;
    append_plugin(plugins, p, name);
    return true;
}

/* Each combination of values, as "A=1 B=2". */
static bool list_combinations(string_list defines, string_list *combinations, error *err)
{
    APPEND(*combinations, "");
    FOR_EACH (define, defines) {
        const char *name =
            capture_regex("^([A-Za-z_][A-Za-z0-9_]*)=[^, \t]+(,[^, \t]+)*$", *define);
        if (!name || strchr(*define, '\n'))
            return FAIL(err, "--define takes NAME=VALUE,VALUE... with no blanks, not '%s'",
                        *define);
        const string_list values = split_string(*define + strlen(name) + 1, ","),
                          previous = *combinations;
        if (previous.count * values.count > MAX_SOLVERS)
            return FAIL(err, "--define gives over %d combinations, the maximum in one run",
                        MAX_SOLVERS);
        *combinations = (string_list){};
        FOR_EACH (start, previous) {
            FOR_EACH (value, values) {
                const char *combination =
                    format_string("%s%s%s=%s", *start, **start ? " " : "", name, *value);
                if (contains_string(*combinations, combination) ||
                    matches_regex(format_string("(^| )%s=", name), *start))
                    return FAIL(err, "--define repeats %s or one of its values", name);
                APPEND(*combinations, combination);
            }
        }
    }
    return true;
}

static bool add_combinations(const plugin_selection *selection, plugin_list *plugins,
                             build_series *series, error *err)
{
    string_list combinations = {};
    if (!list_combinations(selection->defines, &combinations, err))
        return false;
    uint64_t hashes[MAX_SOLVERS] = {};
    FOR_EACH (combination, combinations) {
        const char *name = replace_all(*combination, " ", ",");
        if (!add_build(format_string("%s,DEFINES=%s", selection->arguments.items[0], *combination),
                       name, selection->layout_count, plugins, err))
            return false;
        hashes[series->entries.count] =
            read_elf_summary(plugins->items[plugins->count - 1].layouts.items[0]).code_hash;
        APPEND(series->entries, (series_entry){.name = name});
    }
    /* Combinations that are `stride` apart, within one period, differ only in this macro. */
    size_t stride = combinations.count;
    FOR_EACH (define, selection->defines) {
        const size_t period = stride;
        stride /= split_string(*define, ",").count;
        bool has_effect = stride == period;
        for (size_t first = 0; first < combinations.count; first += period)
            for (size_t i = first + stride; i < first + period; i++)
                has_effect |= hashes[i] != hashes[i - stride];
        if (!has_effect)
            return FAIL(err,
                        "every value of --define %s gives the same code; check the name, and "
                        "that the source does not define it again",
                        *define);
    }
    return true;
}

/* Adds those of `paths` that lie in the build's own tree, relative to it. */
static void add_inputs(string_list *inputs, const char *tree, string_list paths)
{
    FOR_EACH (path, paths) {
        const char *relative = path_remove_prefix(resolve_directory_of(*path), tree);
        if (relative && !contains_string(*inputs, relative))
            APPEND(*inputs, relative);
    }
}

typedef struct history_walk {
    const plugin_selection *selection;
    const char *work_tree;
    string_list files, inputs; /* the plugin's own, and those that its last good build read */
} history_walk;

static bool add_commit(history_walk *walk, const char *commit, bool has_changed,
                       plugin_list *plugins, build_series *series, error *err)
{
    series_entry entry = {};
    if (!describe_commit(walk->work_tree, commit, &entry.name, &entry.subject, err))
        return false;
    plugin p;
    if (!plugin_open(format_string("%s,REV=%s", walk->selection->arguments.items[0], entry.name),
                     walk->selection->layout_count, &p, err)) {
        entry.is_broken = p.is_broken;
        const char *diagnostic = capture_regex("(error.*)", err->message);
        entry.build_error = diagnostic ? diagnostic : split_string(err->message, "\n").items[0];
        if (entry.is_broken && has_changed)
            APPEND(series->entries, entry);
        return entry.is_broken;
    }
    APPEND(series->entries, entry);
    append_plugin(plugins, p, entry.name);
    walk->inputs = (string_list){walk->files.items, walk->files.count};
    add_inputs(&walk->inputs, p.spec.tree, p.headers);
    return plugins->count <= MAX_SOLVERS ||
           FAIL(err,
                "over %d commits of '%s' change the plugin, which is the maximum in one run; "
                "split the range at %s",
                MAX_SOLVERS, walk->selection->history, entry.name);
}

static bool add_history(const plugin_selection *selection, plugin_list *plugins,
                        build_series *series, error *err)
{
    history_walk walk = {.selection = selection};
    plugin_spec spec;
    string_list commits = {};
    if (!plugin_spec_parse(format_string("%s,REV=HEAD", selection->arguments.items[0]), &spec,
                           err) ||
        !find_work_tree(spec.files.items[0], &walk.work_tree, err) ||
        !list_commits(walk.work_tree, selection->history, &commits, err))
        return false;
    add_inputs(&walk.files, walk.work_tree, spec.files);
    walk.inputs = walk.files;
    FOR_EACH (commit, commits) {
        /* After a commit that does not build, any change may be the fix. */
        const bool follows_broken =
            series->entries.count > 0 && series->entries.items[series->entries.count - 1].is_broken;
        bool has_changed = true;
        if ((commit > commits.items && !compare_commits(walk.work_tree, commit[-1], *commit,
                                                        walk.inputs, &has_changed, err)) ||
            ((has_changed || follows_broken) &&
             !add_commit(&walk, *commit, has_changed, plugins, series, err)))
            return false;
    }
    if (series->entries.count < 2)
        return FAIL(err, "no commit of '%s' changes %s or its headers", selection->history,
                    spec.files.items[0]);
    return plugins->count > 1 ||
           FAIL(err, "fewer than two commits of '%s' build; try one with --plugin %s,REV=COMMIT",
                selection->history, selection->arguments.items[0]);
}

bool open_plugins(const plugin_selection *selection, plugin_list *plugins, build_series *series,
                  error *err)
{
    series->is_history = selection->history;
    if (selection->history)
        return add_history(selection, plugins, series, err);
    if (selection->against &&
        !add_build(format_string("%s,REV=%s", selection->arguments.items[0], selection->against),
                   get_revision_name(selection->against), selection->layout_count, plugins, err))
        return false;
    if (selection->defines.count > 0)
        return add_combinations(selection, plugins, series, err);
    FOR_EACH (argument, selection->arguments)
        if (!add_build(*argument, NULL, selection->layout_count, plugins, err))
            return false;
    return true;
}
