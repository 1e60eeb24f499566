#include "bench/harness/plugin/revision.h"

#include "bench/toolchain/run_tool.h"
#include "support/files.h"

typedef struct git_command {
    const char *directory;
    const char *options; /* separated by blanks; users' text goes in the operands */
    string_list operands;
    string_list environment;
} git_command;

#define OPERANDS(...)                                                                              \
    ((string_list){(const char *[]){__VA_ARGS__},                                                  \
                   sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)})

/* Gives the lines of its output. */
static bool run_git(git_command git, string_list *lines, error *err)
{
    string_list argv = {};
    APPEND(argv, find_executable("git"));
    if (!argv.items[0])
        return FAIL(err, "cannot find 'git', which revisions need; install it");
    append_strings(
        &argv, split_string(format_string("--literal-pathspecs -c core.sparseCheckout=false "
                                          "-c core.splitIndex=false -c log.showSignature=false %s",
                                          git.options),
                            " "));
    append_strings(&argv, git.operands);
    return read_tool_lines(argv, &(tool_options){git.directory, git.environment}, lines, err);
}

const char *resolve_directory_of(const char *path)
{
    const char *directory = path_dirname(path_make_absolute(path)),
               *resolved = path_resolve(directory);
    return path_join(resolved ? resolved : resolve_directory_of(directory), path_basename(path));
}

bool find_work_tree(const char *file, const char **work_tree, error *err)
{
    const char *directory = resolve_directory_of(file);
    while (!path_is_directory(directory))
        directory = path_dirname(directory);
    string_list lines;
    error cause;
    if (!run_git((git_command){directory, "rev-parse --show-toplevel"}, &lines, &cause))
        return FAIL(err, "cannot find a git repository for %s: %s", file, cause.message);
    *work_tree = join_strings(lines, "\n");
    return true;
}

/* A private index keeps the user's unchanged. `git archive` would omit export-ignore files. */
bool extract_revision(const char *work_tree, const char *revision, const char **tree, error *err)
{
    string_list commit, lines, environment = {};
    if (!run_git((git_command){work_tree, "rev-parse --quiet --verify --end-of-options",
                               OPERANDS(format_string("%s^{commit}", revision))},
                 &commit, err) ||
        commit.count != 1)
        return FAIL(err, "%s has no revision '%s'; in a shallow clone, `git fetch` it first",
                    work_tree, revision);
    const char *directory = directory_create_temporary(err);
    if (!directory)
        return false;
    *tree = path_join(path_resolve(directory), "tree");
    APPEND(environment, format_string("GIT_INDEX_FILE=%s.index", *tree));
    return directory_create(*tree, err) &&
           run_git((git_command){work_tree, "read-tree", commit, environment}, &lines, err) &&
           run_git((git_command){work_tree, "checkout-index --all",
                                 OPERANDS(format_string("--prefix=%s/", *tree)), environment},
                   &lines, err);
}

bool list_commits(const char *work_tree, const char *range, string_list *commits, error *err)
{
    string_list lines;
    error cause;
    if (!run_git((git_command){work_tree,
                               "rev-list --first-parent --reverse --parents --end-of-options",
                               OPERANDS(range, "--")},
                 &lines, &cause))
        return FAIL(err, "cannot list the commits of '%s': %s", range, cause.message);
    FOR_EACH (line, lines) {
        const string_list hashes = split_string(*line, " ");
        if (line == lines.items && hashes.count > 1)
            APPEND(*commits, hashes.items[1]);
        APPEND(*commits, hashes.items[0]);
    }
    return lines.count > 0 || FAIL(err, "the range '%s' has no commit", range);
}

bool compare_commits(const char *work_tree, const char *first, const char *second,
                     string_list paths, bool *differs, error *err)
{
    string_list operands = {}, lines;
    append_strings(&operands, OPERANDS(first, second, "--"));
    append_strings(&operands, paths);
    const bool ok =
        run_git((git_command){work_tree, "diff-tree -r --name-only", operands}, &lines, err);
    *differs = ok && lines.count > 0;
    return ok;
}

bool describe_commit(const char *work_tree, const char *commit, const char **short_hash,
                     const char **subject, error *err)
{
    string_list lines;
    if (!run_git((git_command){work_tree, "log -1 --format=%h%n%s", OPERANDS(commit, "--")}, &lines,
                 err))
        return false;
    *short_hash = lines.items[0];
    *subject = lines.count > 1 ? lines.items[1] : "";
    return true;
}
