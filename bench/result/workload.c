#include "bench/result/workload.h"

#include <string.h>

enum { MEASUREMENT_FIELD_COUNT = 3 }; /* the leading fields, which MATCH_MEASUREMENT checks */

#define SETTING(member) MEMBER(workload_identity, member)
#define SETTING_AS(type, member) MEMBER_AS(type, workload_identity, member)

const field workload_fields[] = {
    {"input", SETTING_AS(FIELD_HEX, input_digest), "input digest", .is_optional = true},
    {"timing_method", SETTING_AS(FIELD_LINES, timing_method), "timing method"},
    {"isa", SETTING(instruction_set), "instruction set"},
    {"mode", SETTING(mode), "mode"},
    {"n", SETTING(sizes), "list of sizes"},
    {"cases", SETTING_AS(FIELD_LIMIT, case_count), "case count"},
    {"families", SETTING(families), "list of families"},
    {"batch", SETTING(batch_size), "batch size", .is_optional = true},
    {"exhaustive", SETTING(exhaustive_floors), "exhaustive bound", .is_optional = true},
    {"time", SETTING(search_seconds), "search time", .is_optional = true},
    {"seed", SETTING_AS(FIELD_DECIMAL, seed), "seed"},
    {"solvers", SETTING(solvers), "list of solvers"},
    {"version", SETTING(version), "release"},
    {},
};

static const char *format_setting(const field *setting, const workload_identity *identity)
{
    return replace_all(format_field(setting, identity, UNIT_PLAIN), "\n", ",");
}

bool check_same_setting(run_pair pair, const char *name, const char *first, const char *second,
                        error *err)
{
    return strcmp(first, second) == 0 ||
           FAIL(err, "different workloads: the %s is %s in %s, but %s in %s", name,
                *first ? first : "not set", pair.paths[0], *second ? second : "not set",
                pair.paths[1]);
}

bool check_same_workload(run_pair pair, workload_match match, error *err)
{
    const field *end = match == MATCH_ALL ? NULL : workload_fields + MEASUREMENT_FIELD_COUNT;
    for (const field *setting = workload_fields; setting->key && setting != end; setting++)
        if (!check_same_setting(pair, format_string("%s ('%s')", setting->heading, setting->key),
                                format_setting(setting, &pair.runs[0]->identity),
                                format_setting(setting, &pair.runs[1]->identity), err))
            return false;
    return true;
}

const char *format_workload(const workload_identity *identity)
{
    string_list settings = {};
    for (const field *setting = workload_fields; setting->key; setting++)
        if (*format_setting(setting, identity))
            APPEND(settings,
                   format_string("%s=%s", setting->key, format_setting(setting, identity)));
    return join_strings(settings, " ");
}
