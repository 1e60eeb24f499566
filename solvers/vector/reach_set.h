/* One level of backward BFS, with the whole set in registers.
 *
 * The set holds the floors known to reach the goal. A floor joins when one of its moves lands in
 * the set, so no reversed graph is needed: a byte shuffle looks up a whole vector of destinations
 * at once.
 *
 * A block of the set is the COLUMNS bytes that one shuffle reaches. Floor f is in byte f % COLUMNS,
 * and f / COLUMNS is its plane: bit plane % 8 of block plane / 8.
 *
 * `capacity`, the most floors that the set can hold, is a constant at every call, so that the
 * compiler unrolls a copy for each size. */
#ifndef LIFT_REACH_SET_H
#define LIFT_REACH_SET_H

#include "vector.h"

enum {
    COLUMNS = 1 << COLUMN_BITS,
    VECTOR_FLOORS = sizeof(vector),
    VECTOR_PLANES = VECTOR_FLOORS / COLUMNS,
    BLOCK_FLOORS = 8 * COLUMNS,
    BLOCK_VECTORS = BLOCK_FLOORS / VECTOR_FLOORS,
    MAX_BLOCKS = 4, /* a level's work grows with the square of the blocks */
    SWEEP_FLOORS = MAX_BLOCKS * BLOCK_FLOORS,
    MAX_UNROLLED_VECTORS = 16, /* more gain nothing, and take far longer to compile */
    BYTE_FLOORS = 255 /* up to it a destination fits in a byte, and 255 stands for all outside */
};

/* A vector's moves are these vectors. The moves down need the blocks up to the vector's own, and
 * those up the blocks from its own on, so there is one more vector of bits than there are blocks.
 */
enum { DOWN_COLUMNS, UP_COLUMNS, DESTINATION_BITS };

ALWAYS_INLINE int blocks_in(int capacity)
{
    return (capacity + BLOCK_FLOORS - 1) / BLOCK_FLOORS;
}

ALWAYS_INLINE int count_move_vectors(int capacity)
{
    return DESTINATION_BITS + blocks_in(capacity) + 1;
}

/* 0, 1, 2 and so on. */
ALWAYS_INLINE vector make_indices(void)
{
    vector bytes;
    for (int i = 0; i < VECTOR_FLOORS / 8; i++)
        bytes[i] = 0x0706050403020100 + i * 0x0808080808080808;
    return bytes;
}

/* The bit of each floor in vector `index` of a block. */
ALWAYS_INLINE vector own_bits(int index)
{
    vector bits;
    for (int i = 0; i < VECTOR_FLOORS / 8; i++)
        bits[i] = (int64_t)(0x0101010101010101U << (index * VECTOR_PLANES + 8 * i / COLUMNS));
    return bits;
}

ALWAYS_INLINE vector planes_of(vector floors)
{
    return VECTOR(srli_epi16)(floors, COLUMN_BITS) & each_byte(0xff >> COLUMN_BITS);
}

/* Each plane's bit in the block, or zero if it lies in another. */
ALWAYS_INLINE vector bits_in(vector planes, int block, int capacity)
{
    vector bits = {0};
    for (int i = capacity <= BYTE_FLOORS ? block : 1; i < VECTOR_FLOORS / 8; i += 2)
        bits[i] = (int64_t)0x8040201008040201;
    if (capacity > BYTE_FLOORS) /* a shuffle gives zero where the top bit is set */
        planes = VECTOR(adds_epu8)(planes ^ each_byte(8 * block), each_byte(0x78));
    return VECTOR(shuffle_epi8)(bits, planes);
}

ALWAYS_INLINE vector pack_bytes(vector low, vector high)
{
    return in_order(VECTOR(packus_epi16)(low, high));
}

/* Notes where the moves of vector `index` land. Floors from `floors` on go nowhere. Returns the
 * bits that its jumps have, in 16-bit numbers. */
ALWAYS_INLINE vector prepare_vector(vector *moves, const uint32_t *k, int floors, int index,
                                    int capacity)
{
    const int first = index * VECTOR_FLOORS;
    vector parts[4], down, up, down_planes, up_planes;
    moves += index * count_move_vectors(capacity);
    if (first + VECTOR_FLOORS <= floors) {
        for (int i = 0; i < 4; i++)
            parts[i] = load_vector(k + first + i * VECTOR_JUMPS);
    } else {
        for (int i = 0; i < 4; i++)
            parts[i] = load_jumps(k, first + i * VECTOR_JUMPS, floors);
    }
    const vector low = VECTOR(packus_epi32)(parts[0], parts[1]);
    const vector high = VECTOR(packus_epi32)(parts[2], parts[3]);
    if (capacity <= BYTE_FLOORS) {
        const vector jumps = pack_bytes(low, high), here = make_indices() | each_byte(first);
        down = VECTOR(sub_epi8)(VECTOR(subs_epu8)(VECTOR(add_epi8)(here, each_byte(1)), jumps),
                                each_byte(1));
        up = VECTOR(adds_epu8)(here, jumps);
        down_planes = planes_of(down);
        up_planes = planes_of(up);
        if (blocks_in(capacity) > 1)
            down &= each_byte(COLUMNS - 1), up &= each_byte(COLUMNS - 1);
    } else { /* columns and planes are added apart, with a carry */
        const vector columns =
            pack_bytes(low & each_short(COLUMNS - 1), high & each_short(COLUMNS - 1));
        const vector planes =
            pack_bytes(VECTOR(srli_epi16)(low, COLUMN_BITS), VECTOR(srli_epi16)(high, COLUMN_BITS));
        const vector own = each_byte(index * VECTOR_PLANES);
        /* Counted from the plane below, so that no column is negative. */
        down = VECTOR(sub_epi8)(VECTOR(add_epi8)(make_indices(), each_byte(COLUMNS)), columns);
        up = VECTOR(add_epi8)(make_indices(), columns);
        down_planes = VECTOR(add_epi8)(VECTOR(add_epi8)(own, ~planes), planes_of(down));
        up_planes = VECTOR(add_epi8)(VECTOR(add_epi8)(own, planes), planes_of(up));
    }
    moves[DOWN_COLUMNS] = down;
    moves[UP_COLUMNS] = up;
    UNROLLED
    for (int i = 0; i <= blocks_in(capacity); i++)
        moves[DESTINATION_BITS + i] = i <= index / BLOCK_VECTORS
                                          ? bits_in(down_planes, i, capacity)
                                          : bits_in(up_planes, i - 1, capacity);
    return low | high;
}

/* Returns the bits that the jumps have, as prepare_vector does. */
ALWAYS_INLINE vector prepare_moves(vector *moves, const uint32_t *k, int floors, int vectors,
                                   int capacity)
{
    vector jumps = {0};
    const int unrolled_count = capacity <= MAX_UNROLLED_VECTORS * VECTOR_FLOORS
                                   ? (capacity + VECTOR_FLOORS - 1) / VECTOR_FLOORS
                                   : 0;
    UNROLLED
    for (int index = 0; index < unrolled_count; index++)
        if (index < vectors)
            jumps |= prepare_vector(moves, k, floors, index, capacity);
#pragma GCC unroll 1
    for (int index = 0; index < vectors && unrolled_count == 0; index++)
        jumps |= prepare_vector(moves, k, floors, index, capacity);
    return jumps;
}

/* For what prepare_moves returns, and a power of two. */
ALWAYS_INLINE bool all_below(vector jumps, uint32_t limit)
{
    return !has_bits(jumps & ~each_short(limit - 1));
}

/* One block of the set that holds `floor` alone. */
ALWAYS_INLINE vector single_floor(uint32_t floor, int block)
{
    const vector apart = (make_indices() ^ each_byte(floor)) & each_byte(COLUMNS - 1);
    const uint32_t bit = 1U << floor / COLUMNS >> 8 * block;
    return VECTOR(add_epi8)(VECTOR(min_epu8)(apart, each_byte(1)), each_byte(0xff)) &
           each_byte(bit);
}

/* The floors of one block that have a move into the set. Only the first `vectors` vectors have any.
 */
ALWAYS_INLINE vector floors_leading_in(const vector *set, const vector *moves, int block,
                                       int vectors, int capacity, bool has_short_jumps)
{
    vector found = {0};
    UNROLLED
    for (int in_block = 0; in_block < BLOCK_VECTORS; in_block++) {
        const int index = block * BLOCK_VECTORS + in_block;
        if (index * VECTOR_FLOORS >= capacity ||
            (2 * index * VECTOR_FLOORS >= capacity && index >= vectors))
            continue;
        const int first = has_short_jumps ? block - (in_block == 0) : 0;
        const int last = has_short_jumps ? block + 1 + (in_block == BLOCK_VECTORS - 1) : MAX_BLOCKS;
        const vector *own = moves + index * count_move_vectors(capacity);
        vector hits = {0};
        UNROLLED
        for (int i = 0; i <= blocks_in(capacity); i++)
            if (first <= i && i <= last)
                hits |= own[DESTINATION_BITS + i] &
                        (i <= block ? pick_bytes(set[i], own[DOWN_COLUMNS])
                                    : pick_bytes(set[i - 1], own[UP_COLUMNS]));
        found = add_where(found, hits, own_bits(in_block));
    }
    return as_table(found);
}

#endif
