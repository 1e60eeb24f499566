/* Runs one submission on several cores. Each core has a copy of it, with the same builds but its
 * own runners and counts. Copies only look for failures; the submission itself concludes. */
#ifndef LIFT_PARALLEL_H
#define LIFT_PARALLEL_H

#include "bench/judge/verdict/verdict.h"

typedef struct copies {
    submission *original;
    struct copy *items;
    size_t count;
} copies;

/* Leaves `found` alone if all is well. Its cases may be in `room`, an empty list that lasts. */
typedef bool job_function(submission *copy, uint64_t index, void *context, case_list *room,
                          outcome *found);

typedef struct jobs {
    job_function *run;
    void *context;
    unsigned builds; /* a bit for each build that they use, beside the plain one */
    uint64_t next, end;
    double deadline; /* on the clock of submission_seconds; none starts after it */
} jobs;

copies copies_make(submission *original);
void copies_free(copies *all);

/* As submission_build, for each build that has its bit set, side by side. */
bool copies_build(copies *all, unsigned builds);

/* Runs the jobs until one fails, and moves `next` past those that are done. The failure with the
 * lowest index becomes the finding, so that it does not depend on which core was quicker. */
bool copies_run(copies *all, jobs *work);

#endif
