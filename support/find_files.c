/* Queries of the file system, and directory walks. */
#include "support/files.h"

#include <ctype.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool path_is_stream(const char *path, FILE *stream)
{
    struct stat named, open;
    return stat(path, &named) == 0 && fstat(fileno(stream), &open) == 0 &&
           is_same_file(&named, &open);
}

string_list find_sibling_files(const char *path, const char *extension)
{
    string_list found = {0};
    struct stat last = {0}, status;
    char *name = make_permanent(strdup(path_with_extension(path, extension)));
    char *letters = name + (path_get_extension(path) - path) + 1;
    for (unsigned case_mask = 0; case_mask < 1U << strlen(letters); case_mask++) {
        for (size_t i = 0; letters[i]; i++)
            letters[i] = (char)(case_mask >> i & 1 ? toupper : tolower)(letters[i]);
        /* A file system that ignores case has one file under every spelling. */
        if (stat(name, &status) == 0 && !is_same_file(&status, &last) && strcmp(name, path) != 0) {
            APPEND(found, format_string("%s", name));
            last = status;
        }
    }
    return found;
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool path_is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *path_resolve(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? make_permanent(real) : NULL;
}

bool path_is_within(const char *path, const char *directory)
{
    const char *outer = path_resolve(directory), *inner = outer ? path_resolve(path) : NULL;
    return inner && path_remove_prefix(path_join(inner, ""), outer);
}

static int is_listed(const struct dirent *entry)
{
    const char *name = entry->d_name;
    return strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, "__MACOSX") != 0;
}

/* The stack of directories in a walk. */
typedef struct ancestor {
    struct stat status;
    const struct ancestor *parent;
} ancestor;

static bool collect_files(const char *path, const ancestor *parent, bool lists_all,
                          string_list *files, string_list *hidden, error *err)
{
    ancestor self = {.parent = parent};
    const bool is_readable = stat(path, &self.status) == 0 && access(path, R_OK) == 0;
    if (!is_readable && !(parent && lists_all))
        return FAIL_ERRNO(err, "read", path);
    const size_t previous_count = files->count;
    if (!is_readable || !S_ISDIR(self.status.st_mode)) {
        APPEND(*files, path);
        return !parent || !is_readable || S_ISREG(self.status.st_mode) ||
               FAIL(err, "%s is a pipe, a socket or a device; move it out of the directory", path);
    }
    for (const ancestor *above = parent; above; above = above->parent)
        if (is_same_file(&above->status, &self.status))
            return true; /* a link to an ancestor, whose files are collected anyway */
    struct dirent **entries;
    const int count = scandir(path, &entries, is_listed, versionsort);
    if (count < 0)
        return FAIL_ERRNO(err, "read", path);
    bool ok = true;
    for (int i = 0; i < count; i++) {
        const char *child = path_join(path, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.')
            ok = ok && collect_files(child, &self, lists_all, files, hidden, err);
        else if (hidden && path_is_directory(child))
            APPEND(*hidden, child);
        free(entries[i]);
    }
    free(entries);
    if (lists_all && parent && !parent->parent && files->count == previous_count)
        APPEND(*files, path);
    return ok;
}

bool files_collect(const char *path, string_list *files, string_list *hidden, error *err)
{
    return collect_files(path, NULL, false, files, hidden, err);
}

bool files_collect_all(const char *path, string_list *files, error *err)
{
    return collect_files(path, NULL, true, files, NULL, err);
}
