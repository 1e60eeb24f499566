#include "bench/report/charts/charts.h"

#include <math.h>
#include <string.h>

enum {
    COLOUR_COUNT = 8,
    DASH_COUNT = 3,
    TOP = 24,
    LINE_HEIGHT = 18,
    NAME_WIDTH = 100,
    VALUE_WIDTH = 46,
    PLOT_BOTTOM = 170
};

static const char MEAN[] = "geometric mean"; /* stands for a family */

/* One solver on one family at one size. */
typedef struct point {
    const char *family;
    size_t solver;
    double floors, time_per_floor;
    estimate speedup;
} point;

typedef struct plot {
    const run_result *run;
    string_list solvers;
    LIST_OF(point) points;
    axis x, y;
} plot;

/* The geometric mean of a timed case's floors. It is below N where an input's sizes are grouped. */
static double compute_mean_floors(group_span groups)
{
    double sum = 0, count = 0;
    FOR_EACH (group, groups) {
        if (group->rows.count > 0) {
            sum += log((double)group->timed_floors / (double)group->timed_cases);
            count++;
        }
    }
    return exp(sum / count);
}

/* The means come first. */
static void add_points(plot *p, group_span groups, const char *unit_solver)
{
    const double floors = (double)groups.items->floors;
    for (size_t i = 0; i < p->solvers.count && groups.count > 1; i++) {
        const double time = compute_geomean_time(groups, p->solvers.items[i]);
        APPEND(p->points,
               (point){.family = MEAN,
                       .solver = i,
                       .floors = floors,
                       .time_per_floor = time / compute_mean_floors(groups),
                       .speedup = {compute_geomean_time(groups, unit_solver) / time, NAN, NAN}});
    }
    FOR_EACH (group, groups) {
        const timing_row *baseline = find_row(group, unit_solver);
        for (size_t i = 0; i < p->solvers.count; i++) {
            const timing_row *row = find_row(group, p->solvers.items[i]);
            if (row)
                APPEND(p->points,
                       (point){.family = group->family,
                               .solver = i,
                               .floors = floors,
                               .time_per_floor = 1e9 / row->floors_per_second,
                               .speedup = {baseline ? baseline->time.value / row->time.value : NAN,
                                           row->speedup.low, row->speedup.high}});
        }
    }
}

/* Adds a panel for each family. `draw` gets that family's points, and returns the height. */
static chart add_family_panels(chart c, const plot *p, double (*draw)(FILE *out, const plot *panel))
{
    string_list drawn_families = {0};
    for (size_t first = 0; first < p->points.count; first++) {
        const char *family = p->points.items[first].family;
        if (contains_string(drawn_families, family))
            continue;
        APPEND(drawn_families, family);
        plot panel = {.run = p->run, .solvers = p->solvers, .x = p->x, .y = p->y};
        for (size_t i = first; i < p->points.count; i++)
            if (strcmp(p->points.items[i].family, family) == 0)
                APPEND(panel.points, p->points.items[i]);
        string_builder shapes;
        draw_text(begin_string(&shapes), 0, 14, "start", "heading", DRAWING_WIDTH, family);
        const double height = draw(shapes.stream, &panel);
        APPEND(c.panels, (drawing){family, height, end_string(&shapes)});
    }
    return c;
}

static const char *format_series_style(const char *kind, size_t solver)
{
    return format_string("%s series%zu dashes%zu", kind, solver % COLOUR_COUNT,
                         solver % DASH_COUNT);
}

/* 250, 1.5K, 20M */
static const char *format_compact(double value)
{
    const int step = (int)fmin(fmax(log10(value) / 3 + 1e-3, 0), 3);
    return format_string("%.3g%.1s", value / pow(1000, step), step ? &"KMB"[step - 1] : "");
}

static double draw_speedups(FILE *out, const plot *p)
{
    const double bottom = TOP + LINE_HEIGHT * (double)p->points.count,
                 unit_x = map_to_axis(p->x, 1);
    const tick_list ticks = choose_ticks(p->x);
    for (size_t i = 0; i < ticks.count; i++) {
        const double x = map_to_axis(p->x, ticks.items[i]);
        draw_line(out, x, TOP - 2, x, bottom, "rule");
        draw_text(out, x, bottom + 13, "middle", "", INFINITY,
                  format_string("%s×", format_compact(ticks.items[i])));
    }
    draw_line(out, unit_x, TOP - 2, unit_x, bottom, "mark");
    for (size_t i = 0; i < p->points.count; i++) {
        const point *bar = &p->points.items[i];
        const double y = TOP + LINE_HEIGHT * ((double)i + 0.5),
                     end = map_to_axis(p->x, bar->speedup.value);
        draw_text(out, NAME_WIDTH - 4, y + 4, "end", "", NAME_WIDTH - 4,
                  p->solvers.items[bar->solver]);
        draw_box(out, fmin(unit_x, end), y - 6, fmax(fabs(end - unit_x), 1), 12,
                 format_series_style("bar", bar->solver));
        if (is_drawable(bar->speedup.low) && is_drawable(bar->speedup.high))
            draw_line(out, fmax(map_to_axis(p->x, bar->speedup.low), p->x.first), y,
                      fmin(map_to_axis(p->x, bar->speedup.high), p->x.last), y, "whisker");
        draw_text(out, DRAWING_WIDTH, y + 4, "end", "ink", VALUE_WIDTH,
                  format_string("%.*f×", bar->speedup.value < 10 ? 2 : 1, bar->speedup.value));
    }
    return bottom + 17;
}

static chart draw_speedup_chart(const run_result *run, string_list solvers, group_span groups)
{
    const string_list timed = list_timed_solvers(run, &groups);
    const char *unit_solver = choose_unit_solver(run, timed);
    plot unfiltered = {run, solvers},
         p = {run, solvers, .x = {NAME_WIDTH + 4, DRAWING_WIDTH - VALUE_WIDTH, 0.6, 1.7}};
    add_points(&unfiltered, groups, unit_solver);
    FOR_EACH (candidate, unfiltered.points) {
        if (is_drawable(candidate->speedup.value) &&
            (timed.count == 1 || strcmp(solvers.items[candidate->solver], unit_solver) != 0)) {
            APPEND(p.points, *candidate);
            extend_axis(&p.x, candidate->speedup.value);
        }
    }
    return add_family_panels((chart){format_string("Speed-up over %s at N = %s", unit_solver,
                                                   format_count(groups.items->floors)),
                                     "Right is faster. A line is a 95% interval."},
                             &p, draw_speedups);
}

static void draw_grid(FILE *out, const plot *p)
{
    const tick_list sizes = choose_ticks(p->x), times = choose_ticks(p->y);
    for (size_t i = 0; i < sizes.count; i++)
        draw_text(out, map_to_axis(p->x, sizes.items[i]), PLOT_BOTTOM + 15, "middle", "", INFINITY,
                  format_compact(sizes.items[i]));
    for (size_t i = 0; i < times.count; i++) {
        const double y = map_to_axis(p->y, times.items[i]);
        draw_line(out, p->x.first, y, p->x.last, y, "rule");
        draw_text(out, p->x.first - 4, y + 4, "end", "", p->x.first,
                  format_compact(times.items[i]));
    }
    for (size_t level = 0; level < COUNT_OF(p->run->context.cache_bytes); level++) {
        const double x =
            map_to_axis(p->x, (double)p->run->context.cache_bytes[level] / sizeof(uint32_t));
        if (x >= p->x.first && x <= p->x.last) {
            draw_line(out, x, p->y.last, x, PLOT_BOTTOM, "mark dashes2");
            draw_text(out, x, p->y.last - 3, "middle", "", INFINITY,
                      format_string("L%zu", level + 1));
        }
    }
}

static double draw_scaling(FILE *out, const plot *p)
{
    draw_grid(out, p);
    FOR_EACH (dot, p->points) {
        const point *previous = dot; /* the same solver at the next smaller size */
        FOR_EACH (other, p->points)
            if (other->solver == dot->solver && other->floors < dot->floors &&
                (previous == dot || other->floors > previous->floors))
                previous = other;
        const double x = map_to_axis(p->x, dot->floors), y = map_to_axis(p->y, dot->time_per_floor);
        draw_line(out, map_to_axis(p->x, previous->floors),
                  map_to_axis(p->y, previous->time_per_floor), x, y,
                  format_series_style("curve", dot->solver));
        draw_box(out, x - 2, y - 2, 4, 4, format_series_style("bar", dot->solver));
    }
    return PLOT_BOTTOM + 20;
}

static drawing draw_legend(string_list solvers)
{
    string_builder shapes;
    FILE *out = begin_string(&shapes);
    double y = 0;
    for (size_t i = 0; i < solvers.count; i++) {
        const double x = i % 2 ? DRAWING_WIDTH / 2.0 : 0;
        y += i % 2 ? 0 : LINE_HEIGHT;
        draw_line(out, x, y - 4, x + 28, y - 4, format_series_style("curve", i));
        draw_text(out, x + 34, y, "start", "ink", DRAWING_WIDTH / 2.0 - 40, solvers.items[i]);
    }
    return (drawing){"Solvers", y + 10, end_string(&shapes)};
}

static chart draw_scaling_chart(const run_result *run, string_list solvers)
{
    plot unfiltered = {run, solvers},
         p = {run, solvers, .x = {44, DRAWING_WIDTH - 12}, .y = {PLOT_BOTTOM, TOP + 8}};
    const group_span_list sizes = split_groups_by_size(run);
    FOR_EACH (groups, sizes)
        add_points(&unfiltered, *groups, get_baseline(run));
    FOR_EACH (candidate, unfiltered.points) {
        if (is_drawable(candidate->time_per_floor) && is_drawable(candidate->floors)) {
            APPEND(p.points, *candidate);
            extend_axis(&p.x, candidate->floors);
            extend_axis(&p.y, candidate->time_per_floor);
        }
    }
    chart c = {"ns/floor, as N grows", "Lower is faster. At L1, L2 or L3, K fills that cache."};
    APPEND(c.panels, draw_legend(solvers));
    return add_family_panels(c, &p, draw_scaling);
}

static drawing draw_histogram(const case_group *group)
{
    enum { BASE = 100, MAX_BAR_HEIGHT = 64, BAR_LABEL_WIDTH = 30 };
    const size_t bin_count = count_answer_bins(group);
    const double step = DRAWING_WIDTH / (double)bin_count;
    const char *title = format_string("%s, N = %s", group->family, format_count(group->floors));
    string_builder shapes;
    FILE *out = begin_string(&shapes);
    draw_text(out, 0, 14, "start", "heading", DRAWING_WIDTH, title);
    draw_line(out, 0, BASE, DRAWING_WIDTH, BASE, "rule");
    for (size_t bin = 0; bin < bin_count; bin++) {
        const double fraction = (double)group->histogram[bin] / (double)group->cases,
                     left = (double)bin * step;
        draw_box(out, left + 1, BASE - MAX_BAR_HEIGHT * fraction, step - 2,
                 MAX_BAR_HEIGHT * fraction, bin ? "bar series7" : "bar series0");
        if (fraction >= (step >= BAR_LABEL_WIDTH ? 0.005 : 0.34))
            draw_text(out, fmax(left + step / 2, 16), BASE - MAX_BAR_HEIGHT * fraction - 3,
                      "middle", "", INFINITY, format_string("%.0f%%", 100 * fraction));
        if (bin % (size_t)ceil(BAR_LABEL_WIDTH / step) == 0)
            draw_text(out, left + step / 2, BASE + 14, "middle", "", INFINITY,
                      bin < 2 ? (bin ? "0" : "-1") : format_compact(ldexp(1, (int)bin - 2)));
    }
    return (drawing){title, BASE + 18, end_string(&shapes)};
}

chart_list draw_timing_charts(const run_result *run)
{
    const string_list solvers = list_timed_solvers(run, NULL);
    chart_list charts = {0};
    if (solvers.count == 0)
        return charts;
    const bool is_pair = run->geomeans.count == 1 && solvers.count == 2,
               has_series = run->series.entries.count > 0;
    if (is_pair || has_series)
        APPEND(charts, has_series ? draw_series_chart(run) : draw_pair_chart(run));
    if (run->growth.count > 0)
        APPEND(charts, draw_scaling_chart(run, solvers));
    const group_span_list sizes = split_groups_by_size(run);
    FOR_EACH (groups, sizes) {
        chart speedups = draw_speedup_chart(run, solvers, *groups);
        speedups.is_folded = run->growth.count > 0 || has_series;
        if (speedups.panels.count > 0 && !is_pair)
            APPEND(charts, speedups);
    }
    chart answers = {"Answers", "Each bar has the answers from its label up to twice that.",
                     .is_folded = true};
    FOR_EACH (group, run->groups)
        if (group->cases > 0)
            APPEND(answers.panels, draw_histogram(group));
    APPEND(charts, answers);
    return charts;
}
