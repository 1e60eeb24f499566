/* From a profile's samples to source lines. */
#ifndef LIFT_HOT_LINES_H
#define LIFT_HOT_LINES_H

#include "bench/result/profile_result.h"

typedef struct offset_count {
    uint32_t offset; /* as in sampler.h */
    uint64_t count;
} offset_count;

typedef LIST_OF(offset_count) offset_histogram;

/* `tree` is the directory of a revision, which the lines' locations omit, or NULL. */
[[nodiscard]] bool find_hot_lines(const char *object, const char *tree, offset_histogram samples,
                                  solver_profile *profile, error *err);

#endif
