/* Plain text to numbers, 64 bytes at a time.
 *
 * Each class of byte becomes a mask with a bit a byte. A number ends at the first byte after its
 * digits. Where no number is longer than four digits, the ends within 8 bytes pick a shuffle that
 * puts the four bytes before each into a lane of their own, and two multiply-adds finish the
 * job. The loop is compiled twice, so that text without marks does not pay for them. */
#include "gen/text/scan_kernel.h"
#include "solvers/isa.h"
#include "solvers/solver.h"

#include <pthread.h>
#include <simde/x86/avx2.h>
#include <string.h>
#include <sys/param.h>

enum { GROUP = 8, LANE = 4, LOOKBACK = LANE - 1, PATTERN_COUNT = 1 << (LOOKBACK + GROUP) };

/* For the ends in a group and in the LOOKBACK bytes before it. */
typedef struct group_plan {
    /* Where its lanes' bytes are in the 16 that finish with the group. A lane has the last digit
     * first, and zeros from the previous number's end on. */
    alignas(32) uint8_t shuffle[2 * GROUP];
    size_t output_bytes;
} group_plan;

static group_plan plans[PATTERN_COUNT];

static void make_plans(void)
{
    for (unsigned ends = 0; ends < PATTERN_COUNT; ends++) {
        if (ends & ends >> 1)
            continue; /* no two ends are adjacent */
        group_plan *plan = &plans[ends];
        memset(plan->shuffle, 0x80, sizeof plan->shuffle);
        for (int end = LOOKBACK; end < LOOKBACK + GROUP; end++) {
            if (!(ends >> end & 1))
                continue;
            for (int i = 1; i <= LANE && !(ends << LANE >> (LANE + end - i) & 1); i++)
                plan->shuffle[plan->output_bytes + (size_t)i - 1] =
                    (uint8_t)(GROUP - LOOKBACK + end - i);
            plan->output_bytes += LANE;
        }
    }
}

/* 256 bits on every instruction set. SIMDe maps them to AVX2, SSE, NEON or plain C. */
typedef simde__m256i vector;

ALWAYS_INLINE vector load_vector(const void *address)
{
    return simde_mm256_loadu_si256(address);
}

ALWAYS_INLINE vector load_halves(const void *low, const void *high)
{
    return simde_mm256_set_m128i(simde_mm_loadu_si128(high), simde_mm_loadu_si128(low));
}

ALWAYS_INLINE vector all_bytes(int value)
{
    return simde_mm256_set1_epi8((int8_t)value);
}

ALWAYS_INLINE uint64_t mask_of(vector low, vector high)
{
    const uint64_t low_bits = (uint32_t)simde_mm256_movemask_epi8(low),
                   high_bits = (uint32_t)simde_mm256_movemask_epi8(high);
    return low_bits | high_bits << 32;
}

ALWAYS_INLINE vector is_byte(vector text, char byte)
{
    return simde_mm256_cmpeq_epi8(text, all_bytes(byte));
}

ALWAYS_INLINE vector is_digit(vector text)
{
    return simde_mm256_cmpgt_epi8(simde_mm256_add_epi8(text, all_bytes(127 - '9')),
                                  all_bytes(127 - 10));
}

ALWAYS_INLINE uint64_t bytes_in(const char *block, char byte)
{
    return mask_of(is_byte(load_vector(block), byte),
                   is_byte(load_vector(block + sizeof(vector)), byte));
}

ALWAYS_INLINE uint64_t digits_in(const char *block)
{
    return mask_of(is_digit(load_vector(block)), is_digit(load_vector(block + sizeof(vector))));
}

ALWAYS_INLINE uint32_t get_max_lane(vector numbers)
{
    uint32_t lanes[sizeof numbers / LANE], max = 0;
    memcpy(lanes, &numbers, sizeof lanes);
    for (size_t i = 0; i < sizeof numbers / LANE; i++)
        max = MAX(max, lanes[i]);
    return max;
}

/* Each digit's value, and zero for the other bytes that the kernel takes. */
ALWAYS_INLINE vector load_digit_values(const char *address, bool has_marks)
{
    const vector text = load_vector(address), values = simde_mm256_subs_epu8(text, all_bytes('0'));
    return has_marks ? simde_mm256_andnot_si256(is_byte(text, ';'), values) : values;
}

/* `mask` moved up by `count`, with the top bits of the block before coming in. */
ALWAYS_INLINE uint64_t shifted(uint64_t mask, uint64_t before, int count)
{
    return mask << count | before >> (SCAN_BLOCK - count);
}

ALWAYS_INLINE const group_plan *get_plan(uint64_t ends, uint64_t last_ends, int group)
{
    /* As an offset in bytes, it takes one shift and one mask. */
    const int scale_bits = __builtin_ctz(sizeof(group_plan));
    const uint64_t window = group == 0 ? shifted(ends, last_ends, LOOKBACK + scale_bits)
                                       : ends >> (group * GROUP - LOOKBACK - scale_bits);
    return (const void *)((const char *)plans + (window & (PATTERN_COUNT - 1) << scale_bits));
}

/* The halves of one load serve two groups that have another between them. */
ALWAYS_INLINE void convert_short_numbers(const char *block, uint64_t ends, uint64_t last_digits,
                                         uint32_t *numbers, vector *maxima, bool has_marks)
{
    char *out = (char *)numbers;
#pragma GCC unroll 2
    for (int first = 0; first < SCAN_BLOCK / GROUP; first += 4) {
        const group_plan *own[4];
        vector values[2];
        for (int i = 0; i < 4; i++)
            own[i] = get_plan(ends, ~last_digits & last_digits << 1, first + i);
        for (int i = 0; i < 2; i++) {
            const vector digits = simde_mm256_shuffle_epi8(
                load_digit_values(block + (first + i - 1) * GROUP, has_marks),
                load_halves(own[i]->shuffle, own[i + 2]->shuffle));
            values[i] = simde_mm256_madd_epi16(
                simde_mm256_maddubs_epi16(digits, simde_mm256_set1_epi16(10 << 8 | 1)),
                simde_mm256_set1_epi32(100 << 16 | 1));
            *maxima = simde_mm256_max_epu32(*maxima, values[i]);
        }
        for (int i = 0; i < 4; out += own[i++]->output_bytes)
            simde_mm_storeu_si128((void *)out,
                                  i < 2 ? simde_mm256_castsi256_si128(values[i % 2])
                                        : simde_mm256_extracti128_si256(values[i % 2], 1));
    }
}

/* The same sums within one word, for up to eight digits. */
ALWAYS_INLINE void convert_long_numbers(const char *block, uint64_t ends, uint32_t *out,
                                        bool has_marks)
{
    for (; ends; ends &= ends - 1) {
        uint64_t text;
        memcpy(&text, block + __builtin_ctzll(ends) - sizeof text, sizeof text);
        /* Of all that may stand before a number, only digits and ';' have the bit 0x10, and no
         * digit has both 0x08 and 0x02. */
        const uint64_t others = ~text | (has_marks ? text << 1 & text << 3 : 0);
        const int kept_bits = (__builtin_clzll((others & 0x1010101010101010) | 1) + 1) & ~7;
        uint64_t value = text & 0x0f0f0f0f0f0f0f0f & ~(uint64_t)0 << (64 - kept_bits);
        value = (value * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
        value = (value * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
        *out++ = (uint32_t)(value * ((uint64_t)10000 << 32 | 1) >> 32);
    }
}

ALWAYS_INLINE void add_lines(scanned *out, uint64_t breaks, uint64_t ends)
{
    for (; breaks; breaks &= breaks - 1) {
        const size_t end =
            out->count + (size_t)__builtin_popcountll(ends & (breaks ^ (breaks - 1)));
        text_line *line = out->lines + out->line_count;
        *line = (text_line){end, out->line_number++};
        out->line_count += end != line[-1].end;
    }
}

/* Each of `seeds` carried up through its run of `through`, and one bit beyond. */
ALWAYS_INLINE uint64_t spread(uint64_t seeds, uint64_t through)
{
    return seeds | ((through + (seeds & through)) ^ through);
}

ALWAYS_INLINE uint64_t below_first(uint64_t mask)
{
    return ~mask & (mask - 1);
}

typedef struct byte_classes {
    uint64_t digits, ends, marks, breaks;
    uint64_t grouped; /* the ends of numbers like the 200 in "1,200" */
} byte_classes;

/* Adds the ends of ambiguous numbers to `odd`, and follows `gaps` up to its first bit. */
ALWAYS_INLINE uint64_t follow_gaps(line_gaps *gaps, byte_classes is, uint64_t odd)
{
    const uint64_t blanks = ~(is.digits | is.marks | is.breaks);
    const uint64_t in_gap = spread(is.ends | gaps->in_blank_gap, blanks);
    const uint64_t has_gap = spread((in_gap & is.digits) | gaps->has_blank_gap, ~is.breaks);
    const uint64_t may_group = spread(is.grouped | gaps->may_group_digits, ~is.breaks);
    odd |= is.ends & has_gap & may_group;
    const uint64_t clean = below_first(odd), last = (clean ^ clean >> 1) & ~is.breaks;
    if (clean)
        *gaps = (line_gaps){in_gap & blanks & last, has_gap & last, may_group & last};
    return odd;
}

ALWAYS_INLINE bool follows_digit_and_comma(const char *text)
{
    return text[-1] == ',' && text[-2] >= '0' && text[-2] <= '9';
}

ALWAYS_INLINE const char *scan_blocks(const char *block, const char *end, scanned *result,
                                      bool has_marks)
{
    scanned out = *result;
    vector maxima = {0};
    uint64_t last_digits = 1ULL << (SCAN_BLOCK - 2); /* its end hides the text before `block` */
    uint64_t last_fives = 0, last_return = block[-1] == '\r', odd = 0;
    uint64_t last_commas = (uint64_t)follows_digit_and_comma(block) << (SCAN_BLOCK - 1);
    for (; !odd; block += odd ? __builtin_ctzll(odd) : SCAN_BLOCK) {
        const uint64_t digits = digits_in(block), after_digits = shifted(digits, last_digits, 1);
        const uint64_t ends = ~digits & after_digits;
        /* A bit for each digit that is at least the fifth of its number. */
        const uint64_t pairs = digits & after_digits;
        const uint64_t fives = pairs & shifted(pairs, last_digits & last_digits << 1, 2) &
                               shifted(digits, last_digits, 4);
        const bool long_numbers = fives | last_fives >> (SCAN_BLOCK - 1);
        const uint64_t blanks = bytes_in(block, ' ');
        uint32_t *numbers = out.numbers + out.count;
        /* Most blocks lie inside a line of short numbers. */
        if (HAS_VECTORS && !has_marks && !(~(digits | blanks) | long_numbers | last_return) &&
            end - block >= SCAN_BLOCK) {
            convert_short_numbers(block, ends, last_digits, numbers, &maxima, false);
            out.count += (size_t)__builtin_popcountll(ends);
            last_digits = digits;
            last_fives = 0;
            continue;
        }
        const uint64_t marks = has_marks ? bytes_in(block, ',') | bytes_in(block, ';') : 0;
        uint64_t breaks = bytes_in(block, '\n');
        odd = ~(digits | marks | breaks | blanks);
        if (odd | last_return) {
            const uint64_t returns = bytes_in(block, '\r');
            odd &= ~(returns | bytes_in(block, '\t'));
            breaks = returns | (breaks & ~(returns << 1 | last_return));
            last_return = returns >> (SCAN_BLOCK - 1);
        }
        if (end - block < SCAN_BLOCK)
            odd |= (uint64_t)1 << (end - block);
        if (long_numbers)
            odd |= fives & shifted(fives, last_fives, 4);
        if (has_marks) {
            const uint64_t commas = bytes_in(block, ',') & ends;
            const uint64_t grouped = ends & shifted(pairs, last_digits & last_digits << 1, 2) &
                                     shifted(commas, last_commas, GROUPED_DIGITS + 1);
            odd = follow_gaps(&out.gaps, (byte_classes){digits, ends, marks, breaks, grouped}, odd);
            last_commas = commas;
        }
        const uint64_t clean = below_first(odd);
        if (long_numbers || !HAS_VECTORS) {
            convert_long_numbers(block, ends & clean, numbers, has_marks);
            out.max_number = UINT32_MAX;
        } else {
            convert_short_numbers(block, ends, last_digits, numbers, &maxima, has_marks);
        }
        add_lines(&out, breaks & clean, ends);
        out.count += (size_t)__builtin_popcountll(ends & clean);
        last_digits = digits;
        last_fives = fives;
    }
    out.max_number = MAX(out.max_number, get_max_lane(maxima));
    *result = out;
    return block;
}

static const char *scan(const char *text, const char *end, scanned *out)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_plans);
    const char *stop =
        out->has_marks ? scan_blocks(text, end, out, true) : scan_blocks(text, end, out, false);
    while (stop > text && stop[-1] >= '0' && stop[-1] <= '9')
        stop--;
    return stop;
}

static void clamp(uint32_t *values, uint32_t count, uint32_t max)
{
    for (uint32_t i = 0; i < count; i++)
        values[i] = values[i] < max ? values[i] : max;
}

const scan_kernel ISA_SYMBOL(scan_kernel) = {scan, clamp};
