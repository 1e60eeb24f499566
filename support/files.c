/* Reading whole files, and replacing them atomically. */
#include "support/files.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

bool file_read_start(const char *path, char *buffer, size_t size)
{
    FILE *file = fopen(path, "re");
    const size_t length = file ? fread(buffer, 1, size - 1, file) : 0;
    buffer[length] = '\0';
    if (file)
        fclose(file);
    return length > 0;
}

char *file_read(const char *path, size_t *length, error *err)
{
    FILE *file = fopen(path, "re");
    char *contents = NULL;
    *length = 0;
    for (size_t capacity = 4096; file && !feof(file) && !ferror(file); capacity *= 2) {
        contents = reallocate(contents, capacity + 1, 1);
        *length += fread(contents + *length, 1, capacity - *length, file);
        contents[*length] = '\0';
    }
    if (!file || ferror(file)) {
        error_from_errno(err, "read", path);
        free(contents);
        contents = NULL;
    }
    if (file)
        fclose(file);
    const size_t mark = sizeof BYTE_ORDER_MARK - 1;
    if (contents && strncmp(contents, BYTE_ORDER_MARK, mark) == 0)
        memmove(contents, contents + mark, (*length -= mark) + 1);
    return contents;
}

bool atomic_file_open(atomic_file *file, const char *path, error *err)
{
    static atomic_uint open_count;
    struct stat status;
    const bool is_regular = lstat(path, &status) == 0 && S_ISREG(status.st_mode);
    const char *temporary_path =
        path_join(path_dirname(path), format_string(".bench-%d-%u", getpid(), open_count++));
    FILE *stream = !is_regular || access(path, W_OK) == 0 ? fopen(temporary_path, "wxe") : NULL;
    if (stream && is_regular)
        fchmod(fileno(stream), status.st_mode & 0777);
    *file = (atomic_file){
        .stream = stream, .path = path, .temporary_path = stream ? temporary_path : NULL};
    return stream || FAIL_ERRNO(err, "write", path);
}

bool atomic_file_commit(atomic_file *file, error *err)
{
    const bool written = !ferror(file->stream), closed = fclose(file->stream) == 0;
    file->stream = NULL;
    if (written && closed &&
        (!file->temporary_path || rename(file->temporary_path, file->path) == 0))
        return true;
    error_from_errno(err, "write", file->path);
    atomic_file_discard(file);
    return false;
}

void atomic_file_discard(atomic_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary_path)
        unlink(file->temporary_path);
    *file = (atomic_file){0};
}

bool file_write(const char *path, const char *text, error *err)
{
    atomic_file file;
    if (!atomic_file_open(&file, path, err))
        return false;
    fputs(text, file.stream);
    return atomic_file_commit(&file, err);
}

bool file_can_be_written(const char *path, error *err)
{
    atomic_file file;
    const bool ok = atomic_file_open(&file, path, err);
    atomic_file_discard(&file);
    return ok;
}
