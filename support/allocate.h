/* Small allocations, which never return NULL. Memory that grows with N is in memory_pages.h. */
#ifndef LIFT_ALLOCATE_H
#define LIFT_ALLOCATE_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `handler` ends the program when memory runs out. Without one, the program aborts. */
void set_out_of_memory_handler(void (*handler)(void));

/* Returns `memory`, which another library has just allocated, if it is not NULL. */
void *check_allocation(void *memory) __attribute__((returns_nonnull));

/* Zeroed. Release both with free. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

/* Options, results and reports last as long as the program, and nobody frees them. Loops that run
 * for an unbounded time must not use these. */
void *make_permanent(void *memory) __attribute__((returns_nonnull));
void *allocate_permanent(size_t count, size_t size) __attribute__((returns_nonnull));

/* A permanent, growable array. All zeros is an empty list. With a `capacity` of 0 it is a view of
 * other memory, which the first APPEND copies. */
#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

#define APPEND(list, ...)                                                                          \
    ((list).items = reserve_item((list).items, (list).count, &(list).capacity,                     \
                                 sizeof(typeof(*(list).items))),                                   \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/* Declares `item`, a pointer to each item in turn, of a list or a span. */
#define FOR_EACH(item, list)                                                                       \
    for (typeof (&*(list).items)(item) = (list).items;                                             \
         (item) && (item) < (list).items + (list).count; (item)++)

void *reserve_item(void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

#endif
