/* Level-by-level BFS with the frontier as a bit set.
 *
 * In a small building the set fits in a register: see word_set.h. Beyond, floor f is
 * bit f % 64 of word f / 64, and bit `floors` stands for every move out of the building. A list
 * names the frontier's non-zero words, so a thin level costs only its own size. A dense level reads
 * the jumps in order, and sorts new floors from old a vector at a time. */
#include "vector.h"
#include "word_set.h"

enum {
    VECTOR_WORDS = sizeof(vector) / sizeof(uint64_t),
    DENSE_DIVISOR =
        8 /* of the words, above which a pass over all beats a test for each destination */
};

typedef struct level {
    uint64_t *bits;
    uint32_t *words; /* those of `bits` that are not zero */
    size_t word_count;
} level;

static size_t set_words(uint32_t floors)
{
    return round_to_lines(floors / 8 + 1) / sizeof(uint64_t);
}

static size_t scratch_bytes(uint32_t floors)
{
    return round_to_lines(set_words(floors) * 3 * sizeof(uint64_t) +
                          (set_words(floors) + 1) * 2 * sizeof(uint32_t));
}

static uint64_t bit_of(uint32_t floor)
{
    return (uint64_t)1 << floor % WORD_BITS;
}

ALWAYS_INLINE void add_destination(uint32_t floor, uint64_t *seen, level *next, bool dense)
{
    const uint32_t word = floor / WORD_BITS;
    if (dense) {
        next->bits[word] |= bit_of(floor);
        return;
    }
    const uint64_t fresh = bit_of(floor) & ~seen[word], before = next->bits[word];
    seen[word] |= fresh;
    next->bits[word] = before | fresh;
    next->words[next->word_count] = word;
    next->word_count += (before == 0) & (fresh != 0);
}

/* Empties `frontier` into `next`. */
ALWAYS_INLINE void expand(lift_case building, const level *frontier, uint64_t *seen, level *next,
                          bool dense)
{
    for (size_t i = 0; i < frontier->word_count; i++) {
        const uint32_t word = frontier->words[i];
        for (uint64_t bits = frontier->bits[word]; bits; bits &= bits - 1) {
            const uint32_t floor = word * WORD_BITS + (uint32_t)__builtin_ctzll(bits);
            const uint32_t jump = building.k[floor];
            add_destination(clamp_move(floor + jump, building.floors), seen, next, dense);
            add_destination(clamp_move(floor - jump, building.floors), seen, next, dense);
        }
        frontier->bits[word] = 0;
    }
}

ALWAYS_INLINE void keep_unseen(level *next, uint64_t *seen, size_t words)
{
    for (uint32_t word = 0; word < words; word += VECTOR_WORDS) {
        const vector old = load_vector(seen + word), fresh = load_vector(next->bits + word) & ~old,
                     all = old | fresh;
        memcpy(next->bits + word, &fresh, sizeof fresh);
        memcpy(seen + word, &all, sizeof all);
        for (uint32_t i = word; i < word + VECTOR_WORDS; i++) {
            next->words[next->word_count] = i;
            next->word_count += next->bits[i] != 0;
        }
    }
}

static int32_t search_in_memory(const lift_case *building, void *scratch)
{
    const size_t words = set_words(building->floors);
    uint64_t *seen = memset(scratch, 0, 3 * words * sizeof *seen);
    uint32_t *lists = (void *)(seen + 3 * words);
    level frontier = {seen + words, lists, 0}, next = {seen + 2 * words, lists + words + 1, 0};
    seen[building->floors / WORD_BITS] = bit_of(building->floors);
    add_destination(building->from, seen, &frontier, false);

    for (int32_t presses = 1; frontier.word_count > 0; presses++) {
        if (frontier.word_count > words / DENSE_DIVISOR) {
            expand(*building, &frontier, seen, &next, true);
            keep_unseen(&next, seen, words);
        } else {
            expand(*building, &frontier, seen, &next, false);
        }
        if (seen[building->to / WORD_BITS] & bit_of(building->to))
            return presses;
        const level emptied = {frontier.bits, frontier.words, 0};
        frontier = next;
        next = emptied;
    }
    return LIFT_UNREACHABLE;
}

static int32_t solve_case(const lift_case *building, void *scratch)
{
    if (building->floors <= WORD_BITS)
        return word_set_search(building);
    return search_in_memory(building, scratch);
}

DEFINE_SOLVER(ISA_SYMBOL(lift_bitset), "bitset", "forward BFS with a bit set for its frontier",
              scratch_bytes, solve_case);
