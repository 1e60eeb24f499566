/* The figures of --history and --define. */
#ifndef LIFT_SERIES_H
#define LIFT_SERIES_H

#include "bench/result/run_result.h"

/* Compares each commit with the one before, or each combination of values with the fastest. */
void analyse_series(run_result *run);

#endif
