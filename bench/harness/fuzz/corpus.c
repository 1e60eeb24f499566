#include "bench/harness/fuzz/corpus.h"

#include "support/files.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

#define MAGIC "lift-call"
#define VERSION "1"
#define EXTENSION ".call"

enum { MAX_ENTRY_BYTES = 4096, MAX_OWNER_LENGTH = 64 };

static bool read_entry(const char *path, fuzz_input *input, error *err)
{
    size_t length;
    char *text = file_read(path, &length, err);
    if (!text)
        return false;
    const string_list words = split_string(length <= MAX_ENTRY_BYTES ? text : "", " \t\r\n");
    free(text);
    if (words.count < 2 || strcmp(words.items[0], MAGIC) != 0)
        return FAIL(err, "it does not start with '" MAGIC " " VERSION "'");
    if (strcmp(words.items[1], VERSION) != 0)
        return FAIL(err, "it has version %s, and this bench reads version " VERSION,
                    words.items[1]);
    return (words.count == 3 && call_spec_parse(words.items[2], input, err)) ||
           FAIL(err, "it does not hold one valid call");
}

bool corpus_load(const char *directory, corpus *result, string_list *notes, error *err)
{
    *result = (corpus){.directory = directory};
    string_list files = {};
    /* files_collect_all, since another run may drop an entry at any moment. */
    if (directory && !(directory_create(directory, err) &&
                       file_can_be_written(path_join(directory, "probe"), err) &&
                       files_collect_all(directory, &files, err)))
        return false;
    FOR_EACH (path, files) {
        fuzz_input input;
        error cause;
        if (!path_has_extension(*path, EXTENSION))
            continue;
        if (read_entry(*path, &input, &cause)) {
            APPEND(result->inputs, input);
            APPEND(result->paths, *path);
        } else if (path_exists(*path)) {
            APPEND(*notes,
                   format_string("The corpus entry %s was skipped: %s.", *path, cause.message));
        }
    }
    return true;
}

bool corpus_store(const corpus *c, const char *owner, input_list inputs, const bool *is_redundant,
                  error *err)
{
    if (!c->directory)
        return true;
    char *prefix = make_permanent(strndup(owner, MAX_OWNER_LENGTH));
    for (char *letter = prefix; *letter; letter++)
        *letter = (char)(isalnum((unsigned char)*letter) ? *letter : '_');
    const char *start = path_join(c->directory, format_string("%s-", prefix));
    string_list kept = {};
    FOR_EACH (input, inputs) {
        const char *text =
                       format_string(MAGIC " " VERSION "\n%s\n", call_spec_format(&input->spec)),
                   *path = format_string("%s%016" PRIx64 EXTENSION, start,
                                         XXH3_64bits(text, strlen(text)));
        APPEND(kept, path);
        if (!contains_string(c->paths, path) && !file_write(path, text, err))
            return false;
    }
    for (size_t i = 0; is_redundant && i < c->paths.count; i++) {
        const char *path = c->paths.items[i];
        if (is_redundant[i] && strncmp(path, start, strlen(start)) == 0 &&
            strcmp(prefix, FAILURE_OWNER) != 0 && !contains_string(kept, path))
            unlink(path);
    }
    return true;
}
