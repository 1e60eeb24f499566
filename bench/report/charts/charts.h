/* The pictures in a report. */
#ifndef LIFT_CHARTS_H
#define LIFT_CHARTS_H

#include "bench/report/charts/drawing.h"
#include "bench/result/run_result.h"

/* Scaling, if there are several sizes; speed-ups at each size; and the answers. */
chart_list draw_timing_charts(const run_result *run);

/* For a run with one solver beside its baseline, and for --history and --define. */
chart draw_pair_chart(const run_result *run);
chart draw_series_chart(const run_result *run);

/* A failing case: its floors, its moves and a shortest route. The drawing has no shapes if the
 * finding has no input, or one too tall to show. */
drawing draw_shown_building(const finding *failure, const char **caption);

#endif
