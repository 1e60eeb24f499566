/* With LIFT_BUILD_JUDGE=OFF, the judge's commands and documents only report that they are missing.
 */
#include "bench/judge/entry.h"

#define OMITTED " was left out of this build; rebuild with -DLIFT_BUILD_JUDGE=ON"

/* So that an earlier report is invalidated, as after any other error. */
static const option_help options[] = {REPORT_HELP, {0}};

static const subcommand commands[] = {
    {.name = "judge", .options = options, .unavailable_reason = "the command 'judge'" OMITTED},
    {.name = "suite", .options = options, .unavailable_reason = "the command 'suite'" OMITTED},
    {.name = "validate",
     .options = options,
     .unavailable_reason = "the command 'validate'" OMITTED},
};

static bool reject_document(const json_t * /* document */, error *err)
{
    return FAIL(err, "the command that wrote this result" OMITTED);
}

static const document_kind document_kinds[] = {
    {.name = "judge", .check = reject_document},
    {.name = "suite", .check = reject_document},
    {.name = "validation", .check = reject_document},
    {0},
};

const component judge_component = {
    .commands = (const subcommand *const[]){&commands[0], &commands[1], &commands[2], NULL},
    .document_kinds = document_kinds,
};
