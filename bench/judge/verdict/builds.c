#include "bench/judge/verdict/builds.h"

#include "bench/judge/program/java_source.h"
#include "bench/judge/toolchain/language_tools.h"
#include "bench/judge/verdict/launch.h"
#include "support/clock.h"
#include "support/files.h"

#include <string.h>

static finding compile_error(const program *p, const char *messages)
{
    if (strstr(messages, ": Permission denied"))
        return (finding){
            VERDICT_CE,
            "needs a file that a judge would not have; --allow PATH lets the compiler read it",
            .messages = messages};
    const char *fixes = recipe_fixes(p->recipe, DIALECT_LUOGU);
    const char *compiler = p->language->builds[BUILD_PLAIN].build,
               *with = p->is_wide_text
                           ? ""
                           : format_string(" with %s", query_language_version(compiler));
    return (finding){
        VERDICT_CE,
        format_string("does not compile%s%s%s", with, *fixes ? "; for Luogu, also " : "", fixes),
        .messages = messages};
}

static void name_recipe(submission *s)
{
    const program *p = &s->program;
    const build_option *usual = p->language->standards, *used = p->recipe.items[0];
    s->result->recipe = recipe_name(p->recipe);
    if (p->recipe.count > 1 || (usual && used != usual) || p->language != language_of(p->path))
        APPEND(s->result->notes, format_string("It was built as %s.", s->result->recipe));
}

/* Rules that concern submitting alone. */
static void note_rules(const program *p, program_result *result)
{
    if (strcmp(p->language->name, "Java") == 0 &&
        strcmp(java_source_names(p->source).main_class, "Main") != 0)
        APPEND(result->notes, "To submit it, name the class Main, in no package.");
    string_list names = {0};
    for (size_t i = 0; i < p->parts.count; i++)
        APPEND(names, path_basename(p->parts.items[i]));
    if (names.count > 0)
        APPEND(result->notes,
               format_string("It was built with %s. To submit it, make them one file.",
                             join_strings(names, ", ")));
    if (result->dialect == DIALECT_LUOGU &&
        matches_regex("^[ \t]*#[ \t]*pragma +GCC +optimize", p->source))
        APPEND(result->notes, "To submit it, remove #pragma GCC optimize, which Luogu refuses.");
}

void submission_conclude(submission *s)
{
    program_result *result = s->result;
    if (!result->recipe || result->dialect == DIALECT_UNKNOWN)
        return;
    const char *needed = recipe_fixes(s->program.recipe, result->dialect),
               *judge = dialects[result->dialect].name;
    if (*needed && has_failed(s))
        APPEND(result->notes, format_string("Nor would %s build it: %s.", judge, needed));
    else if (*needed)
        result->finding =
            (finding){VERDICT_CE,
                      format_string("no fault found, but %s would not build it: %s", judge, needed),
                      .messages = s->program.first_messages};
    for (size_t i = 0; *needed && i < result->test_verdicts.count; i++)
        result->test_verdicts.items[i] = verdict_codes[VERDICT_CE];
    note_rules(&s->program, result);
}

bool submission_open(submission *s, const judge_options *options, program_result *result)
{
    *s = (submission){.options = options, .result = result};
    build_result *plain = &s->builds[BUILD_PLAIN].build;
    result->dialect = options->dialect;
    bool ok = program_open(&s->program, result->path, options->command, &s->err);
    s->program.sandbox = (sandbox){.confines = !options->no_sandbox, .readable = options->allowed};
    ok = ok && program_find_recipe(&s->program, plain, &s->err);
    result->language = s->program.language->name;
    if (ok && !plain->succeeded)
        result->finding = compile_error(&s->program, plain->messages);
    if (!ok || !plain->succeeded)
        return ok;
    if (plain->folder)
        name_recipe(s);
    return submission_start(s);
}

void submission_close(submission *s)
{
    for (int kind = 0; kind < BUILD_COUNT; kind++) {
        runner_stop(&s->builds[kind].runner);
        build_remove(&s->builds[kind].build);
    }
    pages_release(&s->proof);
    pages_release(&s->expected);
}

bool submission_build(submission *s, build_kind kind)
{
    static const char *const if_missing[BUILD_COUNT] = {
        [BUILD_SANITIZED] =
            "The compiler has no working sanitizers, so undefined behaviour may have gone unseen.",
        [BUILD_TRACED] =
            "The compiler has no coverage counts, so the search went by time and memory."};
    running_build *made = &s->builds[kind];
    const bool is_needless = kind == BUILD_MANY_CASES &&
                             (takes_many_cases(s, BUILD_PLAIN) || s->result->files.count > 0);
    if (made->was_tried || is_needless || !s->program.language->builds[kind].run)
        return true;
    made->was_tried = true;
    const double started = get_monotonic_time(), slowdown = kind == BUILD_MANY_CASES ? 1 : 4;
    if (!program_build(&s->program, kind, &made->build, &s->err) ||
        (made->build.succeeded && !submission_restart(s, kind, TO_JUDGE)))
        return false;
    if (!made->build.succeeded && if_missing[kind])
        APPEND(s->result->notes, if_missing[kind]);
    s->building_seconds += get_monotonic_time() - started;
    made->start_seconds = slowdown * s->builds[BUILD_PLAIN].start_seconds;
    made->case_seconds = slowdown * s->builds[BUILD_PLAIN].case_seconds;
    return true;
}
