/* The plugin builds of a run: one for each --plugin, and more for revisions and macro values. */
#ifndef LIFT_PLUGIN_LIST_H
#define LIFT_PLUGIN_LIST_H

#include "bench/harness/supervisor/plugin.h"

enum { MAX_SOLVERS = 64 }; /* a set of solvers is a 64-bit mask */

typedef struct plugin_selection {
    string_list arguments;
    /* Each of these needs a single argument. */
    const char *against; /* a revision, which comes first and has that name */
    const char *history; /* a range of commits */
    string_list defines; /* NAME=VALUE,VALUE... */
    unsigned layout_count;
} plugin_selection;

typedef LIST_OF(plugin) plugin_list;

/* The name of its solver, which no built-in solver has. */
const char *get_revision_name(const char *revision);

/* `series` gets the builds of `history` or `defines`, with the commits that do not build. */
[[nodiscard]] bool open_plugins(const plugin_selection *selection, plugin_list *plugins,
                                build_series *series, error *err);

#endif
