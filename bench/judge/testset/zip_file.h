/* A package as a zip archive, and back. */
#ifndef LIFT_ZIP_FILE_H
#define LIFT_ZIP_FILE_H

#include "bench/judge/testset/layout.h"
#include "support/files.h"

/* By its name, which may end in .kpp as Kattis's do. A folder with such a name is a folder. */
bool path_is_zip(const char *path);

/* Fails if libarchive is missing. */
bool zip_is_available(error *err);

/* The same package gives the same bytes. `unzipped_bytes` is the sum of its files' sizes. */
bool zip_write(const package *p, const atomic_file *file, size_t *unzipped_bytes, error *err);

/* Returns a temporary folder with the archive's files, or NULL. */
const char *zip_unpack(const char *path, error *err);

#endif
