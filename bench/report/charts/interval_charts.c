/* Charts with one speed-up and its interval on each row. */
#include "bench/report/charts/charts.h"

#include <math.h>
#include <string.h>

enum {
    ROW_HEIGHT = 20,
    LABEL_WIDTH = 112,
    SPEEDUP_WIDTH = 46,
    MIN_TICK_DISTANCE = 38,
    ROWS_TOP = 6
};

typedef struct interval_row {
    const char *label;
    estimate speedup;
    change_kind change;
    double limit; /* the lowest speed-up that passes, or 0 */
} interval_row;

typedef LIST_OF(interval_row) interval_rows;

static axis fit_axis(interval_rows rows)
{
    axis x = {LABEL_WIDTH + 4, DRAWING_WIDTH - SPEEDUP_WIDTH, .min = 0.97, .max = 1.03,
              .margin = 0.01};
    FOR_EACH (row, rows) {
        extend_axis(&x, row->speedup.value);
        extend_axis(&x, fmax(row->speedup.low, row->speedup.value / 1.5));
        extend_axis(&x, fmin(row->speedup.high, row->speedup.value * 1.5));
        extend_axis(&x, row->limit);
    }
    return x;
}

/* The roundest values first, as far as their labels do not collide. */
static void draw_ticks(FILE *out, axis x, double bottom)
{
    static const double values[] = {1,   100, 0.01, 10,  0.1, 2,   0.5,  5,    0.2,  1.5,
                                    0.8, 1.2, 0.9,  1.1, 0.7, 0.6, 0.95, 1.05, 0.98, 1.02};
    tick_list drawn = {};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const double position = map_to_axis(x, values[i]);
        bool fits = position >= x.first && position <= x.last;
        FOR_EACH (other, drawn)
            fits &= fabs(position - *other) >= MIN_TICK_DISTANCE;
        if (!fits)
            continue;
        APPEND(drawn, position);
        draw_line(out, position, ROWS_TOP, position, bottom, i == 0 ? "mark" : "rule");
        draw_text(out, position, bottom + 13, "middle", "", INFINITY,
                  format_string("%g×", values[i]));
    }
}

static chart draw_intervals(const char *title, const char *caption, interval_rows rows)
{
    const axis x = fit_axis(rows);
    const double bottom = ROWS_TOP + ROW_HEIGHT * (double)rows.count;
    string_builder shapes;
    FILE *out = begin_string(&shapes);
    draw_ticks(out, x, bottom);
    FOR_EACH (row, rows) {
        const double y = ROWS_TOP + ROW_HEIGHT * ((double)(row - rows.items) + 0.5);
        const char *series = row->change == CHANGE_SLOWER    ? "series5"
                             : row->change >= CHANGE_UNCLEAR ? "series0"
                             : row->change == CHANGE_FASTER  ? "series2"
                                                             : "series7";
        draw_text(out, LABEL_WIDTH - 4, y + 4, "end", row->change == CHANGE_SLOWER ? "failing" : "",
                  LABEL_WIDTH - 4, row->label);
        if (row->limit > 0)
            draw_line(out, map_to_axis(x, row->limit), y - ROW_HEIGHT / 2.0,
                      map_to_axis(x, row->limit), y + ROW_HEIGHT / 2.0, "limit series5");
        if (is_drawable(row->speedup.low) && is_drawable(row->speedup.high))
            draw_line(out, fmax(map_to_axis(x, row->speedup.low), x.first), y,
                      fmin(map_to_axis(x, row->speedup.high), x.last), y,
                      format_string("curve %s", series));
        if (is_drawable(row->speedup.value))
            draw_box(out, map_to_axis(x, row->speedup.value) - 3, y - 5, 6, 10,
                     format_string("bar %s", series));
        draw_text(out, DRAWING_WIDTH, y + 4, "end",
                  row->change == CHANGE_SLOWER ? "failing" : "ink", SPEEDUP_WIDTH,
                  is_drawable(row->speedup.value) ? format_string("%.2f×", row->speedup.value)
                                                  : "-");
    }
    chart c = {title, caption};
    APPEND(c.panels, (drawing){title, bottom + 18, end_string(&shapes)});
    return c;
}

chart draw_pair_chart(const run_result *run)
{
    const change *mean = run->geomeans.items;
    const bool has_sizes = split_groups_by_size(run).count > 1;
    interval_rows rows = {};
    APPEND(rows, (interval_row){"geometric mean", mean->speedup, mean->kind,
                                run->is_gate ? 1 / (1 + run->threshold) : 0});
    FOR_EACH (group, run->groups) {
        const timing_row *row = find_row(group, mean->name);
        if (row)
            APPEND(rows, (interval_row){has_sizes ? format_string("%s, %s", group->family,
                                                                  format_count(group->floors))
                                                  : group->family,
                                        row->speedup, row->change,
                                        run->is_gate ? 1 / (1 + get_row_threshold(run)) : 0});
    }
    return draw_intervals(format_string("Speed-up of %s over %s", mean->name, run->baseline),
                          run->is_gate ? "With 95% intervals. The dashed line is the threshold."
                                       : "Right is faster. A line is a 95% interval.",
                          rows);
}

chart draw_series_chart(const run_result *run)
{
    const series_entry_list entries = sort_series(&run->series);
    const bool is_history = run->series.is_history;
    interval_rows rows = {};
    FOR_EACH (entry, entries) {
        const char *value = strchr(entry->name, '=');
        APPEND(rows,
               (interval_row){value && !strchr(value, ',') && !is_history ? value + 1 : entry->name,
                              entry->speedup, entry->change});
    }
    const char *first = entries.items->name;
    return draw_intervals(
        is_history           ? "Speed by commit, oldest first"
        : strchr(first, ',') ? "Speed by value"
                             : format_string("Speed by %.*s", (int)strcspn(first, "="), first),
        is_history ? "Orange is slower than the commit before." : "Orange is slower than the best.",
        rows);
}
