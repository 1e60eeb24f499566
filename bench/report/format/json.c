/* A report's result as JSON. docs/formats.md describes the keys. */
#include "bench/report/format/formats.h"
#include "bench/report/json/field_json.h"
#include "bench/report/schema.h"
#include "bench/result/workload.h"
#include "support/printable.h"

#include <math.h>

static json_t *append_object(json_t *array, json_t *object)
{
    json_array_append_new(array, object);
    return object;
}

/* The caches are in Google Benchmark's form. */
static json_t *encode_context(const run_result *run)
{
    const run_context *context = &run->context;
    json_t *object = write_fields(json_object(), context_fields, context);
    if (run->is_fuzz || run->uses_medians)
        return object;
    json_object_set_new(object, "load", json_real(isfinite(context->load) ? context->load : 0));
    json_t *caches = json_add_array(object, "caches");
    for (size_t i = 0; i < COUNT_OF(context->cache_bytes); i++)
        if (context->cache_bytes[i] > 0)
            append_object(caches,
                          json_pack("{s:s, s:i, s:I}", "type", i ? "Unified" : "Data", "level",
                                    (int)i + 1, "size", (json_int_t)context->cache_bytes[i]));
    return object;
}

static void add_timings(json_t *document, const run_result *run)
{
    set_text(document, "statistic", run->uses_medians ? "median" : "mean");
    if (!run->is_one_process)
        set_text(document, "sample_unit", "process");
    if (run->is_gate)
        json_object_set_new(document, "threshold", json_real(run->threshold));
    if (run->has_row_threshold)
        json_object_set_new(document, "row_threshold", json_real(run->row_threshold));
    write_fields(document, run_timing_fields, run);
    json_t *groups = json_add_array(document, "families"),
           *rows = json_add_array(document, "benchmarks");
    FOR_EACH (group, run->groups) {
        json_t *object = append_object(groups, write_fields(json_object(), group_fields, group));
        json_t *histogram = json_add_array(object, "histogram");
        for (size_t bin = 0; bin < count_answer_bins(group); bin++)
            json_array_append_new(histogram, json_integer((json_int_t)group->histogram[bin]));
        FOR_EACH (row, group->rows) {
            const char *name = escape_text(format_row_name(group, row));
            object =
                append_object(rows, json_pack("{s:s, s:s, s:s, s:s}", "name", name, "run_name",
                                              name, "run_type", "iteration", "time_unit", "ns"));
            write_fields(object, timing_fields, &(run_record){.group = *group, .timing = *row});
        }
    }
}

static json_t *encode_run(const run_result *run)
{
    json_t *document =
        write_fields(create_document(run->is_fuzz ? "fuzz" : "timing"), run_fields, run);
    if (!run->workload)
        set_text(document, "workload", escape_text(format_workload(&run->identity)));
    json_object_set_new(document, "workload_identity",
                        write_fields(json_object(), workload_fields, &run->identity));
    json_object_set_new(document, "context", encode_context(run));
    json_t *solvers = json_add_array(document, "solvers"),
           *failures = json_add_array(document, "failures");
    FOR_EACH (solver, run->solvers) {
        json_t *object = write_fields(append_object(solvers, json_object()), solver_fields,
                                      &(run_record){.solver = *solver});
        if (solver->finding.verdict != VERDICT_AC)
            write_fields(append_object(failures, json_copy(object)), finding_fields,
                         &solver->finding);
    }
    if (!run->is_fuzz)
        add_timings(document, run);
    return document;
}

static json_t *encode_comparison(const comparison *result)
{
    json_t *document = write_fields(create_document("comparison"), comparison_fields, result);
    if (result->allows_unclear) /* release 1.0 is recognised by the absence of this key */
        json_object_del(document, "geomeans");
    return document;
}

void write_json(FILE *out, const report *r)
{
    json_t *document = r->run          ? encode_run(r->run)
                       : r->comparison ? encode_comparison(r->comparison)
                       : r->listing
                           ? write_fields(create_document("list"), listing_fields, r->listing)
                           : json_incref(r->json);
    json_dumpf(document, out, JSON_INDENT(1) | JSON_REAL_PRECISION(7));
    fputc('\n', out);
    json_decref(document);
}
