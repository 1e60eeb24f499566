/* The table of built-in solvers. */
#include "isa.h"

#include <string.h>

/* PLAIN for a file in this folder, VECTOR for one in vector/. */
#define SOLVERS(PLAIN, VECTOR)                                                                     \
    PLAIN(lift_queue)                                                                              \
    PLAIN(lift_bidirectional)                                                                      \
    VECTOR(lift_bitset)                                                                            \
    VECTOR(lift_sweep)                                                                             \
    VECTOR(lift_lanes)                                                                             \
    PLAIN(lift_bellman_ford)                                                                       \
    PLAIN(lift_textbook)                                                                           \
    VECTOR(lift_auto)

#define DECLARE_PLAIN(symbol) extern const lift_solver symbol;
#define DECLARE_VECTOR(symbol) extern const lift_solver ISA_VARIANTS(, symbol);
SOLVERS(DECLARE_PLAIN, DECLARE_VECTOR)

#define PLAIN_ROW(symbol) {&(symbol)},
#define VECTOR_ROW(symbol) {ISA_VARIANTS(&, symbol)},
static const lift_solver *const table[][ISA_COUNT] = {SOLVERS(PLAIN_ROW, VECTOR_ROW)};

enum { SOLVER_COUNT = sizeof table / sizeof table[0] };

const lift_solver *lift_solver_at_isa(size_t index, unsigned level)
{
    if (index >= SOLVER_COUNT)
        return NULL;
    return table[index][level] ? table[index][level] : table[index][0];
}

const lift_solver *lift_solver_at(size_t index)
{
    return lift_solver_at_isa(index, lift_isa_best());
}

const lift_solver *lift_solver_find(const char *name)
{
    for (size_t i = 0; name && i < SOLVER_COUNT; i++)
        if (strcmp(table[i][0]->name, name) == 0)
            return lift_solver_at(i);
    return NULL;
}
