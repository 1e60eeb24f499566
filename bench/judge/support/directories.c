#include "bench/judge/support/directories.h"

#include "support/allocate.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

int directory_lock(const char *path, error *err)
{
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX) == 0)
        return descriptor;
    error_from_errno(err, "lock", path);
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

bool directory_exceeds_size(const char *path, size_t bytes)
{
    enum { ENTRY_BYTES = 4096 };
    FTS *walk = check_allocation(
        fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL));
    size_t sum = 0;
    for (const FTSENT *entry; sum <= bytes && (entry = fts_read(walk));)
        sum +=
            entry->fts_info == FTS_DNR
                ? bytes
                : ENTRY_BYTES + (entry->fts_info == FTS_F ? (size_t)entry->fts_statp->st_size : 0);
    fts_close(walk);
    return sum > bytes;
}

static bool remove_subdirectory(int parent, const char *name)
{
    const int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC,
              descriptor =
                  fchmodat(parent, name, S_IRWXU, 0) == 0 ? openat(parent, name, flags) : -1;
    DIR *directory = descriptor < 0 ? NULL : check_allocation(fdopendir(descriptor));
    const bool is_empty = directory && directory_clear(directory);
    if (directory)
        closedir(directory);
    return is_empty && unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool directory_clear(DIR *directory)
{
    rewinddir(directory);
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            unlinkat(dirfd(directory), entry->d_name, 0) != 0 &&
            (errno != EISDIR || !remove_subdirectory(dirfd(directory), entry->d_name)))
            return false;
    return true;
}
