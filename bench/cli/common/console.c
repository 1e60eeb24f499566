#include "bench/cli/common/console.h"

#include "support/clock.h"
#include "support/printable.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

enum { BAR_WIDTH = 24, DEFAULT_COLUMNS = 80 };

static bool bar_is_shown;

void clear_progress(void)
{
    if (bar_is_shown)
        fputs("\r\033[K", stderr);
    bar_is_shown = false;
}

void print_diagnostic(const char *format, ...)
{
    string_builder message;
    va_list values;
    va_start(values, format);
    vfprintf(begin_string(&message), format, values);
    va_end(values);
    const char *text = end_string(&message);
    clear_progress();
    fprintf(stderr, "bench: %s%s", escape_lines(text, strlen(text)),
            has_suffix(text, "\n") ? "" : "\n");
}

terminal detect_terminal(FILE *stream)
{
    const char *type = getenv("TERM"), *no_colour = getenv("NO_COLOR");
    struct winsize size = {0};
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0)
        return (terminal){0};
    const bool is_dumb = type && strcmp(type, "dumb") == 0;
    return (terminal){.columns = size.ws_col ? size.ws_col : DEFAULT_COLUMNS,
                      .colour = !is_dumb && !(no_colour && *no_colour)};
}

void show_progress(const char *stage, double fraction)
{
    static double start_time, next_time;
    const double time = get_monotonic_time();
    if (time < next_time)
        return;
    const bool has_bar = detect_terminal(stderr).colour, is_first = next_time == 0;
    start_time = is_first ? time : start_time;
    next_time = time + (!has_bar ? (is_first ? 1.8 : 10) : is_first ? 0.5 : 0.1);
    fraction = fmax(0, fmin(fraction, 0.99));
    if (!is_first && has_bar)
        fprintf(stderr, "\r[%-*.*s] %3.0f%% %s, %.0f s\033[K", BAR_WIDTH,
                (int)(fraction * BAR_WIDTH), "########################", 100 * fraction, stage,
                time - start_time);
    else if (!is_first)
        fprintf(stderr, "bench: %s, %.0f%% after %.0f s\n", stage, 100 * fraction,
                time - start_time);
    bar_is_shown = has_bar && !is_first;
}

static void print_note(void * /* context */, const char *file, text_place position,
                       const char *message)
{
    print_diagnostic("%s:%" PRIu64 ": note: %s", file, position.line, message);
}

const listener note_printer = {.note = print_note};

static void collect_note(void *context, const char *file, text_place position, const char *message)
{
    APPEND(*(string_list *)context,
           format_string("%s:%" PRIu64 ": %s", file, position.line, message));
}

listener make_note_collector(string_list *notes)
{
    return (listener){.note = collect_note, .context = notes};
}
