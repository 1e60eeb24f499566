#include "bench/harness/fuzz/line_coverage.h"

#include "bench/toolchain/crash_site.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

typedef struct code_line {
    const char *file;
    uint64_t number;
    bool ran;
} code_line;

typedef LIST_OF(code_line) line_list;

/* A tool reads only its own compiler's data, so one with that version in its name comes first. */
static bool run_coverage_tool(const plugin_spec *spec, const char *name, unsigned version,
                              const char *options, string_list operands, string_list *report,
                              error *err)
{
    const char *path = find_executable(format_string("%s-%u", name, version));
    string_list argv = {};
    APPEND(argv, path ? path : find_executable(name));
    append_strings(&argv, split_string(options, " "));
    append_strings(&argv, operands);
    string_list lines = {};
    const bool ok = (argv.items[0] || FAIL(err, "%s is not installed", name)) &&
                    read_tool_lines(argv, &(tool_options){spec->directory}, &lines, err);
    append_strings(report, lines);
    return ok;
}

static bool collect_report(const plugin_spec *spec, const char *library, string_list *report,
                           error *err)
{
    const char *directory = path_dirname(library), *merged = path_join(directory, "all.profdata");
    string_list files = {}, gcov_files = {}, merge_operands = {}, export_operands = {};
    if (!files_collect(directory, &files, NULL, err))
        return false;
    APPEND(merge_operands, merged);
    FOR_EACH (file, files) {
        if (path_has_extension(*file, ".gcda"))
            APPEND(gcov_files, *file);
        if (path_has_extension(*file, ".profraw"))
            APPEND(merge_operands, *file);
    }
    APPEND(export_operands, merged);
    APPEND(export_operands, library);
    const compiler_identity linker = plugin_identify_linker(spec);
    const unsigned llvm = linker.is_clang ? linker.version : plugin_get_rust_llvm_version(spec);
    return (gcov_files.count == 0 ||
            run_coverage_tool(spec, "gcov", linker.version, "--stdout", gcov_files, report, err)) &&
           (merge_operands.count == 1 ||
            (run_coverage_tool(spec, "llvm-profdata", llvm, "merge -o", merge_operands, report,
                               err) &&
             run_coverage_tool(spec, "llvm-cov", llvm, "export -format=lcov -instr-profile",
                               export_operands, report, err)));
}

/* gcov writes "-: 0:Source:PATH" and "COUNT: LINE:TEXT"; lcov has "SF:PATH" and "DA:LINE,COUNT". */
static line_list parse_report(string_list report)
{
    line_list lines = {};
    const char *file = NULL;
    char *end;
    FOR_EACH (text, report) {
        const char *first = *text + strspn(*text, " "), *second = strchrnul(first, ':');
        const uint64_t number = strtoull(second + (*second != '\0'), &end, 10);
        const bool is_lcov_file = strncmp(first, "SF:", 3) == 0;
        if (is_lcov_file || (number == 0 && strncmp(end, ":Source:", 8) == 0)) {
            const char *path = is_lcov_file ? first + 3 : end + 8;
            file = is_own_source(path) ? source_name(format_string("%s", path)) : NULL;
        } else if (file && strncmp(first, "DA:", 3) == 0) {
            APPEND(lines, (code_line){file, number, strcmp(end, ",0") != 0});
        } else if (file && number > 0 && *end == ':' && strchr("123456789#=", *first) &&
                   end[strspn(end, ": \t\r};")]) { /* a lone brace only runs destructors */
            APPEND(lines, (code_line){file, number, !strchr("#=", *first)});
        }
    }
    return lines;
}

/* A line has a record for each template instance and source file. Those that ran come first. */
static int compare_lines(const void *one, const void *other)
{
    const code_line *a = one, *b = other;
    const int files = strcmp(a->file, b->file);
    return files                    ? files
           : a->number != b->number ? (a->number < b->number ? -1 : 1)
                                    : b->ran - a->ran;
}

/* Comments and blank lines between two lines that never ran are listed with them. */
bool list_unreached_lines(const solver_state *solver, source_line_list *unreached, error *err)
{
    const char *library = solver->builds[BUILD_COVERAGE].library;
    if (!library)
        return FAIL(err, "it does not build or load with -O0 and coverage instrumentation");
    string_list report = {};
    const bool ok = collect_report(&solver->config->plugin.spec, library, &report, err);
    const line_list lines = ok ? parse_report(report) : (line_list){};
    if (lines.count == 0)
        return ok && FAIL(err, "its coverage build wrote no data");
    qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    code_line last = {.file = ""};
    FOR_EACH (line, lines) {
        const bool is_same_file = strcmp(line->file, last.file) == 0;
        if (is_same_file && line->number == last.number)
            continue;
        for (uint64_t number = is_same_file && !last.ran ? last.number + 1 : line->number;
             number <= line->number && !line->ran; number++)
            APPEND(*unreached, (source_line){line->file, number});
        last = *line;
    }
    return true;
}
