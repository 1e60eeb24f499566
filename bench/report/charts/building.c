#include "bench/report/charts/charts.h"

#include <math.h>

enum { MAX_HEIGHT = 640, FLOOR_HEIGHT = 32, TEXT_HEIGHT = 13, HALF_WIDTH = 46 };

static const double CENTER_X = DRAWING_WIDTH / 2.0;

typedef struct layout {
    FILE *out;
    double floors, floor_height;
} layout;

static double get_floor_y(layout frame, double floor)
{
    return 8 + (frame.floors - floor + 0.5) * frame.floor_height;
}

/* A move up arcs to the right, and a move down to the left. */
static void draw_move(layout frame, double from, double to, bool is_pressed)
{
    const double side = to > from ? 1 : -1, edge_x = CENTER_X + side * HALF_WIDTH,
                 control_x = edge_x + side * (24 + 115 * sqrt(fabs(to - from) / frame.floors)),
                 start = get_floor_y(frame, from), end = get_floor_y(frame, to);
    if (to < 1 || to > frame.floors || to == from)
        return;
    fprintf(frame.out, "<path d=\"M%.0f %.1fC%.0f %.1f %.0f %.1f %.0f %.1f\" class=\"%s\"%s/>\n",
            edge_x, start, control_x, start, control_x, end, edge_x, end,
            is_pressed ? "curve series7" : "move",
            frame.floor_height < TEXT_HEIGHT ? " style=\"stroke-width:.7\"" : "");
    if (is_pressed && frame.floor_height >= TEXT_HEIGHT)
        fprintf(frame.out, "<path d=\"M%.0f %.1fl%.0f -4v8z\" class=\"bar series7\"/>\n", edge_x,
                end, 9 * side);
}

static void draw_floor(layout frame, double floor, double jump, const char *label)
{
    const double y = get_floor_y(frame, floor);
    if (frame.floor_height >= TEXT_HEIGHT || *label) {
        draw_box(frame.out, CENTER_X - HALF_WIDTH, y - frame.floor_height / 2, 2 * HALF_WIDTH,
                 fmax(frame.floor_height, 2), *label ? "floor end" : "floor");
        draw_text(frame.out, CENTER_X - HALF_WIDTH + 4, y + 4, "start", "ink", HALF_WIDTH,
                  format_string("%.0f %s", floor, label));
        draw_text(frame.out, CENTER_X + HALF_WIDTH - 4, y + 4, "end", "ink", HALF_WIDTH,
                  format_string("K=%.0f", jump));
    }
    draw_move(frame, floor, floor + jump, false);
    draw_move(frame, floor, floor - jump, false);
}

drawing draw_shown_building(const finding *failure, const char **caption)
{
    const lift_case *building = &failure->shown_building;
    if (building->floors == 0)
        return (drawing){};
    const bool is_trivial = building->from == building->to;
    string_builder shapes;
    const layout frame = {.out = begin_string(&shapes),
                          .floors = building->floors,
                          .floor_height =
                              fmin(FLOOR_HEIGHT, MAX_HEIGHT / (double)building->floors)};
    draw_box(frame.out, CENTER_X - HALF_WIDTH, 8, 2 * HALF_WIDTH, frame.floors * frame.floor_height,
             "floor");
    for (uint32_t i = 0; i < building->floors; i++)
        draw_floor(frame, i + 1, building->k[i],
                   i == building->from ? (is_trivial ? "A=B" : "A")
                   : i == building->to ? "B"
                                       : "");
    const uint32_t *route = failure->route_floors.items;
    for (size_t i = 1; i < failure->route_floors.count; i++)
        draw_move(frame, route[i - 1] + 1.0, route[i] + 1.0, true);
    *caption = is_trivial ? "A is B, so no press is needed."
               : failure->route_floors.count > 0
                   ? "The shortest route is blue. Moves up are on the right."
               : failure->expected ? "No route leads from A to B."
                                   : "Moves up are on the right.";
    return (drawing){.title = "The building",
                     .height = frame.floors * frame.floor_height + 16,
                     .shapes = end_string(&shapes)};
}
