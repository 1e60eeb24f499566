#include "bench/harness/supervisor/batch.h"

#include "support/process.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_UNINTERRUPTIBLE_JUMPS = 20'000'000
}; /* more take too long to generate to ignore a signal */

/* The memory holds the control block, the cases, their known and expected answers, the starts of
 * calls, and the jumps.
 */
static bool reserve_batch(batch *b, size_t case_capacity, size_t jump_capacity, error *err)
{
    const bool is_new = !b->descriptor;
    if (is_new && (b->descriptor = memfd_create("batch", MFD_CLOEXEC)) < 0)
        return FAIL_ERRNO(err, "create", "shared memory");
    constexpr size_t ALIGNMENT = LIFT_SCRATCH_ALIGNMENT;
    const size_t cases_offset = roundup(sizeof *b->control, ALIGNMENT),
                 jumps_offset =
                     cases_offset + roundup(case_capacity * (sizeof *b->cases +
                                                             2 * sizeof *b->known + sizeof(bool)),
                                            ALIGNMENT);
    if (!pages_grow_shared(&b->memory, b->descriptor,
                           jumps_offset + jump_capacity * sizeof(uint32_t), err))
        return false;
    char *start = b->memory.start;
    control_block *control = b->control = b->memory.start;
    control->mapped_bytes = b->memory.bytes;
    control->supervisor_address = (uintptr_t)start;
    control->cases = b->cases = (void *)(start + cases_offset);
    b->known = (void *)(b->cases + case_capacity);
    control->expected = b->known + case_capacity;
    control->starts_call = memset(control->expected + case_capacity, 0, case_capacity);
    control->case_count = 0;
    b->next_jumps = (void *)(start + jumps_offset);
    if (is_new)
        sched_getaffinity(0, sizeof control->cores, &control->cores);
    return true;
}

typedef struct fill_job {
    case_source source;
    batch *batch;
} fill_job;

static void run_fill_job(void *context)
{
    const fill_job *job = context;
    if (job->source.fill)
        job->source.fill(&job->source, job->batch);
}

bool batch_load(batch *b, case_source source, error *err)
{
    fill_job job = {source, b};
    if (!reserve_batch(b, source.case_capacity, source.jump_capacity, err))
        return false;
    if (source.jump_capacity > MAX_UNINTERRUPTIBLE_JUMPS)
        return run_interruptibly(run_fill_job, &job, err);
    run_fill_job(&job);
    return true;
}

void batch_free(batch *b)
{
    pages_release(&b->memory);
    if (b->descriptor > 0)
        close(b->descriptor);
    *b = (batch){};
}

void batch_add(batch *b, mutable_case building)
{
    b->known[b->control->case_count] = building.known;
    b->cases[b->control->case_count++] = case_view(&building);
    b->next_jumps += building.k == b->next_jumps ? building.floors : 0;
}

void batch_add_copies(batch *b, case_span cases)
{
    FOR_EACH (c, cases)
        if (c->floors == 0)
            b->control->starts_call[b->control->case_count] = true;
        else
            batch_add(b, case_copy(c, b->next_jumps));
}

void batch_copy_cases(const batch *b, size_t first, size_t count, size_t batch_size,
                      case_list *list)
{
    for (size_t i = 0; i < count; i++) {
        if (list->count > 0 &&
            (batch_size ? i % batch_size == 0 : i == 0 || b->control->starts_call[first + i]))
            case_list_add(list, CALL_SEPARATOR);
        case_list_add(list, b->cases[first + i]);
    }
}

static void fill_from_span(const case_source *source, batch *b)
{
    batch_add_copies(b, source->cases);
}

case_source make_span_source(case_span cases)
{
    return (case_source){.case_capacity = cases.count,
                         .jump_capacity = count_floors(cases),
                         .fill = fill_from_span,
                         .cases = cases};
}

static void fill_from_spec(const case_source *source, batch *b)
{
    call_spec_build(source->spec, b->cases, b->next_jumps);
    for (size_t i = 0; i < source->case_capacity; i++) {
        b->known[i] = ANSWER_UNKNOWN;
        b->control->starts_call[i] = source->spec->batch_size && i % source->spec->batch_size == 0;
    }
    b->control->case_count = source->case_capacity;
}

case_source make_spec_source(const call_spec *spec)
{
    return (case_source){.case_capacity = count_spec_cases(spec),
                         .jump_capacity = count_spec_jumps(spec),
                         .fill = fill_from_spec,
                         .spec = spec};
}
