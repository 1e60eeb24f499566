#include "bench/harness/worker/guard_pages.h"

#include "gen/model/random.h"
#include "support/memory_pages.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_GUARDED_CASES = 1024, /* each takes two of the kernel's 65,530 mappings */
    MAX_GROUPED_CASES = 1 << 15,
    RECENT_GROUPS = 64, /* with which a case is compared */
    GUARD_BYTES = 1 << 16,
    HUGE_PAGE_THRESHOLD = 4 << 20,
    MAX_RETAINED_BYTES = 48 << 20,
    MAX_SMALL_POISON = 32, /* from -2: like the stamps and distances that an earlier call leaves */
    CANARY = 0xa5,
    CANARY_BYTES = LIFT_SCRATCH_ALIGNMENT
};

/* Usable memory with guard pages on both sides. */
typedef struct guarded_region {
    unsigned char *start, *end;
} guarded_region;

/* Global, for the signal handler. */
static struct {
    guarded_region jumps[MAX_GUARDED_CASES], scratch, answers, cases;
    size_t jump_region_count;
    unsigned char *scratch_start, *scratch_end, *answers_canary;
    failure_kind *kind;
    struct sigaction previous_action;
} state;

guard_config get_guard_config(unsigned index)
{
    return (guard_config){.poison = index % POISON_COUNT,
                          .guards_start = index / POISON_COUNT & 1,
                          .aliases_jumps = index / POISON_COUNT & 2};
}

unsigned get_guard_index(guard_config config)
{
    return config.poison + POISON_COUNT * (config.guards_start + 2U * config.aliases_jumps);
}

static size_t get_region_size(guarded_region region)
{
    return (size_t)(region.end - region.start);
}

static void release_region(guarded_region *region)
{
    if (region->start)
        munmap(region->start - GUARD_BYTES, get_region_size(*region) + 2 * (size_t)GUARD_BYTES);
    *region = (guarded_region){};
}

static bool reserve_region(guarded_region *region, size_t bytes, error *err)
{
    if (region->start && bytes <= get_region_size(*region))
        return true;
    release_region(region);
    const size_t usable = roundup(bytes + 1, (size_t)getpagesize());
    unsigned char *mapping =
        mmap(NULL, usable + 2 * (size_t)GUARD_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED ||
        mprotect(mapping + GUARD_BYTES, usable, PROT_READ | PROT_WRITE) != 0)
        return fail_allocation(bytes, err);
    *region = (guarded_region){mapping + GUARD_BYTES, mapping + GUARD_BYTES + usable};
    if (usable > HUGE_PAGE_THRESHOLD)
        madvise(region->start, usable, MADV_HUGEPAGE); /* only advice: small pages work too */
    return true;
}

static bool is_in_guard(const unsigned char *guard, const void *address)
{
    return guard && (uintptr_t)address - (uintptr_t)guard < GUARD_BYTES;
}

static failure_kind classify_access(const void *address)
{
    for (size_t i = 0; i < state.jump_region_count; i++) {
        if (is_in_guard(state.jumps[i].end, address))
            return FAILURE_JUMPS_OVERFLOW;
        if (is_in_guard(state.jumps[i].start - GUARD_BYTES, address))
            return FAILURE_JUMPS_UNDERFLOW;
    }
    if (is_in_guard(state.scratch.end, address))
        return FAILURE_SCRATCH_OVERFLOW;
    if (is_in_guard(state.cases.end, address))
        return FAILURE_CASES_OVERFLOW;
    if (state.answers.start && is_in_guard(state.answers.start - GUARD_BYTES, address))
        return FAILURE_ANSWERS_UNDERFLOW;
    return is_in_guard(state.answers.end, address) ? FAILURE_ANSWERS_OVERFLOW : FAILURE_NONE;
}

static void handle_segfault(int number, siginfo_t *info, void *)
{
    *state.kind = classify_access(info->si_addr);
    /* The access then happens again, and a sanitizer can report its line. */
    sigaction(number, &state.previous_action, NULL);
    if (info->si_code <= 0)
        raise(number);
}

void install_guard_handler(failure_kind *kind)
{
    const struct sigaction action = {.sa_sigaction = handle_segfault,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    if (!state.kind)
        sigaction(SIGSEGV, &action, &state.previous_action);
    state.kind = kind;
}

static bool shares_jumps(const lift_case *a, const lift_case *b, guard_config config)
{
    return a->k == b->k || (config.aliases_jumps && *a->k == *b->k &&
                            memcmp(a->k, b->k, MIN(a->floors, b->floors) * sizeof *a->k) == 0);
}

/* The first cases of a call, while there are regions for them, grouped by the array they share. */
typedef struct case_groups {
    lift_case tallest[MAX_GUARDED_CASES];
    uint16_t group_of[MAX_GROUPED_CASES];
    size_t group_count, case_count;
} case_groups;

static void group_cases(case_span cases, guard_config config, case_groups *groups)
{
    size_t count = 0, i = 0;
    for (; i < MIN(cases.count, MAX_GROUPED_CASES) && count < MAX_GUARDED_CASES; i++) {
        const lift_case *c = &cases.items[i];
        size_t group = count;
        for (size_t age = 1; age <= MIN(count, RECENT_GROUPS) && group == count; age++)
            group = shares_jumps(c, &groups->tallest[count - age], config) ? count - age : count;
        if (group == count || c->floors > groups->tallest[group].floors)
            groups->tallest[group] = *c;
        count += group == count;
        groups->group_of[i] = (uint16_t)group;
    }
    groups->group_count = count;
    groups->case_count = i;
}

/* The rule for the later cases, which keeps a call of millions cheap. */
static bool shares_previous_jumps(const lift_case *c, guard_config config)
{
    return c->floors <= c[-1].floors && shares_jumps(c, c - 1, config);
}

const lift_case *find_aliased_case(case_span call, const lift_case *c, guard_config config)
{
    case_groups groups;
    group_cases(call, config, &groups);
    const size_t index = (size_t)(c - call.items);
    if (index >= groups.case_count)
        return shares_previous_jumps(c, config) ? c - 1 : NULL;
    for (size_t i = 0; i < groups.case_count; i++)
        if (i != index && groups.group_of[i] == groups.group_of[index])
            return &call.items[i];
    return NULL;
}

static bool move_cases(solver_call *call, guard_config config, error *err)
{
    const case_span cases = call->cases;
    const size_t array_bytes = cases.count * sizeof *cases.items;
    if (!reserve_region(&state.cases, array_bytes, err))
        return false;
    lift_case *moved = memcpy(state.cases.end - array_bytes, cases.items, array_bytes);
    case_groups groups;
    group_cases(cases, config, &groups);
    lift_case *tallest = groups.tallest;
    state.jump_region_count = groups.group_count;
    for (size_t i = 0; i < state.jump_region_count; i++) {
        guarded_region *region = &state.jumps[i];
        const size_t bytes = tallest[i].floors * sizeof *tallest[i].k;
        if (!reserve_region(region, bytes, err))
            return false;
        tallest[i].k =
            memcpy(config.guards_start ? region->start : region->end - bytes, tallest[i].k, bytes);
    }
    for (size_t i = 0; i < cases.count; i++)
        if (i < groups.case_count)
            moved[i].k = tallest[groups.group_of[i]].k;
        else if (shares_previous_jumps(&cases.items[i], config))
            moved[i].k = moved[i - 1].k;
    call->cases.items = moved;
    return true;
}

void poison_scratch(size_t max_bytes, guard_config config)
{
    static const int fill_bytes[] = {[POISON_ZEROS] = 0, [POISON_ONES] = 0xff, [POISON_BYTE_1] = 1};
    const size_t bytes = MIN(max_bytes, (size_t)(state.scratch_end - state.scratch_start));
    if (config.poison != POISON_RANDOM)
        memset(state.scratch_start, fill_bytes[config.poison], bytes);
    else
        random_fill(&(random_stream){}, (void *)state.scratch_start,
                    (uint32_t)(bytes / sizeof(uint32_t)), config.aliases_jumps ? UINT32_MAX - 1 : 1,
                    config.aliases_jumps ? MAX_SMALL_POISON : UINT32_MAX);
}

bool apply_guards(solver_call *call, size_t scratch_bytes, guard_config config, error *err)
{
    const size_t aligned_bytes = roundup(scratch_bytes, (size_t)LIFT_SCRATCH_ALIGNMENT),
                 answer_bytes = call->cases.count * sizeof *call->answers;
    if (!move_cases(call, config, err) ||
        !reserve_region(&state.scratch, aligned_bytes + CANARY_BYTES, err) ||
        !reserve_region(&state.answers, answer_bytes + CANARY_BYTES, err))
        return false;
    call->scratch = state.scratch_start = state.scratch.end - aligned_bytes;
    state.scratch_end = state.scratch_start + scratch_bytes;
    poison_scratch(scratch_bytes, config);
    memset(state.scratch_start - CANARY_BYTES, CANARY, CANARY_BYTES);
    memset(state.scratch_end, CANARY, aligned_bytes - scratch_bytes);
    unsigned char *answers =
        config.guards_start ? state.answers.start : state.answers.end - answer_bytes;
    call->answers = (void *)answers;
    state.answers_canary =
        memset(config.guards_start ? answers + answer_bytes : answers - CANARY_BYTES, CANARY,
               CANARY_BYTES);
    return true;
}

static bool is_canary(const unsigned char *byte, const unsigned char *end)
{
    while (byte < end && *byte == CANARY)
        byte++;
    return byte == end;
}

failure_kind check_canaries(void)
{
    if (!is_canary(state.answers_canary, state.answers_canary + CANARY_BYTES))
        return FAILURE_ANSWERS_CANARY;
    return is_canary(state.scratch_start - CANARY_BYTES, state.scratch_start) &&
                   is_canary(state.scratch_end, state.scratch.end)
               ? FAILURE_NONE
               : FAILURE_SCRATCH_CANARY;
}

void release_large_regions(void)
{
    size_t bytes = get_region_size(state.scratch);
    for (size_t i = 0; i < state.jump_region_count; i++)
        bytes += get_region_size(state.jumps[i]);
    if (bytes <= MAX_RETAINED_BYTES)
        return;
    release_region(&state.scratch);
    while (state.jump_region_count > 0)
        release_region(&state.jumps[--state.jump_region_count]);
}
