#include "support/allocate.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Keeps permanent memory reachable, so that leak checkers report real leaks only. */
typedef struct permanent_block {
    void *memory;
    struct permanent_block *next;
} permanent_block;

static _Atomic(permanent_block *) permanent_blocks;
static void (*out_of_memory)(void) = abort;

void set_out_of_memory_handler(void (*handler)(void))
{
    out_of_memory = handler;
}

void *check_allocation(void *memory)
{
    if (memory)
        return memory;
    out_of_memory();
    abort();
}

void *allocate(size_t count, size_t size)
{
    return check_allocation(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size)
{
    return check_allocation(reallocarray(memory, count ? count : 1, size));
}

void *make_permanent(void *memory)
{
    permanent_block *block = allocate(1, sizeof *block);
    block->memory = check_allocation(memory);
    block->next = atomic_exchange(&permanent_blocks, block);
    return block->memory;
}

void *allocate_permanent(size_t count, size_t size)
{
    return make_permanent(allocate(count, size));
}

void *reserve_item(void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = 2 * count + 1;
    void *grown = allocate_permanent(*capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}
