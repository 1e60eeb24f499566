/* Merges the results of a run's shards, one at a time and in any order. */
#ifndef LIFT_MERGE_H
#define LIFT_MERGE_H

#include "bench/result/workload.h"

typedef struct shard_file {
    uint64_t index;
    const char *path;
} shard_file;

/* Starts as all zeros. */
typedef struct merge_state {
    run_result merged;
    LIST_OF(shard_file) shards;
    uint64_t *finding_shards; /* for each solver, the shard that its finding is from */
} merge_state;

/* Rejects a repeated shard, or one of another run. Keeps only the strings of `part`. */
[[nodiscard]] bool add_shard(merge_state *state, const run_result *part, const char *path,
                             error *err);

/* Fails if a shard is missing. Otherwise `state->merged` is the result of the unsharded run. */
[[nodiscard]] bool finish_merge(merge_state *state, error *err);

#endif
