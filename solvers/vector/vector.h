/* The widest vector of the instruction set being compiled, on SIMDe. VECTOR(add_epi8) names an
 * operation at that width, and & | ^ ~ work as they are. What differs by width is all here. */
#ifndef LIFT_VECTOR_H
#define LIFT_VECTOR_H

#include "isa.h"
#include "solver.h"

#include <simde/x86/avx2.h>
#include <string.h>

/* A file may ask for NARROW_VECTORS, of at most 256 bits. EMULATES_AVX512 is for a test on any CPU.
 */
#if (defined(SIMDE_X86_AVX512VBMI_NATIVE) || defined(EMULATES_AVX512)) && !defined(NARROW_VECTORS)
#define WIDE_VECTORS 1
#else
#define WIDE_VECTORS 0
#endif

/* Each width defines:
 *
 *   pick_bytes   looks up each byte in a table of 1 << COLUMN_BITS bytes, which fills the vector or
 *                repeats in it. The top bit of a byte must be clear.
 *   as_table     such a table, from a vector whose parts each hold some of its bits
 *   add_where    adds `bits` to the bytes where `hits` is not zero
 *   in_order     undoes the mixing of four vectors of numbers that were packed into one of bytes
 *   zero_shorts  a flag for each 16-bit number that is zero, BITS_A_SHORT bits apart */
#if WIDE_VECTORS
#include <simde/x86/avx512.h>
typedef simde__m512i vector;
#define VECTOR(operation) simde_mm512_##operation
enum { COLUMN_BITS = 6, BITS_A_SHORT = 1 };

ALWAYS_INLINE vector pick_bytes(vector table, vector columns)
{
    return VECTOR(permutexvar_epi8)(columns, table);
}

ALWAYS_INLINE vector as_table(vector parts)
{
    return parts;
}

ALWAYS_INLINE vector add_where(vector bytes, vector hits, vector bits)
{
    return VECTOR(mask_add_epi8)(bytes, VECTOR(test_epi8_mask)(hits, hits), bytes, bits);
}

ALWAYS_INLINE vector in_order(vector packed)
{
    const vector order = VECTOR(setr_epi32)(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return VECTOR(permutexvar_epi32)(order, packed);
}

ALWAYS_INLINE uint32_t zero_shorts(vector shorts)
{
    return ~VECTOR(test_epi16_mask)(shorts, shorts);
}
#else
#if defined(SIMDE_X86_AVX2_NATIVE)
typedef simde__m256i vector;
#define VECTOR(operation) simde_mm256_##operation

ALWAYS_INLINE vector as_table(vector parts)
{
    return parts | VECTOR(permute2x128_si256)(parts, parts, 1);
}

ALWAYS_INLINE vector in_order(vector packed)
{
    return VECTOR(permutevar8x32_epi32)(packed, VECTOR(setr_epi32)(0, 4, 1, 5, 2, 6, 3, 7));
}
#else
typedef simde__m128i vector;
#define VECTOR(operation) simde_mm_##operation

ALWAYS_INLINE vector as_table(vector parts)
{
    return parts;
}

ALWAYS_INLINE vector in_order(vector packed)
{
    return packed;
}
#endif
enum { COLUMN_BITS = 4, BITS_A_SHORT = 2 };

ALWAYS_INLINE vector pick_bytes(vector table, vector columns)
{
    return VECTOR(shuffle_epi8)(table, columns);
}

ALWAYS_INLINE vector add_where(vector bytes, vector hits, vector bits)
{
    return bytes | (bits & ~VECTOR(cmpeq_epi8)(hits, (vector){0}));
}

ALWAYS_INLINE uint32_t zero_shorts(vector shorts)
{
    return (uint32_t)VECTOR(movemask_epi8)(VECTOR(cmpeq_epi16)(shorts, (vector){0})) & 0x55555555;
}
#endif

enum { VECTOR_JUMPS = sizeof(vector) / sizeof(uint32_t) };

ALWAYS_INLINE vector load_vector(const void *address)
{
    vector loaded;
    memcpy(&loaded, address, sizeof loaded);
    return loaded;
}

/* The jumps from k[first] on, with zeros from k[end] on, which is not read. SIMDe's own masked
 * loads would read it. */
ALWAYS_INLINE vector load_jumps(const uint32_t *k, int first, int end)
{
#if WIDE_VECTORS && defined(SIMDE_X86_AVX512VBMI_NATIVE)
    const vector indices = VECTOR(setr_epi32)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm512_maskz_loadu_epi32(
        _mm512_cmpgt_epi32_mask(VECTOR(set1_epi32)(end - first), indices), k + first);
#elif !WIDE_VECTORS && defined(SIMDE_X86_AVX2_NATIVE)
    const vector indices = VECTOR(setr_epi32)(0, 1, 2, 3, 4, 5, 6, 7);
    return _mm256_maskload_epi32((const int *)k + first,
                                 VECTOR(cmpgt_epi32)(VECTOR(set1_epi32)(end - first), indices));
#else
    uint32_t some[VECTOR_JUMPS];
    for (int i = 0; i < VECTOR_JUMPS; i++)
        some[i] = first + i < end ? k[first + i] : 0;
    return load_vector(some);
#endif
}

ALWAYS_INLINE bool has_bits(vector bits)
{
    return zero_shorts(bits) != zero_shorts((vector){0});
}

ALWAYS_INLINE vector each_byte(int64_t value)
{
    return VECTOR(set1_epi8)((int8_t)value);
}

ALWAYS_INLINE vector each_short(uint32_t value)
{
    return VECTOR(set1_epi16)((int16_t)value);
}

#endif
