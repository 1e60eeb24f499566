#include "bench/harness/supervisor/plugin.h"

#include "bench/toolchain/crash_site.h"
#include "support/files.h"
#include "support/interrupt.h"

#include <string.h>

bool plugin_load(solver_build build, plugin *p, error *err)
{
    batch empty = {};
    worker_process worker = {};
    const bool ok = batch_load(&empty, (case_source){}, err) &&
                    worker_start(&worker, &build, WORKER_CAPTURED, &empty, err);
    if (ok) {
        p->name = p->spec.name ? p->spec.name : format_string("%s", empty.control->plugin_name);
        p->max_floors = empty.control->plugin_max_floors;
    }
    worker_stop(&worker);
    batch_free(&empty);
    return ok;
}

static bool contains_file(string_list paths, const char *file)
{
    FOR_EACH (path, paths)
        if (path_is_within(file, *path))
            return true;
    return false;
}

/* With one include path for all plugins, an old tree is built with the current tree's headers, and
 * a gate cannot see what changed in them. */
static bool check_headers(const char *source, string_list headers, error *err)
{
    for (const char *tree = path_resolve(path_dirname(source));
         tree && strcmp(tree, "/") != 0 && !path_is_within(".", tree);
         tree = path_resolve(path_join(tree, ".."))) {
        FOR_EACH (header, headers) {
            const char *name = **header == '/' ? source_name(*header) : *header,
                       *own = path_join(tree, name);
            if (*name != '/' && path_exists(own) && !contains_file(headers, own))
                return FAIL(err,
                            "%s is built with %s, but its own tree has %s; give it an -I of its "
                            "own, as in --plugin FILE,CFLAGS=-I%s",
                            source, *header, source_name(own), path_dirname(source_name(own)));
        }
    }
    return true;
}

static bool check_revision_headers(const plugin *p, error *err)
{
    const plugin_spec *spec = &p->spec;
    FOR_EACH (header, p->headers)
        if (path_is_within(*header, spec->work_tree) && !path_is_within(*header, spec->tree) &&
            path_exists(
                path_join(spec->tree, path_remove_prefix(path_resolve(*header), spec->work_tree))))
            return FAIL(
                err,
                "%s is built with the work tree's %s; give its directory as -I in CFLAGS, from "
                "inside the repository",
                p->argument, *header);
    return true;
}

solver_build plugin_get_build(const plugin *p, uint64_t layout)
{
    return (solver_build){.solver = "",
                          .library = p->layouts.items[layout % p->layouts.count],
                          .display_name = p->argument};
}

bool plugin_open(const char *argument, unsigned layout_count, plugin *p, error *err)
{
    *p = (plugin){.argument = argument};
    if (!plugin_spec_parse(argument, &p->spec, err))
        return false;
    if (p->spec.revision && !plugin_spec_extract(&p->spec, err))
        return false;
    FOR_EACH (file, p->spec.files)
        if ((p->is_broken = !path_exists(*file)))
            return FAIL(err, "%s: the revision '%s' has no such file", argument, p->spec.revision);
    const char *first = p->spec.files.items[0];
    const bool needs_build = plugin_needs_build(&p->spec);
    if (!needs_build && p->spec.defines.count > 0)
        return FAIL(err, "%s is built already, so a macro cannot apply to it", first);
    if (!needs_build && p->spec.variables.count > 1 && !p->spec.revision)
        return FAIL(err, "%s is built already, so %s cannot apply to it", first,
                    p->spec.variables.items[0].name + 1);
    plugin_build_result built = {};
    if (!needs_build)
        APPEND(built.libraries, path_make_absolute(first));
    else if (!plugin_build(&p->spec, (build_options){.layout_count = layout_count}, &built, err))
        return false;
    if ((p->is_broken = built.compiler_errors))
        return FAIL(err,
                    "%s does not compile. To pass flags, write --plugin FILE,CFLAGS=FLAGS; C++ has "
                    "CXXFLAGS, and Rust RUSTFLAGS.\n%s",
                    argument, built.compiler_errors);
    p->headers = built.headers;
    p->layouts = built.libraries;
    p->stem = path_with_extension(path_basename(first), "");
    if (!(p->spec.revision ? check_revision_headers(p, err)
                           : check_headers(first, built.headers, err)) ||
        !plugin_spec_hash(&p->spec, built.headers, needs_build, &p->hash, err) ||
        (needs_build && !plugin_describe_build(&p->spec, &p->compiler, &p->flags, err)))
        return false;
    const bool is_loaded = plugin_load(plugin_get_build(p, 0), p, err);
    p->is_broken = !is_loaded && !is_interrupted();
    return is_loaded;
}
