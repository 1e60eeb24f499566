/* A campaign is the search for one plugin, or for all built-in solvers. Each has its own limits and
 * its own share of the time, so that a slow solver weakens no other's test. */
#ifndef LIFT_CAMPAIGN_H
#define LIFT_CAMPAIGN_H

#include "bench/harness/fuzz/corpus.h"
#include "bench/harness/fuzz/fuzz.h"

/* The jumps twice, and the scratch of a solver and of the reference. */
enum { BYTES_PER_FLOOR = 32 };

/* Each replays the corpus, searches, runs the calls that it kept on the coverage build, and stores
 * them in the corpus. */
[[nodiscard]] bool run_campaigns(session *s, const fuzz_options *options, const corpus *stored,
                                 error *err);

#endif
