/* A compiler in a sandbox. */
#include "bench/judge/sandbox/sandbox.h"

static pid_t start(void *context, command to_run, const char *temporary_folder, error *err)
{
    sandbox *box = context;
    const string_list others = box->writable;
    box->writable = split_string(temporary_folder, "");
    append_strings(&box->writable, others);
    sandbox_allow_tool(box, to_run.argv);
    sandbox_allow_words(box, to_run.argv);
    return sandbox_start(box, to_run, err);
}

static bool serve(void *box, int descriptor, int milliseconds)
{
    return sandbox_wait(box, descriptor, milliseconds);
}

/* So that no call waits for an answer. */
static void finish(void *box)
{
    sandbox_close(box);
}

bool sandbox_run_tool(sandbox *box, string_list words, tool_result *result, error *err)
{
    return run_tool_with(words,
                         &(tool_options){.supervisor = &(supervisor){start, serve, finish, box}},
                         result, err);
}
