/* The comment that ends a config file, and lists what was written beside the tests. It tells a
 * later run those files from the user's own, and from ones that the user has edited since. */
#ifndef LIFT_MANIFEST_H
#define LIFT_MANIFEST_H

#include "bench/judge/testset/layout.h"

/* Lists the texts among `files` at the end of the last one, which is the config file. */
void manifest_append(package_file *files, size_t count);

/* The paths of the files in `folder` that its `config` lists, and that are as they were written. */
string_list manifest_unchanged_files(const char *folder, const char *config);

#endif
