/* The judges that host the problem, and how they differ. */
#ifndef LIFT_DIALECT_H
#define LIFT_DIALECT_H

#include <stddef.h>

typedef enum dialect {
    DIALECT_HDU,
    DIALECT_LUOGU,
    DIALECT_COUNT,
    DIALECT_UNKNOWN = DIALECT_COUNT
} dialect;

typedef struct dialect_rules {
    const char *name;
    bool has_many_cases; /* in one input, with a closing 0 */
    size_t megabytes;
    bool favours_runtimes; /* a language such as Java gets its start free, and twice the limits */
} dialect_rules;

extern const dialect_rules dialects[DIALECT_COUNT + 1];

#endif
