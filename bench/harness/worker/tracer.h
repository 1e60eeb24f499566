/* Receives the calls that -fsanitize-coverage=trace-pc,trace-cmp puts into a solver. Runs in a
 * worker. */
#ifndef LIFT_TRACER_H
#define LIFT_TRACER_H

#include <stdint.h>

enum { MAX_SITES = 8192, MAX_CODE_BYTES = 1 << 25 };

/* What a site has seen. A block that ran has SAW_EQUAL. */
enum { SAW_LESS = 1, SAW_EQUAL = 2, SAW_GREATER = 4, SAW_FIRST_POISON = 8, SAW_SECOND_POISON = 16 };

/* Even, since negating a bool flips its lowest bit. */
enum { FIRST_STACK_POISON = 0xa6, SECOND_STACK_POISON = 0x5c };

/* A block of code, or a comparison. */
typedef struct traced_site {
    uint32_t offset;   /* in its shared object: the address after the call */
    uint32_t constant; /* that it compares with, or 0 */
    uint32_t value; /* how often the block ran, or how near the operands came; 0 if not reached */
    uint32_t outcomes;
} traced_site;

/* Sites are numbered as the process first reaches them. */
typedef struct solver_trace {
    uint32_t count;
    traced_site sites[MAX_SITES];
} solver_trace;

/* Before a shared object is loaded. */
void tracer_start(void);

void *get_site_address(const traced_site *site);

/* Copies and resets the counts. */
void tracer_report(solver_trace *trace);

#endif
