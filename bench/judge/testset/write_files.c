#include "bench/judge/testset/write_files.h"

#include "bench/judge/support/directories.h"
#include "bench/judge/testset/manifest.h"
#include "bench/judge/testset/zip_file.h"
#include "support/interrupt.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NUMBER = 99 }; /* of a test or a subtask */
static const char test_extensions[] = ".in .out .ans";

static bool is_free(const char *path, error *err)
{
    struct stat status;
    return lstat(path, &status) != 0 ||
           FAIL(err, "%s already exists; choose another --out, or add --force to replace the set",
                path);
}

bool suite_may_write(const char *place, const layout *shape, bool replace, error *err)
{
    string_list existing = {0};
    if (path_is_zip(place))
        return zip_is_available(err) && (replace || is_free(place, err));
    if (replace || !path_is_directory(place))
        return true;
    if (!files_collect(place, &existing, NULL, err))
        return false;
    for (size_t i = 0; i < existing.count; i++)
        if (path_has_extension(existing.items[i], test_extensions) &&
            !is_free(existing.items[i], err))
            return false;
    return !shape->config || is_free(path_join(place, shape->config), err);
}

static void find_tests(const char *folder, const layout *shape, size_t group, string_list *found)
{
    const string_list extensions = split_string(test_extensions, " ");
    for (size_t number = 1; number <= MOST_NUMBER; number++) {
        const char *stem = path_join(folder, layout_test_name(shape, number, group));
        if (group > 0 && !path_is_directory(path_dirname(stem)))
            return;
        for (size_t i = 0; i < extensions.count; i++)
            append_strings(found, find_sibling_files(stem, extensions.items[i]));
    }
}

/* Only names that a set could have had, and what a manifest lists: the rest is the user's own. */
static string_list find_earlier_set(const char *folder)
{
    string_list found = {0};
    for (const layout *shape = layouts; shape < layouts + LAYOUT_COUNT; shape++) {
        for (size_t group = 0; group <= (shape->subtask_folder ? MOST_NUMBER : 0); group++)
            find_tests(folder, shape, group, &found);
        if (shape->config)
            append_strings(&found, manifest_unchanged_files(folder, shape->config));
    }
    return found;
}

/* Folders that this empties go too: a judge takes an empty one for a subtask with no tests. */
static bool remove_files(const suite_result *suite, string_list paths, string_list kept, error *err)
{
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (contains_string(kept, path) || holds_given_program(suite, path))
            continue;
        if (unlink(path) != 0 && errno != ENOENT)
            return FAIL_ERRNO(err, "remove", path);
        do
            path = format_string("%.*s", (int)(path_basename(path) - path) - 1, path);
        while (strlen(path) > strlen(suite->folder) && rmdir(path) == 0);
    }
    return true;
}

static bool write_folder(const package *p, bool replace, error *err)
{
    const char *folder = p->suite->folder;
    const string_list earlier = replace ? find_earlier_set(folder) : (string_list){0};
    string_list paths = {0};
    bool ok = true;
    for (size_t i = 0; i < p->files.count && ok; i++) {
        APPEND(paths, path_join(folder, p->files.items[i].name));
        ok = replace || is_free(paths.items[i], err);
    }
    atomic_file *staged = allocate_permanent(paths.count, sizeof *staged);
    for (size_t i = 0; i < paths.count && ok; i++) {
        const char *path = paths.items[i];
        ok = directory_create(path_dirname(path), err) && atomic_file_open(&staged[i], path, err) &&
             (package_write_file(p, i, staged[i].stream) || FAIL_ERRNO(err, "write", path)) &&
             (!is_interrupted() || FAIL(err, "interrupted"));
    }
    /* All that is left is renaming, which an interrupt does not stop. */
    for (size_t i = 0; i < paths.count; i++) {
        if (ok)
            ok = atomic_file_commit(&staged[i], err);
        else
            atomic_file_discard(&staged[i]);
    }
    return ok && remove_files(p->suite, earlier, paths, err);
}

static void note_size(const package *p, const char *state, size_t bytes, size_t most_megabytes)
{
    if (most_megabytes > 0 && bytes > most_megabytes << 20)
        APPEND(p->suite->judged.notes,
               format_string(
                   "The archive is %s %s, but %s takes up to %zu MB; lower --files or --max-n.",
                   format_bytes((double)bytes), state, p->shape->name, most_megabytes));
}

static bool write_archive(const package *p, error *err)
{
    atomic_file file;
    size_t unzipped_bytes;
    if (!atomic_file_open(&file, p->suite->folder, err) ||
        !zip_write(p, &file, &unzipped_bytes, err) ||
        (is_interrupted() && !FAIL(err, "interrupted"))) {
        atomic_file_discard(&file);
        return false;
    }
    note_size(p, "as it is", (size_t)lseek(fileno(file.stream), 0, SEEK_END),
              p->shape->most_zipped_megabytes);
    note_size(p, "unzipped", unzipped_bytes, p->shape->most_megabytes);
    return atomic_file_commit(&file, err);
}

bool suite_write(suite_result *suite, const layout *shape, bool replace, error *err)
{
    const bool is_zip = path_is_zip(suite->folder);
    const char *folder = is_zip ? path_dirname(suite->folder) : suite->folder;
    /* Of two runs into one folder, the second sees the first one's whole set. */
    const int lock = directory_create(folder, err) ? directory_lock(folder, err) : -1;
    if (lock < 0)
        return false;
    package p;
    const bool ok = suite_may_write(suite->folder, shape, replace, err) &&
                    package_make(&p, suite, shape, err) &&
                    (is_zip ? write_archive(&p, err) : write_folder(&p, replace, err));
    close(lock);
    return ok;
}
