/* Creating and removing directories, including temporary ones. */
#include "support/files.h"

#include <errno.h>
#include <ftw.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

bool directory_allows_exec(const char *path, error *err)
{
    struct statvfs mount;
    return statvfs(path, &mount) != 0 || !(mount.f_flag & ST_NOEXEC) ||
           FAIL(err, "%s is mounted noexec, so nothing built there can run; set TMPDIR", path);
}

bool directory_create(const char *path, error *err)
{
    for (const char *slash = path; *slash && (slash = strchr(slash + 1, '/'));)
        mkdir(format_string("%.*s", (int)(slash - path), path), 0777); /* the last call reports */
    return path_is_directory(path) || mkdir(path, 0777) == 0 ||
           (errno == EEXIST && path_is_directory(path)) ||
           FAIL_ERRNO(err, "create the directory", path);
}

static int remove_entry(const char *path, const struct stat * /* status */, int /* type */,
                        struct FTW * /* position */)
{
    remove(path);
    return 0;
}

void directory_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static struct {
    const char *path;
    int error_number;
    pid_t owner;
} temporary_root;

static void remove_temporary_root(void)
{
    if (getpid() == temporary_root.owner) /* a plugin may call exit in a forked worker */
        directory_remove(temporary_root.path);
}

static void create_temporary_root(void)
{
    const char *base = getenv("TMPDIR");
    char *created =
        mkdtemp(make_permanent(strdup(path_join(base && *base ? base : "/tmp", "bench-XXXXXX"))));
    temporary_root.error_number = errno;
    if (!created)
        return;
    temporary_root.path = make_permanent(realpath(created, NULL));
    temporary_root.owner = getpid();
    atexit(remove_temporary_root);
}

const char *directory_create_temporary(error *err)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static atomic_uint directory_count;
    pthread_once(&once, create_temporary_root);
    if (!temporary_root.path) {
        error_format(err, "cannot create a temporary directory: %s; set TMPDIR to a writable one",
                     strerror(temporary_root.error_number));
        return NULL;
    }
    const char *path = format_string("%s/%u", temporary_root.path, directory_count++);
    return directory_create(path, err) ? path : NULL;
}
