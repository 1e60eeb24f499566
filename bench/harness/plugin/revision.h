/* Git revisions of a plugin. Nothing here changes the work tree or the index. */
#ifndef LIFT_REVISION_H
#define LIFT_REVISION_H

#include "support/text.h"

/* The top directory of the repository that holds `file`, which need not exist any more. */
[[nodiscard]] bool find_work_tree(const char *file, const char **work_tree, error *err);

/* `path`, absolute and with the links in its directory resolved, as git reports a work tree. */
const char *resolve_directory_of(const char *path);

/* Writes the whole tree of `revision` into a temporary directory. */
[[nodiscard]] bool extract_revision(const char *work_tree, const char *revision, const char **tree,
                                    error *err);

/* The full hashes of a range such as "v1..HEAD", oldest first, along first parents. The parent of
 * the oldest one comes before them, if there is one. Fails if the range is empty. */
[[nodiscard]] bool list_commits(const char *work_tree, const char *range, string_list *commits,
                                error *err);

/* Whether any of `paths`, which are relative to the work tree, differs between two commits. */
[[nodiscard]] bool compare_commits(const char *work_tree, const char *first, const char *second,
                                   string_list paths, bool *differs, error *err);

[[nodiscard]] bool describe_commit(const char *work_tree, const char *commit,
                                   const char **short_hash, const char **subject, error *err);

#endif
