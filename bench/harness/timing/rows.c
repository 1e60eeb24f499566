#include "bench/harness/timing/rows.h"

#include "bench/harness/statistics/statistics.h"

#include <math.h>

enum {
    CASE_OVERHEAD_FLOORS = 16,
    BATCH_FLOORS = 1 << 14,       /* long against the clock, and well within the L2 cache */
    LARGE_BATCH_FLOORS = 1 << 17, /* for up to LARGE_BATCH_SIZE larger cases */
    LARGE_BATCH_SIZE = 16,
    MAX_DEFAULT_CASES = 100'000,
    MIN_QUERIED_FLOORS =
        1 << 16, /* from here on, generating takes far longer than a short search */
    QUERY_COUNT = 16,
    MAX_INPUT_SIZES = 12
};

uint64_t get_default_batch_size(uint32_t floors)
{
    const uint64_t cost = floors + CASE_OVERHEAD_FLOORS;
    return MAX(MAX(BATCH_FLOORS / cost, MIN(LARGE_BATCH_FLOORS / cost, LARGE_BATCH_SIZE)), 1);
}

/* About a second's work, and enough cases for an interval up to 10^8 floors. */
static uint64_t get_default_case_count(uint32_t floors, size_t family_count)
{
    const double min_count = floors <= 2e6 ? 12 : floors <= 1e8 ? MIN_SAMPLES : 1;
    return MIN((uint64_t)fmax(2.3e6 / floors, min_count) * family_count, MAX_DEFAULT_CASES);
}

static uint64_t compute_gcd(uint64_t a, uint64_t b)
{
    return b ? compute_gcd(b, a % b) : a;
}

static void add_row(run_plan *plan, const timing_options *options, row_plan row)
{
    row.batch_size = options->batch_size ? options->batch_size : get_default_batch_size(row.floors);
    row.batch_count = howmany(row.case_count, row.batch_size);
    for (row.stride = (uint64_t)(0.618 * (double)row.batch_count);
         !row.family && compute_gcd(row.stride, row.batch_count) != 1;)
        row.stride++;
    size_t size = 0;
    while (size < plan->count && plan->items[size].items->floors != row.floors)
        size++;
    if (size == plan->count)
        APPEND(*plan, (size_plan){});
    APPEND(plan->items[size], row);
}

static void plan_families(run_plan *plan, const timing_options *options, uint64_t seed,
                          uint32_t floors)
{
    const size_t count = options->families.count;
    const uint64_t total =
        options->case_count ? options->case_count : get_default_case_count(floors, count);
    for (size_t i = 0; i < count; i++) {
        const family *f = options->families.items[i];
        const uint64_t queries =
            !options->case_count && f->ask && floors >= MIN_QUERIED_FLOORS ? QUERY_COUNT : 1;
        add_row(plan, options,
                (row_plan){.name = f->name,
                           .family = f,
                           .seed = seed,
                           .floors = floors,
                           .case_count = (total / count + (i < total % count)) * queries,
                           .query_count = queries});
    }
}

static void plan_input(run_plan *plan, const timing_options *options, const named_input *input,
                       uint32_t min_floors, uint32_t max_floors)
{
    LIST_OF(lift_case) cases = {};
    FOR_EACH (c, input->cases)
        if (c->floors >= min_floors && c->floors <= max_floors)
            APPEND(cases, *c);
    if (cases.count > 0)
        add_row(plan, options,
                (row_plan){.name = input->name,
                           .input = {cases.items, cases.count},
                           .floors = max_floors,
                           .case_count = cases.count,
                           .query_count = 1});
}

static uint32_t round_up_to_power_of_ten(uint32_t floors)
{
    uint32_t power = 1;
    while (power < floors)
        power *= 10;
    return power;
}

/* The largest size in the inputs that is at most `limit`, or 0. */
static uint32_t find_size_up_to(const timing_options *options, uint32_t limit)
{
    uint32_t size = 0;
    FOR_EACH (input, options->inputs)
        FOR_EACH (c, input->cases)
            size = c->floors <= limit ? MAX(size, c->floors) : size;
    return size;
}

run_plan plan_run(const timing_options *options, uint64_t seed)
{
    uint32_t sizes[MAX_INPUT_SIZES + 2] = {}; /* descending, and then 0 */
    size_t count = 0;
    while (count <= MAX_INPUT_SIZES &&
           (sizes[count] = find_size_up_to(options, count ? sizes[count - 1] - 1 : UINT32_MAX)))
        count++;
    if (count > MAX_INPUT_SIZES)
        for (count = 1; (sizes[count] = find_size_up_to(
                             options, round_up_to_power_of_ten(sizes[count - 1]) / 10));)
            count++;
    run_plan plan = {};
    while (count-- > 0)
        FOR_EACH (input, options->inputs)
            plan_input(&plan, options, input, sizes[count + 1] + 1, sizes[count]);
    FOR_EACH (size, options->sizes)
        plan_families(&plan, options, seed, *size);
    return plan;
}

static uint64_t get_first_case(const row_plan *row, uint64_t batch_index)
{
    return (row->family ? batch_index : batch_index * row->stride % row->batch_count) *
           row->batch_size;
}

uint64_t count_batch_cases(const row_plan *row, uint64_t batch_index)
{
    return batch_index >= row->batch_count
               ? row->batch_size
               : MIN(row->batch_size, row->case_count - get_first_case(row, batch_index));
}

static mutable_case make_warmup_case(const row_plan *row, uint64_t index, uint32_t *jumps)
{
    if (row->family)
        return family_case(row->family, ~row->seed, MIN(row->floors, MAX_WARMUP_FLOORS), index,
                           jumps);
    mutable_case copy = case_copy(&row->input.items[row->input.count - 1 - index], jumps);
    case_mirror(&copy);
    return copy;
}

static void fill_slice(const case_source *source, batch *b)
{
    const slice_spec *slice = source->context;
    const row_plan *row = slice->row;
    for (uint64_t i = 0; i < slice->warmup_count; i++)
        batch_add(b, make_warmup_case(row, slice->first_warmup + i, b->next_jumps));
    uint64_t building = UINT64_MAX;
    uint32_t *jumps = NULL;
    for (uint64_t i = 0, index = slice->first_batch; i < slice->batch_count;
         i++, index += slice->batch_step) {
        const uint64_t first = get_first_case(row, index), count = count_batch_cases(row, index);
        if (!row->family)
            batch_add_copies(b, span_part(row->input, first, count));
        for (uint64_t c = first; row->family && c < first + count; c++) {
            const uint64_t query = c % row->query_count;
            if (building != c - query) {
                building = c - query;
                const mutable_case generated = family_case(row->family, row->seed, row->floors,
                                                           building, jumps = b->next_jumps);
                if (query == 0)
                    batch_add(b, generated);
            }
            if (query > 0)
                batch_add(b, family_question(row->family, row->seed, row->floors, c, jumps));
        }
    }
}

case_source make_slice_source(const slice_spec *slice)
{
    const row_plan *row = slice->row;
    case_source source = {.case_capacity = slice->warmup_count,
                          .fill = fill_slice,
                          .context = slice,
                          .jump_capacity =
                              slice->warmup_count *
                              (row->family ? MIN(row->floors, MAX_WARMUP_FLOORS) : row->floors)};
    for (uint64_t i = 0, index = slice->first_batch, previous = UINT64_MAX; i < slice->batch_count;
         i++, index += slice->batch_step) {
        const uint64_t count = count_batch_cases(row, index),
                       first = get_first_case(row, index) / row->query_count,
                       last = (get_first_case(row, index) + count - 1) / row->query_count;
        source.case_capacity += count;
        source.jump_capacity += (last - first + (first != previous)) * row->floors;
        previous = last;
    }
    return source;
}
