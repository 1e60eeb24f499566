/* Seeded random numbers that are the same on every platform. */
#ifndef LIFT_RANDOM_H
#define LIFT_RANDOM_H

#include <stdint.h>

typedef struct random_stream {
    uint64_t state;
} random_stream;

/* A stream of its own for each seed, purpose and pair of numbers. */
random_stream random_start(uint64_t seed, const char *purpose, uint64_t first, uint64_t second);

/* SplitMix64. */
static inline uint64_t random_next(random_stream *stream)
{
    uint64_t bits = stream->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* 0..bound-1, or 0 for a bound of 0. */
static inline uint32_t random_below(random_stream *stream, uint32_t bound)
{
    return (uint32_t)((random_next(stream) >> 32) * bound >> 32);
}

static inline uint32_t random_between(random_stream *stream, uint32_t min, uint32_t max)
{
    return min + random_below(stream, max - min + 1);
}

static inline bool random_one_in(random_stream *stream, uint32_t times)
{
    return random_below(stream, times) == 0;
}

/* Fills `order` with 0..count-1, shuffled. */
void random_order(random_stream *stream, uint32_t *order, uint32_t count);

/* Fills `values` with numbers in least..most, a vector at a time. */
void random_fill(random_stream *stream, uint32_t *values, uint32_t count, uint32_t min,
                 uint32_t max);

/* random_fill's loop, which is built once for each instruction set. */
typedef struct fill_kernel {
    /* values[i] becomes `min` plus a number below `range` that depends on `key` and i alone. */
    void (*fill)(uint64_t key, uint32_t *values, uint32_t count, uint32_t min, uint32_t range);
} fill_kernel;

#endif
