/* Operations on the working directories of programs and test sets. */
#ifndef LIFT_JUDGE_DIRECTORIES_H
#define LIFT_JUDGE_DIRECTORIES_H

#include "support/errors.h"

#include <dirent.h>
#include <stddef.h>

/* Whether the tree at `path` is larger than `bytes`. Each entry counts one extra block, and an
 * unreadable directory counts as too large. */
bool directory_exceeds_size(const char *path, size_t bytes);

/* Removes every entry, and follows no link. Fast if the directory is empty. */
bool directory_clear(DIR *directory);

/* Waits for an exclusive lock. Returns a descriptor to close, or -1. */
[[nodiscard]] int directory_lock(const char *path, error *err);

#endif
