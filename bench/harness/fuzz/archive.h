/* The few calls that cover all that a search has covered: for each site of the code, the cheapest
 * call for each outcome, and the call with the highest value. The order of calls does not matter.
 */
#ifndef LIFT_ARCHIVE_H
#define LIFT_ARCHIVE_H

#include "bench/harness/worker/tracer.h"
#include "gen/search/call_edits.h"
#include "support/allocate.h"

typedef LIST_OF(fuzz_input) input_list;

typedef struct call_archive call_archive;

call_archive *archive_create(void);

/* Safe on any thread. */
void archive_add_call(call_archive *archive, const fuzz_input *input, const solver_trace *trace);

/* Frees the archive. Returns its distinct calls in canonical form, the cheapest first. */
input_list archive_finish(call_archive *archive);

#endif
