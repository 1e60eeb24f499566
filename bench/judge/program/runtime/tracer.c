/* Linked into a program built with -fsanitize-coverage=trace-pc, which calls in at every block.
 *
 * To count each case of a batch apart, standard input hands over one case at a time: a program asks
 * for more only when it is done with the last. */
#include "protocol.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { LINES_A_CASE = 2 };

static trace *shared;
static uint32_t early_row[TRACE_SLOTS], *row = early_row;
static long offset, lines;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the compiler names it */
void __sanitizer_cov_trace_pc(void);

void __sanitizer_cov_trace_pc(void)
{
    const uint32_t place =
        (uint32_t)((uintptr_t)__builtin_return_address(0) - (uintptr_t)early_row);
    row[(uint64_t)(place * 0x9e3779b9) * TRACE_SLOTS >> 32]++;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static ssize_t read_one_case(void *unused, char *buffer, size_t size)
{
    (void)unused;
    const long got = syscall(SYS_pread64, STDIN_FILENO, buffer, size, offset),
               current = lines / LINES_A_CASE;
    row = shared->counts[current < TRACE_SPARE_ROW ? current : TRACE_SPARE_ROW];
    long length = 0;
    while (length < got && lines / LINES_A_CASE == current)
        lines += buffer[length++] == '\n';
    offset += length;
    return length;
}

/* Before the launcher starts to fork. */
__attribute__((constructor(101))) static void map_trace(void)
{
    void *memory = mmap(0, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, TRACE_DESCRIPTOR, 0);
    shared = memory == MAP_FAILED ? 0 : memory;
}

/* In each child. */
__attribute__((constructor(103))) static void start_trace(void)
{
    if (!shared)
        return;
    row = shared->counts[shared->by_case ? TRACE_SPARE_ROW : 0];
    if (shared->by_case)
        stdin = fopencookie(0, "r", (cookie_io_functions_t){.read = read_one_case});
}
