/* The files of a test set that has seen no program. */
#ifndef LIFT_STANDARD_FILES_H
#define LIFT_STANDARD_FILES_H

#include "bench/judge/result/suite_result.h"

/* A set of up to this many files is made of the core files alone. They, their order and their bytes
 * stay as they are, so that a seed keeps its set. */
enum { CORE_FILES = 20 };

/* Appends them to the suite's files, for its dialect, its largest N and each subtask's. The sample
 * is first. No case is there twice. Stops early after an interrupt. */
void add_standard_files(suite_result *suite, uint64_t seed, size_t most_files);

#endif
