/* Which of the files that the user names, and of those in folders, are to be judged. */
#ifndef LIFT_FIND_SUBMISSIONS_H
#define LIFT_FIND_SUBMISSIONS_H

#include "bench/judge/result/judge_result.h"

/* Gives the result a program for each. Whatever may be someone's solution is one, even if it cannot
 * be judged, so that nobody drops out of a class unseen. With `every_file`, nothing is left out. */
bool find_submissions(string_list paths, bool every_file, judge_result *result, error *err);

#endif
