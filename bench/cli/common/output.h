/* The destinations and formats of a command's report, and its exit code. */
#ifndef LIFT_OUTPUT_H
#define LIFT_OUTPUT_H

#include "bench/cli/common/options.h"
#include "bench/report/format/formats.h"

static const option OPTION_DETAILS = {.name = "details"};
static const option OPTION_FORMAT = {"format", "NAME"};
static const option OPTION_HTML = {"html", "FILE"};
static const option OPTION_JUNIT = {"junit", "FILE"};
static const option OPTION_SVG = {"svg", "FILE"};

/* clang-format off */
#define FORMAT_HELP {&OPTION_FORMAT, "table, json, csv or markdown (table)"}
#define REPORT_HELP FORMAT_HELP, \
    {&OPTION_HTML, "also write a self-contained page; - is standard output"}, \
    {&OPTION_JUNIT, "also write JUnit XML; - is standard output"}
#define SVG_HELP {&OPTION_SVG, "also write the main chart of the timings; - is standard output"}
#define DETAILS_HELP {&OPTION_DETAILS, "show every row in the table format too"}
/* clang-format on */

typedef enum exit_code {
    EXIT_OK,
    EXIT_FINDING,
    EXIT_ERROR,
    EXIT_ICPC_VALID = 42, /* an input validator's codes */
    EXIT_ICPC_INVALID,
    EXIT_INTERRUPTED = 130
} exit_code;

typedef enum report_format {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
    FORMAT_JUNIT,
    FORMAT_SVG,
    FORMAT_COUNT
} report_format;

typedef struct report_file {
    const char *path;
    report_format format;
    const option *option; /* that requests it */
} report_file;

typedef struct output_config {
    report_format stdout_format;
    bool shows_details;
    LIST_OF(report_file) files;
} output_config;

output_config parse_output_config(option_parser *parser);

/* The file that is written for `path`, with symbolic links resolved. */
const char *resolve_report_path(const char *path);

/* Neither accepts an existing file unless it is empty or a report in the same format. */
[[nodiscard]] bool check_report_file(const report_file *file, error *err);
[[nodiscard]] bool write_report_file(const report_file *file, const report *content, error *err);

/* Replaces each existing report with one which says that `command` did not finish. However the run
 * ends, it then leaves no stale pass. */
[[nodiscard]] bool invalidate_reports(const output_config *output, const char *command, error *err);

/* Writes `content` to standard output and to each file, and returns its exit code. */
[[nodiscard]] exit_code write_reports(const output_config *output, report content, error *err);

#endif
