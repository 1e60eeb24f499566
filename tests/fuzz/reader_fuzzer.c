/* libFuzzer's target for the reader. The vector kernel at every level and the strict reader's own
 * loop must agree on every text, and every case that they give must be valid. */
#include "gen/model/instruction_set.h"
#include "gen/model/mutable_case.h"
#include "gen/text/reader.h"
#include "solvers/isa.h"
#include "support/text.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

static void ignore_departure(void *context, text_place place, const char *what)
{
    (void)context, (void)place, (void)what;
}

/* A digest of the cases, and of the line of the fault if there is one. */
static uint64_t read_all(const char *path, listener listening)
{
    static reader in;
    static read_cases cases;
    static error err;
    if (!reader_open(&in, path, listening, &err))
        abort();
    in.fitting_floors = LIFT_MAX_FLOORS; /* free memory changes between two readings */
    uint64_t digest = 0;
    while (reader_next(&in, &cases, &err) && cases.count > 0) {
        for (const lift_case *c = cases.items; c < cases.items + cases.count; c++) {
            if (lift_solve(c->k, c->floors, c->from, c->to) == LIFT_INVALID)
                abort();
            digest = 3 * digest + case_hash(c);
        }
    }
    reader_close(&in);
    return digest + in.fault_place.line;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static int file;
    static const char *path;
    if (!path) {
        file = memfd_create("input", 0);
        path = format_string("/proc/self/fd/%d", file);
    }
    /* Blanks in front move the text across the end of the first read. */
    static char blanks[1 << 16];
    const size_t padding = length % 16 == 15 ? sizeof blanks - length / 2 % sizeof blanks : 0;
    for (size_t i = 0; i < padding && blanks[padding - 1] != ' '; i++)
        blanks[i] = ' ';
    if (ftruncate(file, 0) != 0 || pwrite(file, blanks, padding, 0) != (ssize_t)padding ||
        pwrite(file, bytes, length, (off_t)padding) != (ssize_t)length)
        abort();
    const uint64_t strict = read_all(path, (listener){.violation = ignore_departure});
    for (unsigned level = 0; level <= lift_isa_best(); level++) {
        kernels_use_isa(level);
        if (read_all(path, (listener){0}) != strict)
            abort();
    }
    return 0;
}
