/* Checks that two results are from the same workload. */
#ifndef LIFT_WORKLOAD_H
#define LIFT_WORKLOAD_H

#include "bench/result/field.h"

extern const field workload_fields[];

/* Two results, and the files that they were loaded from. */
typedef struct run_pair {
    const run_result *runs[2];
    const char *paths[2];
} run_pair;

typedef enum workload_match {
    MATCH_MEASUREMENT, /* input, timing method and instruction set, which every figure depends on */
    MATCH_ALL
} workload_match;

/* Each fails with a message that names the setting and both values. */
[[nodiscard]] bool check_same_workload(run_pair pair, workload_match match, error *err);
[[nodiscard]] bool check_same_setting(run_pair pair, const char *name, const char *first,
                                      const char *second, error *err);

/* "n=200 families=wide,short ...", with the fields that are set. */
const char *format_workload(const workload_identity *identity);

#endif
