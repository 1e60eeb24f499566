/* Writes a test set to its folder or zip archive, all of it or none. */
#ifndef LIFT_WRITE_FILES_H
#define LIFT_WRITE_FILES_H

#include "bench/judge/testset/layout.h"

/* Unless `replace`, fails if the archive exists, or if the folder has tests or a config already. */
bool suite_may_write(const char *place, const layout *shape, bool replace, error *err);

/* Names the files too. Replaces no file unless `replace`, and then removes an earlier set. */
bool suite_write(suite_result *suite, const layout *shape, bool replace, error *err);

#endif
