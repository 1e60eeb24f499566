/* Judges programs, side by side if there are several. */
#ifndef LIFT_JUDGE_H
#define LIFT_JUDGE_H

#include "bench/judge/verdict/submission.h"
#include "gen/text/reader.h"

/* What to do with a program that has compiled and whose dialect is settled. */
typedef bool judge_task(submission *s, size_t index, void *context);

/* Fills in the result's programs, whose paths are set. One that cannot be judged gets `trouble`, as
 * do those that an interrupt leaves unfinished. */
void judge_each(const judge_options *options, judge_result *result, judge_task *task,
                void *context);

/* Takes each program through the stages, or scores it on the input files in `tests` if there are
 * any, and checks each of those against its `answer_files`. `afterwards` then gets each program
 * that has run, while its builds are still there. */
bool judge_programs(const judge_options *options, string_list tests,
                    const string_list *answer_files, listener reading, judge_task *afterwards,
                    judge_result *result, error *err);

#endif
