/* What --plugin says: [NAME=]FILE[,FILE...][,VARIABLE=VALUE...] */
#ifndef LIFT_PLUGIN_SPEC_H
#define LIFT_PLUGIN_SPEC_H

#include "bench/toolchain/toolchain.h"

typedef struct plugin_spec {
    const char *name; /* or NULL */
    string_list files;
    LIST_OF(placeholder) variables; /* such as $CC; the last has no name */
    string_list defines;            /* NAME=VALUE */
    const char *revision;           /* or NULL for the files as they are */
    /* Set by plugin_spec_extract: the repository, the revision's copy of it, and the directory in
     * that copy which stands for the working directory, if any does. */
    const char *work_tree, *tree, *directory;
} plugin_spec;

/* Text that names a file is that file, whatever characters it holds. Fails if a file cannot be
 * read. */
[[nodiscard]] bool plugin_spec_parse(const char *text, plugin_spec *spec, error *err);

/* Makes the files and the flags of a spec with a revision refer to a copy of that revision. */
[[nodiscard]] bool plugin_spec_extract(plugin_spec *spec, error *err);

/* A hash of the files and their headers, and of the variables that are set for their build. */
[[nodiscard]] bool plugin_spec_hash(const plugin_spec *spec, string_list headers, bool is_built,
                                    uint32_t *hash, error *err);

#endif
