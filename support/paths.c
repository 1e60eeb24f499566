/* Paths as text: nothing here opens a file. */
#include "support/files.h"

#include <string.h>
#include <unistd.h>

const char *path_join(const char *directory, const char *name)
{
    return format_string("%s%s%s", directory, has_suffix(directory, "/") ? "" : "/", name);
}

const char *path_make_absolute(const char *path)
{
    char *directory = *path == '/' ? NULL : getcwd(NULL, 0); /* NULL if it has been deleted */
    return directory ? path_join(make_permanent(directory), path) : path;
}

const char *path_remove_prefix(const char *path, const char *directory)
{
    const char *prefix = path_join(directory, "");
    return strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : NULL;
}

const char *path_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_get_extension(const char *path)
{
    const char *dot = strrchr(path_basename(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *path_with_extension(const char *path, const char *extension)
{
    return format_string("%.*s%s", (int)(path_get_extension(path) - path), path, extension);
}

const char *path_dirname(const char *path)
{
    return path_basename(path) == path
               ? "."
               : format_string("%.*s", (int)(path_basename(path) - path), path);
}

bool path_has_extension(const char *path, const char *extensions)
{
    const char *extension = path_get_extension(path);
    const size_t length = strlen(extension);
    for (const char *match = extensions; length > 0 && (match = strcasestr(match, extension));
         match++)
        if (match[length] == ' ' || match[length] == '\0')
            return true;
    return false;
}
