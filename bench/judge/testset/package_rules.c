#include "bench/judge/testset/package_rules.h"

#include "support/files.h"

#include <stdlib.h>
#include <string.h>

/* The start of the last `part` of the path that follows a slash or nothing, or NULL. */
static const char *find_part(const char *path, const char *part)
{
    const char *last = NULL;
    for (const char *at = path; (at = strstr(at, part)); at++)
        last = at == path || at[-1] == '/' ? at : last;
    return last;
}

/* The path of the config in the folder that ends at `end`, if it is there. */
static const char *config_before(const char *path, const char *end, const layout *shape)
{
    const char *config = end && shape->config
                             ? format_string("%.*s%s", (int)(end - path), path, shape->config)
                             : NULL;
    return config && path_exists(config) && !path_is_directory(config) ? config : NULL;
}

/* bench's configs name validate's options in a comment, and groups pass them to their validator. */
static void read_options(const char *path, bool is_group, package_rules *rules)
{
    char start[1024];
    if (!file_read_start(path, start, sizeof start))
        return;
    const char *words =
        is_group ? capture_regex("^[^#a-z]*input_validator[a-z_]*:(.*(\n[ \t#-].*)*)", start)
                 : start;
    /* The number may be the next word, or the next item of a YAML list. */
    const char *pattern =
        format_string("%s--max-n[-=,\"' \t\r\n]+([0-9][0-9e]*)", is_group ? "^[^#]*" : "");
    const char *floors = words ? capture_regex(pattern, words) : NULL;
    const double most = floors ? strtod(floors, NULL) : 0;
    if (most > 0 && most <= LIFT_MAX_FLOORS && (!rules->most_floors || most < rules->most_floors))
        rules->most_floors = (uint32_t)most;
    for (dialect form = 0; form < DIALECT_COUNT; form++)
        if (strstr(start, format_string("--dialect %s ", dialects[form].name)))
            rules->dialect = form;
}

package_rules package_rules_for(const char *path)
{
    package_rules rules = {.dialect = DIALECT_UNKNOWN};
    /* The path as it was given comes first, since data/ may be a link. */
    const char *folder = path_resolve(path_dirname(path)),
               *whole = folder && (!find_part(path, "data/") || strstr(path, "/../"))
                            ? path_join(folder, path_basename(path))
                            : path;
    const char *data = find_part(whole, "data/");
    rules.must_be_invalid =
        data && strncmp(data, "data/invalid_input/", strlen("data/invalid_input/")) == 0;
    for (const layout *shape = layouts; shape < layouts + LAYOUT_COUNT && !rules.config; shape++) {
        rules.config = *shape->secret_folder ? config_before(whole, data, shape)
                                             : config_before(path, path_basename(path), shape);
        rules.shape = shape;
    }
    if (rules.config)
        read_options(rules.config, false, &rules);
    for (const char *slash = data; rules.config && slash && (slash = strchr(slash + 1, '/'));) {
        read_options(format_string("%.*s/testdata.yaml", (int)(slash - whole), whole), true,
                     &rules);
        read_options(format_string("%.*s/test_group.yaml", (int)(slash - whole), whole), true,
                     &rules);
    }
    return rules;
}

bool is_package_part(const char *path)
{
    for (const layout *shape = layouts; shape < layouts + LAYOUT_COUNT; shape++) {
        if (shape->config && strcmp(path_basename(path), shape->config) == 0)
            return true;
        const string_list parts = split_string(shape->other_parts ? shape->other_parts : "", " ");
        for (size_t i = 0; i < parts.count; i++)
            if (strcmp(path_basename(path), parts.items[i]) == 0 ||
                config_before(path, find_part(path, parts.items[i]), shape))
                return true;
    }
    return false;
}

bool read_test_names(const char *config, named_tests *names, error *err)
{
    size_t length;
    char *text = file_read(config, &length, err);
    if (!text)
        return false;
    size_t line = 1;
    names->count = 0;
    const char *key = ""; /* the word before */
    for (const char *at = text, *start = text; *at; at += length + (at[length] != '\0')) {
        const bool is_quoted = at > text && strchr("'\"", at[-1]);
        length = strcspn(at, *at == '#' ? "\n" : is_quoted ? "\n:,'\"" : " \t\r\n:,'\"[]{}");
        const char *word = length > 0 && *at != '#' ? format_string("%.*s", (int)length, at) : "";
        /* Under those keys, a number is a limit, and /dev/null stands for no file. */
        const bool is_named = (strcmp(key, "input") == 0 || strcmp(key, "output") == 0) &&
                              word[strspn(word, "0123456789.")] && *word != '/';
        key = *word ? word : at[length] == '\n' ? "" : key;
        if (is_named || path_has_extension(word, ".in .out .ans"))
            APPEND(*names, (named_test){word, path_join(path_dirname(config), word), line,
                                        (size_t)(at - start) + 1});
        if (at[length] == '\n') {
            line++;
            start = at + length + 1;
        }
    }
    free(text);
    return true;
}

string_list package_answers_for(package_rules rules, named_tests names, const char *input,
                                string_list *faults)
{
    string_list answers = {0};
    /* A config that names answers has them in pairs with their inputs, either way round. */
    for (size_t i = 0; rules.config && i < names.count; i++) {
        const named_test *other = &names.items[(i ^ 1) < names.count ? i ^ 1 : i];
        if (strcmp(names.items[i].name, path_basename(input)) == 0 &&
            !path_has_extension(other->name, ".in") && path_exists(other->path))
            APPEND(answers, other->path);
    }
    if (answers.count > 0)
        return answers;
    answers = find_sibling_files(input, ".ans");
    if (!rules.config)
        return answers.count > 0 ? answers : find_sibling_files(input, ".out");
    if (strcmp(rules.shape->answer_extension, ".ans") != 0)
        append_strings(&answers, find_sibling_files(input, rules.shape->answer_extension));
    if (answers.count == 0)
        APPEND(*faults,
               format_string("%s:1:1: it has no answer file, which a package needs", input));
    return answers;
}

string_list *answers_for_each(string_list inputs, string_list *faults, error *err)
{
    string_list *answers = allocate_permanent(inputs.count + 1, sizeof *answers);
    named_tests names = {0};
    const char *config = ""; /* that the names are from */
    for (size_t i = 0; i < inputs.count; i++) {
        const package_rules rules = package_rules_for(inputs.items[i]);
        if (rules.config && strcmp(rules.config, config) != 0 &&
            !read_test_names(config = rules.config, &names, err))
            return NULL;
        answers[i] = package_answers_for(rules, names, inputs.items[i], faults);
    }
    return answers;
}

string_list config_faults(package_rules rules, named_tests names)
{
    string_list faults = {0};
    for (size_t i = 0; i < names.count; i++)
        if (!path_exists(names.items[i].path))
            APPEND(faults,
                   format_string("%s:%zu:%zu: names %s, which is not there", rules.config,
                                 names.items[i].line, names.items[i].column, names.items[i].name));
    if (!path_is_directory(path_join(path_dirname(rules.config), rules.shape->secret_folder)))
        APPEND(faults, format_string("%s:1:1: the package has no %s", rules.config,
                                     rules.shape->secret_folder));
    return faults;
}
