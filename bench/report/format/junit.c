/* A report's checks as JUnit XML. Reporters show a failure's body. GitLab keeps one case for each
 * suite, class and name, over all the files of a job and of its parallel copies. */
#include "bench/report/format/formats.h"
#include "support/printable.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <xxhash.h>

enum { MAX_CLASS_BYTES = 120 };

static const char *escape_attribute(const char *text)
{
    return escape_markup(escape_text(text ? text : ""));
}

/* The class name distinguishes runs and shards, and stays the same between repeats. */
static const char *format_class_name(const report *r)
{
    const char *name = r->scope ? r->scope : r->command ? r->command : r->title;
    return strlen(name) <= MAX_CLASS_BYTES
               ? name
               : format_string("%s %016" PRIx64, r->title, XXH3_64bits(name, strlen(name)));
}

static void write_check(FILE *out, const char *class, const char *name, const check *test_case)
{
    fprintf(out, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.6f\"", class, name,
            test_case->seconds);
    if (!test_case->failure && test_case->notes.count == 0) {
        fputs("/>\n", out);
        return;
    }
    fputs(">\n", out);
    const char *element = test_case->is_error ? "error" : "failure";
    if (test_case->failure)
        fprintf(out, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", element, test_case->failure,
                escape_attribute(test_case->message), escape_markup(test_case->details), element);
    if (test_case->notes.count > 0)
        fprintf(out, "      <system-out>%s</system-out>\n",
                escape_markup(join_strings(test_case->notes, "\n")));
    fputs("    </testcase>\n", out);
}

void write_junit(FILE *out, const report *r)
{
    size_t failures = 0, errors = 0;
    for (size_t i = 0; i < r->checks.count; i++)
        *(r->checks.items[i].is_error ? &errors : &failures) += r->checks.items[i].failure != NULL;
    const char *totals =
        format_string("name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\"",
                      r->title, r->checks.count, failures, errors, r->seconds);
    fprintf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite %s>\n",
            totals, totals);
    const char *class = escape_attribute(format_class_name(r));
    json_t *used_names = json_object();
    for (size_t i = 0; i < r->checks.count; i++) {
        const char *name = escape_attribute(r->checks.items[i].name);
        while (json_object_get(used_names, name))
            name = format_string("%s (%zu)", name, i + 1);
        json_object_set_new(used_names, name, json_true());
        write_check(out, class, name, &r->checks.items[i]);
    }
    json_decref(used_names);
    string_list lines = CELLS(r->verdict);
    for (size_t i = 0; i < r->causes.count; i++)
        APPEND(lines, format_program_group(&r->causes.items[i]));
    append_strings(&lines, r->notes);
    fprintf(out, "    <system-out>%s</system-out>\n  </testsuite>\n</testsuites>\n",
            escape_markup(join_strings(lines, "\n")));
}
