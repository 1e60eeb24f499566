/* `bench judge --feedback DIR`: a page for each program, to hand back. */
#ifndef LIFT_FEEDBACK_H
#define LIFT_FEEDBACK_H

#include "bench/cli/common/output.h"
#include "bench/judge/result/judge_result.h"

static const option OPTION_FEEDBACK = {"feedback", "DIR"};

/* Appends each program's page to `files`. Creates the directory, and checks that every page can be
 * written. If the directory is among the submissions, it is removed from their list. */
[[nodiscard]] bool prepare_feedback(const char *directory, const output_config *output,
                                    judge_result *result, string_list *files, error *err);

[[nodiscard]] bool write_feedback(string_list files, const judge_result *result, error *err);

#endif
