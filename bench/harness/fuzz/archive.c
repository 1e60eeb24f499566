#include "bench/harness/fuzz/archive.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    OUTCOME_COUNT = 3, /* the low bits of traced_site.outcomes */
    SLOT_COUNT = 4 * MAX_SITES,
    MAX_RECORD_COST = 1 << 18, /* of a call that is kept only for its value */
    HASH_BITS = 24
};

typedef struct site_entry {
    uint32_t offset;
    uint64_t scores[OUTCOME_COUNT + 1]; /* higher is better; 0 without a call */
    fuzz_input inputs[OUTCOME_COUNT + 1];
} site_entry;

struct call_archive {
    pthread_mutex_t lock;
    size_t site_count;
    site_entry *slots[SLOT_COUNT]; /* open addressing by offset */
};

call_archive *archive_create(void)
{
    call_archive *archive = allocate(1, sizeof *archive);
    pthread_mutex_init(&archive->lock, NULL);
    return archive;
}

/* NULL once the table is half full. */
static site_entry *get_entry(call_archive *archive, uint32_t offset)
{
    size_t index = offset % SLOT_COUNT;
    while (archive->slots[index] && archive->slots[index]->offset != offset)
        index = (index + 1) % SLOT_COUNT;
    if (!archive->slots[index] && archive->site_count < SLOT_COUNT / 2) {
        archive->slots[index] = allocate(1, sizeof(site_entry));
        archive->slots[index]->offset = offset;
        archive->site_count++;
    }
    return archive->slots[index];
}

/* The hash breaks ties, so that runs which share a corpus agree on which call to keep. */
void archive_add_call(call_archive *archive, const fuzz_input *input, const solver_trace *trace)
{
    const fuzz_input canonical = canonicalize_input(input);
    const uint64_t cost = MIN(estimate_spec_cost(&input->spec), UINT32_MAX - 1),
                   cheapness = (UINT32_MAX - cost) << HASH_BITS |
                               XXH3_64bits(&canonical, sizeof canonical) >> (64 - HASH_BITS);
    pthread_mutex_lock(&archive->lock);
    for (const traced_site *site = trace->sites; site < trace->sites + trace->count; site++) {
        site_entry *entry = site->value > 0 ? get_entry(archive, site->offset) : NULL;
        for (unsigned i = 0; entry && i <= OUTCOME_COUNT; i++) {
            const bool is_eligible =
                i < OUTCOME_COUNT ? site->outcomes >> i & 1 : cost <= MAX_RECORD_COST;
            const uint64_t width =
                               i < OUTCOME_COUNT ? 0 : 32 - (unsigned)__builtin_clz(site->value),
                           score = width << (32 + HASH_BITS) | cheapness;
            if (is_eligible && score > entry->scores[i]) {
                entry->scores[i] = score;
                entry->inputs[i] = canonical;
            }
        }
    }
    pthread_mutex_unlock(&archive->lock);
}

static int compare_by_cost(const void *one, const void *other)
{
    const uint64_t a = estimate_spec_cost(one), b = estimate_spec_cost(other);
    return a != b ? (a < b ? -1 : 1) : memcmp(one, other, sizeof(fuzz_input));
}

input_list archive_finish(call_archive *archive)
{
    input_list inputs = {};
    for (site_entry **slot = archive->slots; slot < archive->slots + SLOT_COUNT; slot++) {
        for (size_t i = 0; *slot && i <= OUTCOME_COUNT; i++) {
            bool is_new = (*slot)->scores[i] > 0;
            FOR_EACH (input, inputs)
                is_new = is_new && memcmp(input, &(*slot)->inputs[i], sizeof *input) != 0;
            if (is_new)
                APPEND(inputs, (*slot)->inputs[i]);
        }
        free(*slot);
    }
    free(archive);
    if (inputs.count > 0)
        qsort(inputs.items, inputs.count, sizeof *inputs.items, compare_by_cost);
    return inputs;
}
