/* Tries a language's recipes in order. */
#include "bench/judge/program/program.h"

#include "bench/toolchain/toolchain.h"
#include "support/files.h"
#include "support/process.h"

#include <string.h>

/* A standard in CC or CXX is the only one that is tried. */
static const build_option *standards_of(const language *written_in)
{
    const char *compiler = written_in->compiler_variable;
    const char *own = compiler ? strstr(command_variable(compiler, NULL), "-std=") : NULL;
    if (written_in->standards && !own)
        return written_in->standards;
    build_option *only = allocate_permanent(2, sizeof *only);
    *only = (build_option){own ? split_string(own, " \t").items[0] : written_in->name, ""};
    return only;
}

static size_t count_errors(const char *messages)
{
    size_t count = 0;
    for (; (messages = strstr(messages, "rror")); messages++)
        count++;
    return count;
}

/* One fault can hide the next, and some habits draw only a warning. */
static bool build_with_helps(program *p, build_result *built, error *err)
{
    build_remove(built);
    if (!program_build(p, BUILD_PLAIN, built, err))
        return false;
    p->first_messages = p->first_messages ? p->first_messages : built->messages;
    for (size_t before = p->recipe.count;
         recipe_add_helps(&p->recipe, p->language->helps, p->source, built->messages);
         before = p->recipe.count) {
        build_result helped;
        const bool ok = program_build(p, BUILD_PLAIN, &helped, err);
        if (!ok || (built->succeeded && !helped.succeeded)) {
            build_remove(&helped);
            p->recipe.count = before;
            return ok;
        }
        build_remove(built);
        *built = helped;
    }
    return true;
}

/* Starts with no helps, since those of another standard may answer errors that this one lacks. */
static bool build_as_standard(program *p, const build_option *standard, build_result *built,
                              error *err)
{
    p->recipe = (build_recipe){0};
    APPEND(p->recipe, standard);
    if (!standard->fix) /* otherwise the errors that the fix refers to are kept */
        p->first_messages = NULL;
    return build_with_helps(p, built, err);
}

/* Keeps `candidate` and its build if `is_better`, and removes the other build. */
static void select_build(program *p, build_result *built, const program *candidate,
                         const build_result *candidate_build, bool is_better)
{
    build_remove(is_better ? built : candidate_build);
    if (is_better) {
        *p = *candidate;
        *built = *candidate_build;
    }
}

/* For example, C99 builds `auto x = 0.5;` with the help for implicit int, and truncates it. */
static bool replace_helps(program *p, build_result *built, error *err)
{
    bool ok = true;
    for (const build_option *next = p->recipe.items[0] + 1; ok && next->name; next++) {
        if (p->recipe.count == 1 || !next->may_replace_helps ||
            !option_may_help(next, p->source, p->first_messages))
            continue;
        program candidate = *p;
        build_result rebuilt = {0};
        ok = build_as_standard(&candidate, next, &rebuilt, err);
        select_build(p, built, &candidate, &rebuilt,
                     ok && rebuilt.succeeded && candidate.recipe.count < p->recipe.count);
    }
    return ok;
}

static bool try_standards(program *p, build_result *built, error *err)
{
    const build_option *standards = standards_of(p->language);
    const char *nearest = NULL;
    program nearest_program = *p;
    p->first_messages = NULL;
    for (const build_option *next = standards; next->name; next++) {
        if (nearest && !option_may_help(next, p->source, nearest))
            continue;
        if (!build_as_standard(p, next, built, err))
            return false;
        if (built->succeeded)
            return replace_helps(p, built, err);
        if (!nearest || next->is_stand_in ||
            count_errors(built->messages) < count_errors(nearest)) {
            nearest = built->messages;
            nearest_program = *p;
        }
        *p = nearest_program;
    }
    if (nearest) /* the fix for a standard that failed too is no advice */
        p->recipe.items[0] = standards;
    built->messages = nearest;
    return true;
}

/* A compile error is the program's only if the tools can build a right one. */
static bool tools_work(const program *p, const char *folder, error *err)
{
    const language *written_in = p->language;
    program least = {path_join(folder, "least"), written_in, .source = written_in->least_program,
                     .sandbox = p->sandbox};
    build_result built = {0};
    const bool ok =
        file_write(least.path, least.source, err) && try_standards(&least, &built, err) &&
        (built.succeeded || FAIL(err, "the compiler cannot build even an empty program%s%s:\n%s",
                                 p->sandbox.confines ? " (in the sandbox; see --allow)" : "",
                                 describe_ulimits(), built.messages));
    build_remove(&built);
    return ok;
}

bool program_find_recipe(program *p, build_result *built, error *err)
{
    *built = (build_result){0};
    if (!try_standards(p, built, err))
        return false;
    /* A source that needs C23, which no judge offers, may also be valid C++. */
    if ((built->succeeded && !p->recipe.items[0]->fix) || p->is_wide_text)
        return true;
    if (!built->succeeded && !tools_work(p, built->folder, err))
        return false;
    /* This is a guess, so its errors and its lack of a compiler count for nothing. */
    program other = *p;
    build_result second = {0};
    other.language = p->language->may_be ? language_of(p->language->may_be) : NULL;
    const bool has_built =
        other.language && try_standards(&other, &second, &(error){0}) && second.succeeded;
    select_build(p, built, &other, &second,
                 has_built && !(built->succeeded && other.recipe.items[0]->fix));
    return true;
}
