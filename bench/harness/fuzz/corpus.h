/* `--corpus DIR`: one file for each kept call. docs/formats.md has the format. A file is named
 * after its owner and its text, and is written atomically, so runs can share the directory. */
#ifndef LIFT_CORPUS_H
#define LIFT_CORPUS_H

#include "bench/harness/fuzz/archive.h"
#include "support/text.h"

/* The owner of calls on which a solver has failed. They are never dropped. */
#define FAILURE_OWNER "failed"

typedef struct corpus {
    const char *directory; /* NULL for none */
    input_list inputs;     /* as loaded */
    string_list paths;     /* of those */
} corpus;

/* Creates the directory if need be. A damaged entry gets a note. */
[[nodiscard]] bool corpus_load(const char *directory, corpus *result, string_list *notes,
                               error *err);

/* Adds `inputs`. Then drops the other entries of `owner` whose index is in `is_redundant`, unless
 * that is NULL. */
[[nodiscard]] bool corpus_store(const corpus *c, const char *owner, input_list inputs,
                                const bool *is_redundant, error *err);

#endif
