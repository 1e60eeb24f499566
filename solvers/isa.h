/* Instruction-set levels. The build compiles each file in a `vector` folder once per level, with
 * ISA_LEVEL set to the level's identifier; cmake/Layers.cmake has the matching flags. */
#ifndef LIFT_ISA_H
#define LIFT_ISA_H

#include "lift.h"

/* `symbol` at every level, lowest first, each with `prefix` in front. */
#if defined(__x86_64__)
#define ISA_COUNT 4
#define ISA_VARIANTS(prefix, symbol)                                                               \
    prefix symbol##_scalar, prefix symbol##_sse4, prefix symbol##_avx2, prefix symbol##_avx512
#elif defined(__aarch64__)
#define ISA_COUNT 2
#define ISA_VARIANTS(prefix, symbol) prefix symbol##_scalar, prefix symbol##_neon
#else
#define ISA_COUNT 1
#define ISA_VARIANTS(prefix, symbol) prefix symbol##_scalar
#endif

/* `symbol` at the level being compiled. */
#define ISA_SYMBOL(symbol) ISA_EXPAND(symbol, ISA_LEVEL)
#define ISA_EXPAND(symbol, level) ISA_JOIN(symbol, level)
#define ISA_JOIN(symbol, level) symbol##_##level

/* Emulated in plain C, vector code is right but far too slow to choose. */
#if ((defined(__SSSE3__) || defined(__aarch64__)) && !defined(SIMDE_NO_NATIVE)) ||                 \
    defined(EMULATES_AVX512)
#define HAS_VECTORS 1
#else
#define HAS_VECTORS 0
#endif

/* The highest level that this CPU runs. It runs every level from 0 to that one. */
unsigned lift_isa_best(void);

const char *lift_isa_name(unsigned level);

/* lift_solver_at for a given level. A solver without vector code is the same object at all. */
const lift_solver *lift_solver_at_isa(size_t index, unsigned level);

#endif
