/* Paths, directories and whole files. Every returned path is permanent, as in allocate.h. */
#ifndef LIFT_FILES_H
#define LIFT_FILES_H

#include "support/text.h"

const char *path_join(const char *directory, const char *name);
const char *path_make_absolute(const char *path);
const char *path_basename(const char *path);      /* the part after the last slash */
const char *path_get_extension(const char *path); /* with its dot, or "" */
const char *path_with_extension(const char *path, const char *extension);
const char *path_dirname(const char *path);

/* `path` relative to `directory`, or NULL if it does not start with that. */
const char *path_remove_prefix(const char *path, const char *directory);

/* Whether it ends in one of `extensions`, as in ".in .out", ignoring case. */
bool path_has_extension(const char *path, const char *extensions);

bool path_is_stream(const char *path, FILE *stream);
bool path_exists(const char *path);
bool path_is_directory(const char *path);

/* Absolute, with symbolic links resolved. NULL if there is no such file. */
const char *path_resolve(const char *path);

/* Whether both exist, and `path` is `directory` or lies below it. */
bool path_is_within(const char *path, const char *directory);

/* The other files that differ from `path` by having that extension, ignoring case. */
string_list find_sibling_files(const char *path, const char *extension);

/* `path` if it is a file. For a directory, the files below it in natural order, following links
 * and skipping hidden files. The skipped directories go to `hidden`, unless that is NULL. */
[[nodiscard]] bool files_collect(const char *path, string_list *files, string_list *hidden,
                                 error *err);

/* Also lists unreadable files, instead of failing, and empty direct subdirectories. */
[[nodiscard]] bool files_collect_all(const char *path, string_list *files, error *err);

/* Creates the directory and any missing parents. */
[[nodiscard]] bool directory_create(const char *path, error *err);

void directory_remove(const char *path);

[[nodiscard]] bool directory_allows_exec(const char *path, error *err);

/* A new directory that only this user can enter. It is removed when the program exits. */
[[nodiscard]] const char *directory_create_temporary(error *err);

/* As much of the file as fits in `buffer` with a terminating NUL. False if empty or unreadable. */
bool file_read_start(const char *path, char *buffer, size_t size);

/* The contents, with a terminating NUL and no byte order mark, for the caller to free; or NULL. */
[[nodiscard]] char *file_read(const char *path, size_t *length, error *err);

/* A file that is replaced atomically. It replaces a symbolic link, not the link's target. */
typedef struct atomic_file {
    FILE *stream;
    const char *path;
    const char *temporary_path; /* if NULL, the stream is written in place */
} atomic_file;

[[nodiscard]] bool atomic_file_open(atomic_file *file, const char *path, error *err);
[[nodiscard]] bool atomic_file_commit(atomic_file *file, error *err);
void atomic_file_discard(atomic_file *file); /* in any state, even all zeros */

[[nodiscard]] bool file_write(const char *path, const char *text, error *err);

/* Does not modify the file. */
[[nodiscard]] bool file_can_be_written(const char *path, error *err);

#endif
