/* `bench suite`: chooses the files of a test set. */
#ifndef LIFT_CHOOSE_FILES_H
#define LIFT_CHOOSE_FILES_H

#include "bench/judge/testset/trials.h"

/* The result's dialect, programs and subtasks are set, and `most_files` exceeds the number of
 * subtasks. Files that fail a program come before any others when there is not room for all. */
bool suite_choose(const judge_options *options, size_t most_files, suite_result *suite, error *err);

/* The part that runs nothing: marks the chosen files, and gives each program its verdict and score.
 * The files after the first `standard` are chosen only to fail a program. */
void choose_by_trials(const trial_grid *grid, size_t standard, size_t most_files);

#endif
