/* How each given program does on each file of a test set. */
#ifndef LIFT_TRIALS_H
#define LIFT_TRIALS_H

#include "bench/judge/result/suite_result.h"
#include "bench/judge/verdict/judge.h"

typedef struct trial {
    verdict verdict;
    double seconds; /* of CPU for the whole file, if it passed */
} trial;

typedef struct trial_grid {
    suite_result *suite;
    size_t most_files;
    trial *trials; /* most_files for each program */
    bool *chosen;  /* for each file, whether the set has it */
} trial_grid;

static inline trial *trials_of(const trial_grid *grid, size_t who)
{
    return grid->trials + who * grid->most_files;
}

/* The first subtask with a file that fails the program, or SIZE_MAX. A set with no subtasks is all
 * subtask 0. */
size_t first_lost_subtask(const trial_grid *grid, size_t who, bool only_chosen);

/* judge_each, but a program that could not be judged is an error: the set would say nothing of it.
 */
bool try_each(const judge_options *options, judge_result *result, judge_task *task, void *context,
              error *err);

/* Tries the programs on the files from `first_file` on. From file 0, one that passes them all
 * is judged in full. */
bool try_files(const judge_options *options, judge_result *result, trial_grid *grid,
               size_t first_file, error *err);

#endif
