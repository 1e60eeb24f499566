#include "bench/judge/report/short_names.h"

#include "support/files.h"

#include <string.h>

/* The length of the folders that all the paths start with. */
static size_t shared_folders(string_list paths)
{
    size_t shared = 0;
    for (const char *slash = paths.items[0]; (slash = strchr(slash, '/')); slash++) {
        const size_t length = (size_t)(slash - paths.items[0]) + 1;
        for (size_t i = 1; i < paths.count; i++)
            if (strncmp(paths.items[i], paths.items[0], length) != 0)
                return shared;
        shared = length;
    }
    return shared;
}

/* A name may end after a folder, before the extension, or with the path. */
static bool may_end(const char *path, size_t length)
{
    return length > 0 &&
           (path[length] == '/' || length == strlen(path) - strlen(path_get_extension(path)) ||
            !path[length]);
}

static bool is_ambiguous(string_list paths, const char *path, size_t length)
{
    for (size_t i = 0; i < paths.count; i++)
        if (strncmp(paths.items[i], path, length) == 0 && may_end(paths.items[i], length) &&
            strcmp(paths.items[i], path) != 0)
            return true;
    return false;
}

string_list short_names(string_list paths)
{
    string_list names = {0};
    const size_t shared = paths.count > 0 ? shared_folders(paths) : 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        size_t end = shared;
        while (path[end] &&
               (end == shared || !may_end(path, end) || is_ambiguous(paths, path, end)))
            end++;
        APPEND(names,
               end > shared ? format_string("%.*s", (int)(end - shared), path + shared) : path);
    }
    return names;
}
