/* Builds a user's solver, and checks that a worker can load it. */
#ifndef LIFT_PLUGIN_H
#define LIFT_PLUGIN_H

#include "bench/harness/plugin/plugin_build.h"
#include "bench/harness/supervisor/worker_process.h"

typedef struct plugin {
    const char *argument; /* of --plugin */
    plugin_spec spec;
    string_list layouts;          /* shared objects with the same code at different offsets */
    const char *name;             /* from the spec, or else from the code */
    const char *stem;             /* of its first file */
    const char *compiler, *flags; /* NULL for a prebuilt shared object */
    string_list headers;
    bool is_broken;      /* plugin_open failed because of its code */
    uint32_t hash;       /* of its files and variables */
    uint32_t max_floors; /* as in lift.h */
} plugin;

/* A prebuilt shared object has one layout, whatever `layout_count` is. */
[[nodiscard]] bool plugin_open(const char *argument, unsigned layout_count, plugin *p, error *err);

/* `layout` wraps around. */
solver_build plugin_get_build(const plugin *p, uint64_t layout);

/* Loads a build in a worker, and sets the name and max_floors that its code declares. */
[[nodiscard]] bool plugin_load(solver_build build, plugin *p, error *err);

#endif
