#include "support/memory_pages.h"

#include "support/interrupt.h"
#include "support/text.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20,
    COLLAPSE_TO_HUGE_PAGES = 25 /* MADV_COLLAPSE, of Linux 6.1, which older headers lack */
};

bool fail_allocation(size_t bytes, error *err)
{
    return FAIL(err, "out of memory: cannot allocate %s", format_bytes((double)bytes));
}

bool pages_reserve(pages *block, size_t bytes, error *err)
{
    if (block->start && bytes <= block->bytes)
        return true;
    bytes += bytes == 0;
    void *start = block->start ? mremap(block->start, block->bytes, bytes, MREMAP_MAYMOVE)
                               : mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return fail_allocation(bytes, err);
    if (bytes >= HUGE_PAGE)
        madvise(start, bytes, MADV_HUGEPAGE); /* only advice: small pages work too */
    *block = (pages){start, bytes};
    return true;
}

bool pages_share(pages *block, int descriptor, size_t bytes, error *err)
{
    pages_release(block);
    bytes = roundup(bytes, (size_t)sysconf(_SC_PAGESIZE));
    /* A huge page needs an address that is a multiple of its size. */
    char *reservation =
        mmap(NULL, bytes + HUGE_PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (reservation == MAP_FAILED)
        return fail_allocation(bytes, err);
    const size_t padding = -(uintptr_t)reservation % HUGE_PAGE;
    void *start = mmap(reservation + padding, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
                       descriptor, 0);
    munmap(reservation, padding);
    munmap(reservation + padding + bytes, HUGE_PAGE - padding);
    *block = (pages){reservation + padding, bytes};
    return start != MAP_FAILED || fail_allocation(bytes, err);
}

bool pages_grow_shared(pages *block, int descriptor, size_t bytes, error *err)
{
    const size_t old_bytes = block->bytes;
    if (bytes <= old_bytes)
        return true;
    bytes = roundup(bytes, bytes < HUGE_PAGE / 2 ? (size_t)sysconf(_SC_PAGESIZE) : HUGE_PAGE);
    if (ftruncate(descriptor, (off_t)bytes) != 0)
        return FAIL(err, "cannot share %s of memory: %s; see 'ulimit -f'",
                    format_bytes((double)bytes), strerror(errno));
    if (!pages_share(block, descriptor, bytes, err))
        return false;
    /* Most systems give shared memory huge pages only on request, and only for pages in use. */
    for (size_t offset = old_bytes - old_bytes % HUGE_PAGE; offset < bytes; offset += HUGE_PAGE) {
        if (is_interrupted())
            return FAIL(err, "interrupted");
        ((char *)block->start)[MAX(offset, old_bytes)] = 0;
        madvise((char *)block->start + offset, MIN(HUGE_PAGE, bytes - offset),
                COLLAPSE_TO_HUGE_PAGES);
    }
    return true;
}

void pages_release(pages *block)
{
    if (block->start)
        munmap(block->start, block->bytes);
    *block = (pages){0};
}
