/* Large blocks of memory, straight from the kernel and on huge pages where it has them. */
#ifndef LIFT_MEMORY_PAGES_H
#define LIFT_MEMORY_PAGES_H

#include "support/errors.h"

#include <stddef.h>

/* All zeros is an empty block. */
typedef struct pages {
    void *start;
    size_t bytes;
} pages;

/* Grows the block to at least `bytes`, keeping its contents. It may move. */
[[nodiscard]] bool pages_reserve(pages *block, size_t bytes, error *err);

/* Maps the start of a file in memory, which other processes may map too, in place of `block`. */
[[nodiscard]] bool pages_share(pages *block, int descriptor, size_t bytes, error *err);

/* Grows that file to at least `bytes`, and maps all of it. */
[[nodiscard]] bool pages_grow_shared(pages *block, int descriptor, size_t bytes, error *err);

void pages_release(pages *block);

/* Reports that an allocation of `bytes` failed, and returns false. */
[[nodiscard]] bool fail_allocation(size_t bytes, error *err);

#endif
