#include "bench/judge/entry.h"

#include "bench/judge/cli/commands.h"
#include "bench/judge/report/reports.h"
#include "bench/judge/testset/package_rules.h"

static bool must_be_invalid(const char *path)
{
    return package_rules_for(path).must_be_invalid;
}

static const document_kind document_kinds[] = {
    {.name = "judge", .check = check_judge, .make_report = judge_report},
    {.name = "suite", .check = check_suite, .make_report = suite_report},
    {.name = "validation", .check = check_validation, .make_report = validation_report},
    {0},
};

const component judge_component = {
    .commands =
        (const subcommand *const[]){&judge_command, &suite_command, &validate_command, NULL},
    .document_kinds = document_kinds,
    .input_filter = {.is_metadata = is_package_part, .must_be_invalid = must_be_invalid},
};
