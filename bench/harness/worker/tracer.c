#include "bench/harness/worker/tracer.h"

#include "support/allocate.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <sys/param.h>

/* Two calls are at least four bytes apart. */
enum { SITE_BYTES = 4 };

static uintptr_t library_base, code_bytes;
static uint16_t *site_indices;           /* of the site at each offset, from 1 */
static traced_site sites[1 + MAX_SITES]; /* the first stands for all that do not fit */
static atomic_uint count;

static traced_site *add_site(void *address, uint64_t constant)
{
    Dl_info info;
    if (!library_base && dladdr(address, &info))
        library_base = (uintptr_t)info.dli_fbase;
    const uintptr_t offset = (uintptr_t)address - library_base;
    const unsigned index = offset < code_bytes && count < MAX_SITES ? ++count : 0;
    if (index == 0 || index > MAX_SITES)
        return sites;
    site_indices[offset / SITE_BYTES] = (uint16_t)index;
    sites[index] = (traced_site){(uint32_t)offset, constant <= UINT32_MAX ? (uint32_t)constant : 0};
    return &sites[index];
}

static inline traced_site *get_site(void *address, uint64_t constant)
{
    const uintptr_t offset = (uintptr_t)address - library_base;
    return offset < code_bytes && site_indices[offset / SITE_BYTES]
               ? &sites[site_indices[offset / SITE_BYTES]]
               : add_site(address, constant);
}

/* The value doubles whenever the distance halves, so that it reads like a count. */
static inline void record_comparison(void *address, uint64_t a, uint64_t b, uint64_t constant,
                                     bool is_flag)
{
    traced_site *site = get_site(address, constant);
    const uint64_t distance = MIN(a > b ? a - b : b - a, INT32_MAX / 2);
    site->value |= 1U << (__builtin_clz(2 * (uint32_t)distance + 1) - 1);
    site->outcomes |= 1U << ((a >= b) + (a > b));
    if (is_flag)
        site->outcomes |= ((b & ~1U) == FIRST_STACK_POISON ? SAW_FIRST_POISON : 0) |
                          ((b & ~1U) == SECOND_STACK_POISON ? SAW_SECOND_POISON : 0);
}

void tracer_start(void)
{
    site_indices = allocate(MAX_CODE_BYTES / SITE_BYTES, sizeof *site_indices);
    code_bytes = MAX_CODE_BYTES;
}

void *get_site_address(const traced_site *site)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a code address */
    return (void *)(library_base + site->offset);
}

void tracer_report(solver_trace *trace)
{
    trace->count = MIN(count, MAX_SITES);
    for (uint32_t i = 0; i < trace->count; i++) {
        trace->sites[i] = sites[i + 1];
        if (sites[i + 1].value > 0 && !sites[i + 1].outcomes)
            trace->sites[i].outcomes = SAW_EQUAL;
        sites[i + 1].value = sites[i + 1].outcomes = 0;
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the compiler names these */
#define CALLER __builtin_return_address(0)
#define HOOK(name, ...)                                                                            \
    void __sanitizer_cov_trace_##name(__VA_ARGS__);                                                \
    void __sanitizer_cov_trace_##name(__VA_ARGS__)
#define COMPARISONS(bytes, type)                                                                   \
    HOOK(cmp##bytes, type a, type b)                                                               \
    {                                                                                              \
        record_comparison(CALLER, a, b, 0, false);                                                 \
    }                                                                                              \
    HOOK(const_cmp##bytes, type constant, type b)                                                  \
    {                                                                                              \
        record_comparison(CALLER, constant, b, constant, (bytes) == 1 && constant == 0);           \
    }

HOOK(pc, void)
{
    get_site(CALLER, 0)->value++;
}

COMPARISONS(1, uint8_t)
COMPARISONS(2, uint16_t)
COMPARISONS(4, uint32_t)
COMPARISONS(8, uint64_t)

/* `labels` holds their number, their width, and then the labels in order. */
HOOK(switch, uint64_t value, const uint64_t *labels)
{
    const uint64_t last = labels[1 + labels[0]];
    record_comparison(CALLER, last, value, last, false);
}

HOOK(cmpd, double a, double b)
{
    (void)a, (void)b;
}

HOOK(cmpf, float a, float b)
{
    (void)a, (void)b;
}
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
