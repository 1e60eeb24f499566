#include "bench/judge/testset/manifest.h"

#include "support/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static const char heading[] = "\n# bench suite wrote these. With --force, it removes the unchanged "
                              "ones that it no longer needs.\n";

static const char *line_for(const char *name, const char *text, size_t length)
{
    return format_string("# %016" PRIx64 " %s", (uint64_t)XXH3_64bits(text, length), name);
}

void manifest_append(package_file *files, size_t count)
{
    string_list lines = {0};
    for (size_t i = 0; i < count; i++)
        if (files[i].text)
            APPEND(lines, line_for(files[i].name, files[i].text, strlen(files[i].text)));
    package_file *config = &files[count - 1];
    config->text = format_string("%s%s%s\n", config->text, heading, join_strings(lines, "\n"));
}

static bool is_unchanged(const char *path, const char *name, const char *line)
{
    size_t length;
    char *text = file_read(path, &length, &(error){0});
    const bool same = text && strcmp(line, line_for(name, text, length)) == 0;
    free(text);
    return same;
}

string_list manifest_unchanged_files(const char *folder, const char *config)
{
    string_list paths = {0};
    size_t length;
    char *text = file_read(path_join(folder, config), &length, &(error){0});
    const char *start = text ? strstr(text, heading) : NULL;
    const string_list lines = split_string(start ? start + strlen(heading) : "", "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *blank = strrchr(line, ' '),
                   *name = blank ? blank + 1 : line;
        /* The config's own line is the last, and stands for the text before the list. */
        if (start && i + 1 == lines.count &&
            strcmp(line, line_for(config, text, (size_t)(start - text))) == 0)
            APPEND(paths, path_join(folder, config));
        else if (!strstr(name, "../") && is_unchanged(path_join(folder, name), name, line))
            APPEND(paths, path_join(folder, name));
    }
    free(text);
    return paths;
}
