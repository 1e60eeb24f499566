/* `bench fuzz`: saved cases, every small case, or a search over calls. */
#ifndef LIFT_FUZZ_H
#define LIFT_FUZZ_H

#include "bench/harness/session/session.h"
#include "gen/search/call_edits.h"

typedef struct fuzz_options {
    LIST_OF(case_span) replays; /* each is a call or a sequence of calls */
    LIST_OF(fuzz_input) calls;
    const char *corpus;         /* a directory, or NULL */
    number_span sizes;          /* if there are any, the search uses no others */
    uint32_t exhaustive_floors; /* if not 0, every case up to that size replaces the search */
    uint64_t case_count;
    double seconds; /* or INFINITY */
} fuzz_options;

[[nodiscard]] bool run_fuzz(const run_options *run, const fuzz_options *options, run_result *result,
                            error *err);

#endif
