#include "bench/harness/timing/hot_lines.h"

#include "bench/toolchain/crash_site.h"
#include "bench/toolchain/run_tool.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

/* Line numbers shift between two versions, so a line is identified by its text, and by how many
 * earlier lines have the same. */
static hot_line describe_source_line(const char *location, const char *path, long number)
{
    char *source = file_read(path, &(size_t){}, &(error){}), *rest = source;
    string_list lines = {};
    for (char *line; lines.count < (size_t)number && (line = strsep(&rest, "\n"));)
        APPEND(lines, line + strspn(line, " \t"));
    const char *last = lines.count ? lines.items[lines.count - 1] : "";
    size_t ordinal = 0;
    FOR_EACH (line, lines)
        ordinal += strcmp(*line, last) == 0;
    const char *text = format_excerpt(format_string("%s", last), strlen(last));
    free(source);
    return (hot_line){
        .location = location, .text = text, .key = format_string("%zu %s", ordinal, text)};
}

/* `path` is NULL for a location that has no source. */
static hot_line *find_or_add_line(solver_profile *profile, const char *location, const char *path,
                                  long number)
{
    FOR_EACH (known, profile->lines)
        if (strcmp(known->location, location) == 0)
            return known;
    APPEND(profile->lines, path ? describe_source_line(location, path, number)
                                : (hot_line){.location = location, .text = "", .key = location});
    return &profile->lines.items[profile->lines.count - 1];
}

/* `frames` has a function and "FILE:LINE" for each inlined call, innermost first. */
static hot_line *choose_line(solver_profile *profile, string_list frames, const char *tree)
{
    for (size_t i = 1; i < frames.count; i += 2) {
        const char *colon = strrchr(frames.items[i], ':');
        const long number = colon ? strtol(colon + 1, NULL, 10) : 0;
        const char *path =
            number > 0 ? format_string("%.*s", (int)(colon - frames.items[i]), frames.items[i])
                       : NULL;
        if (!path || !is_own_source(path))
            continue;
        const char *name = tree && path_is_within(path, tree)
                               ? path_remove_prefix(path_resolve(path), tree)
                               : source_name(path);
        return find_or_add_line(profile, format_string("%s:%ld", name, number), path, number);
    }
    const char *function = frames.count > 1 && strcmp(frames.items[frames.count - 2], "??") != 0
                               ? frames.items[frames.count - 2]
                               : "(other code)";
    return find_or_add_line(profile, function, NULL, 0);
}

bool find_hot_lines(const char *object, const char *tree, offset_histogram samples,
                    solver_profile *profile, error *err)
{
    string_list argv = {}, lines;
    APPEND(argv, find_executable("addr2line"));
    if (!argv.items[0])
        return FAIL(err, "cannot find 'addr2line', which --profile needs; install binutils");
    append_strings(&argv, split_string("--addresses --functions --inlines --demangle -e", " "));
    APPEND(argv, object);
    FOR_EACH (sample, samples) {
        APPEND(argv, format_string("%x", sample->offset));
        profile->sample_count += sample->count;
    }
    if (samples.count == 0)
        return true;
    if (!read_tool_lines(argv, &(tool_options){}, &lines, err))
        return false;
    size_t start = 0;
    FOR_EACH (sample, samples) {
        size_t end = start + 1;
        while (end < lines.count && strncmp(lines.items[end], "0x", 2) != 0)
            end++;
        const string_list frames = sample->offset && start < lines.count
                                       ? (string_list){lines.items + start + 1, end - start - 1}
                                       : (string_list){};
        choose_line(profile, frames, tree)->fraction +=
            (double)sample->count / (double)profile->sample_count;
        start = end;
    }
    return true;
}
