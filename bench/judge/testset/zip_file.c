/* libarchive is loaded only when it is needed. Linking it would load a dozen other libraries into
 * every command, which takes several times as long as solving a small file. */
#include "bench/judge/testset/zip_file.h"

#include "support/interrupt.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

static void *library;

#define ARCHIVE(name) (__extension__(typeof(archive_##name) *) dlsym(library, "archive_" #name))

bool path_is_zip(const char *path)
{
    return path_has_extension(path, ".zip .kpp") && !path_is_directory(path);
}

bool zip_is_available(error *err)
{
    library = library ? library : dlopen("libarchive.so.13", RTLD_NOW);
    return library ||
           FAIL(err, "zip files need libarchive; install it, or use a folder (%s)", dlerror());
}

static bool fail(struct archive *zip, const char *action, const char *path, error *err)
{
    const char *reason = ARCHIVE(error_string)(zip);
    const int number = ARCHIVE(errno)(zip);
    return FAIL(err, "cannot %s %s: %s", action, path,
                number == ENOSPC || number == EFBIG || !reason ? strerror(number) : reason);
}

/* An entry has no time and no owner. With no text, it is a folder. */
static bool add_entry(struct archive *zip, const char *name, const char *text, size_t length)
{
    struct archive_entry *entry = check_allocation(ARCHIVE(entry_new)());
    ARCHIVE(entry_set_pathname)(entry, name);
    ARCHIVE(entry_set_mode)(entry, text ? AE_IFREG | 0644 : AE_IFDIR | 0755);
    ARCHIVE(entry_set_size)(entry, (la_int64_t)length);
    const bool ok = ARCHIVE(write_header)(zip, entry) == ARCHIVE_OK &&
                    (!text || ARCHIVE(write_data)(zip, text, length) == (la_ssize_t)length);
    ARCHIVE(entry_free)(entry);
    return ok;
}

/* DOMjudge finds a submission of several files by its folder's entry. */
static bool add_folders(struct archive *zip, const char *name, string_list *added)
{
    bool ok = true;
    for (const char *slash = name; ok && (slash = strchr(slash + 1, '/'));) {
        const char *folder = format_string("%.*s/", (int)(slash - name), name);
        if (!contains_string(*added, folder)) {
            APPEND(*added, folder);
            ok = add_entry(zip, folder, NULL, 0);
        }
    }
    return ok;
}

bool zip_write(const package *p, const atomic_file *file, size_t *unzipped_bytes, error *err)
{
    if (!zip_is_available(err))
        return false;
    struct archive *zip = check_allocation(ARCHIVE(write_new)());
    /* Higher levels take far longer over digits, and save little. */
    bool ok = ARCHIVE(write_set_format_zip)(zip) == ARCHIVE_OK &&
              ARCHIVE(write_set_options)(zip, "compression-level=1") >= ARCHIVE_FAILED &&
              ARCHIVE(write_set_bytes_in_last_block)(zip, 1) == ARCHIVE_OK &&
              ARCHIVE(write_open_fd)(zip, fileno(file->stream)) == ARCHIVE_OK;
    *unzipped_bytes = 0;
    string_list folders = {0};
    for (size_t i = 0; i < p->files.count && ok && !is_interrupted(); i++) {
        char *text = NULL;
        size_t length = 0;
        FILE *stream = check_allocation(open_memstream(&text, &length));
        const bool made = package_write_file(p, i, stream);
        check_allocation(fclose(stream) == 0 && made ? text : NULL);
        ok = add_folders(zip, p->files.items[i].name, &folders) &&
             add_entry(zip, p->files.items[i].name, text, length);
        *unzipped_bytes += length;
        free(text);
    }
    ok = (ok && ARCHIVE(write_close)(zip) == ARCHIVE_OK) || fail(zip, "write", file->path, err);
    ARCHIVE(write_free)(zip);
    return ok;
}

enum { BLOCK_BYTES = 1 << 16 };

static bool copy_entry_data(struct archive *zip, const char *path, const atomic_file *file,
                            error *err)
{
    char block[BLOCK_BYTES];
    while (!is_interrupted()) {
        const la_ssize_t size = ARCHIVE(read_data)(zip, block, sizeof block);
        if (size <= 0)
            return size == 0 || fail(zip, "unzip", path, err);
        if (fwrite(block, 1, (size_t)size, file->stream) != (size_t)size)
            return FAIL_ERRNO(err, "unzip", path);
    }
    return FAIL(err, "interrupted");
}

static bool unpack_entry(struct archive *zip, struct archive_entry *entry, const char *path,
                         const char *folder, error *err)
{
    const char *name = ARCHIVE(entry_pathname)(entry);
    if (ARCHIVE(entry_filetype)(entry) == AE_IFDIR)
        return true;
    if (!name || ARCHIVE(entry_filetype)(entry) != AE_IFREG ||
        contains_string(split_string(name, "/"), ".."))
        return FAIL(err,
                    "%s holds %s, which is no plain file inside it; unzip it, and name the folder",
                    path, name ? name : "an entry");
    const char *target = path_join(folder, name);
    if (path_exists(target))
        return FAIL(err, "%s has two entries named %s, and a judge may take either; make it again",
                    path, name);
    atomic_file file;
    if (!directory_create(path_dirname(target), err) || !atomic_file_open(&file, target, err))
        return false;
    if (copy_entry_data(zip, path, &file, err))
        return atomic_file_commit(&file, err);
    atomic_file_discard(&file);
    return false;
}

const char *zip_unpack(const char *path, error *err)
{
    catch_interrupts(); /* so that the temporary directory is removed */
    const char *folder = zip_is_available(err) ? directory_create_temporary(err) : NULL;
    if (!folder)
        return NULL;
    /* libarchive gives names in the locale's encoding. Without this one, it gives only ASCII. */
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", 0), usual = uselocale(utf8);
    struct archive *zip = check_allocation(ARCHIVE(read_new)());
    struct archive_entry *entry;
    ARCHIVE(read_support_format_zip)(zip);
    bool ok = ARCHIVE(read_open_filename)(zip, path, BLOCK_BYTES) == ARCHIVE_OK ||
              fail(zip, "unzip", path, err);
    for (int status; ok && (status = ARCHIVE(read_next_header)(zip, &entry)) != ARCHIVE_EOF;)
        ok = status >= ARCHIVE_WARN ? unpack_entry(zip, entry, path, folder, err)
                                    : fail(zip, "unzip", path, err);
    ARCHIVE(read_free)(zip);
    uselocale(usual);
    if (utf8)
        freelocale(utf8);
    return ok ? folder : NULL;
}
