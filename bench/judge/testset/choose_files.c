#include "bench/judge/testset/choose_files.h"

#include "bench/judge/testset/standard_files.h"
#include "bench/judge/testset/time_limit.h"
#include "bench/judge/verdict/launch.h"
#include "support/interrupt.h"

#include <string.h>

static void assign_subtasks(suite_result *suite)
{
    for (size_t i = 0; i < suite->files.count; i++) {
        suite_file *file = &suite->files.items[i];
        while (file->subtask + 1 < suite->subtasks.count &&
               suite->subtasks.items[file->subtask].floors < get_max_floors(span_of(&file->cases)))
            file->subtask++;
    }
}

/* Gives each program that only a search could break a file, and tries all programs on those. */
static bool add_breaking_files(const judge_options *options, trial_grid *grid, error *err)
{
    suite_result *suite = grid->suite;
    judge_result again = {0};
    const size_t first = suite->files.count;
    for (size_t i = 0; i < suite->judged.programs.count; i++) {
        program_result *judged = &suite->judged.programs.items[i];
        APPEND(again.programs, (program_result){.path = judged->path});
        if (judged->breaking.count == 0)
            continue;
        trials_of(grid, i)[suite->files.count].verdict = judged->finding.verdict;
        APPEND(suite->files,
               (suite_file){.purpose = "a breaking input", .cases = judged->breaking});
    }
    return first == suite->files.count || try_files(options, &again, grid, first, err);
}

/* The sample, and a test for each subtask. Returns how many that is. */
static size_t choose_required(const trial_grid *grid)
{
    const suite_result *suite = grid->suite;
    size_t count = grid->chosen[0] = true;
    for (size_t group = 0; group < suite->subtasks.count; group++) {
        size_t i = 1;
        while (i < suite->files.count && suite->files.items[i].subtask != group)
            i++;
        if (i < suite->files.count)
            count += grid->chosen[i] = true;
    }
    return count;
}

/* Greedily takes the file that holds most programs to the score that all the files would give
 * them. Returns how many more files there is room for. */
static size_t cover(const trial_grid *grid, size_t room)
{
    const suite_result *suite = grid->suite;
    size_t *gains = allocate_permanent(suite->files.count, sizeof *gains);
    for (; room > 0; room--) {
        memset(gains, 0, suite->files.count * sizeof *gains);
        for (size_t p = 0; p < suite->judged.programs.count; p++) {
            const size_t lost = first_lost_subtask(grid, p, false);
            if (lost == first_lost_subtask(grid, p, true))
                continue;
            for (size_t i = 0; i < suite->files.count; i++)
                gains[i] += trials_of(grid, p)[i].verdict != VERDICT_AC &&
                            suite->files.items[i].subtask == lost;
        }
        size_t best = 0;
        for (size_t i = 0; i < suite->files.count; i++)
            best = gains[i] > gains[best] ? i : best;
        if (gains[best] == 0)
            break;
        grid->chosen[best] = true;
    }
    return room;
}

/* The strongest file of each N in turn, from the largest N down. */
static void fill(const trial_grid *grid, size_t standard, size_t room)
{
    for (size_t rank = 0; rank < standard; rank++) {
        for (size_t i = standard; i-- > 0 && room > 0;) {
            if (grid->chosen[i] || grid->suite->files.items[i].rank != rank)
                continue;
            grid->chosen[i] = true;
            room--;
        }
    }
}

/* Fills in which file fails which program, and gives each program its verdict and score. */
static void record_failures(const trial_grid *grid)
{
    suite_result *suite = grid->suite;
    suite->subtasks_passed = allocate_permanent(suite->judged.programs.count, sizeof(size_t));
    for (size_t p = 0; p < suite->judged.programs.count; p++) {
        program_result *judged = &suite->judged.programs.items[p];
        for (size_t i = 0; i < suite->files.count; i++)
            APPEND(suite->files.items[i].verdicts, trials_of(grid, p)[i].verdict);
        if (judged->finding.verdict == VERDICT_CE)
            continue;
        for (size_t i = 0; i < suite->files.count; i++) {
            const verdict seen = trials_of(grid, p)[i].verdict;
            if (seen != VERDICT_AC &&
                (judged->finding.verdict == VERDICT_AC || judged->finding.verdict == VERDICT_UB))
                judged->finding.verdict = seen;
            if (seen != VERDICT_AC && grid->chosen[i])
                APPEND(suite->files.items[i].fails, judged->path);
        }
        const size_t lost = first_lost_subtask(grid, p, true);
        suite->subtasks_passed[p] = MIN(lost, MAX(suite->subtasks.count, 1));
        if (judged->finding.verdict != VERDICT_AC && lost == SIZE_MAX)
            APPEND(suite->survivors, judged->path);
    }
}

void choose_by_trials(const trial_grid *grid, size_t standard, size_t most_files)
{
    assign_subtasks(grid->suite);
    memset(grid->chosen, 0, grid->suite->files.count * sizeof *grid->chosen);
    grid->suite->survivors.count = 0;
    for (size_t i = 0; i < grid->suite->files.count; i++)
        grid->suite->files.items[i].verdicts.count = grid->suite->files.items[i].fails.count = 0;
    fill(grid, standard, cover(grid, most_files - choose_required(grid)));
    record_failures(grid);
}

/* The sample stays first, and the rest go by subtask. */
static void keep_chosen(const trial_grid *grid, size_t standard)
{
    suite_result *suite = grid->suite;
    size_t kept = 0;
    for (size_t i = 0; i < suite->files.count; i++) {
        suite_file file = suite->files.items[i];
        if (!grid->chosen[i]) {
            if (i < standard)
                case_list_free(&file.cases);
            continue;
        }
        size_t place = kept++;
        for (; place > 1 && suite->files.items[place - 1].subtask > file.subtask; place--)
            suite->files.items[place] = suite->files.items[place - 1];
        suite->files.items[place] = file;
    }
    suite->files.count = kept;
}

/* As many as the judge has time for, but the sample and one for each subtask in any case. */
static size_t files_in_time(const suite_result *suite, size_t most_files)
{
    const size_t fitting = (size_t)(suite->most_seconds / suite->limits.seconds);
    return suite->most_seconds > 0 ? MIN(most_files, MAX(fitting, suite->subtasks.count + 1))
                                   : most_files;
}

bool suite_choose(const judge_options *options, size_t most_files, suite_result *suite, error *err)
{
    suite->most_floors = options->most_floors;
    suite->limits = limits_for(options, suite->dialect, false);
    add_standard_files(suite, options->seed, most_files);
    if (is_interrupted())
        return FAIL(err, "interrupted");
    const size_t programs = suite->judged.programs.count, standard = suite->files.count,
                 files = standard + programs;
    trial_grid grid = {suite, files, allocate_permanent(programs * files, sizeof(trial)),
                       allocate_permanent(files, sizeof(bool))};
    if (!try_files(options, &suite->judged, &grid, 0, err) ||
        !add_breaking_files(options, &grid, err))
        return false;
    choose_by_trials(&grid, standard, most_files = files_in_time(suite, most_files));
    if (!propose_time_limit(options, &grid, err))
        return false;
    if (files_in_time(suite, most_files) < most_files) /* the limit has risen */
        choose_by_trials(&grid, standard, files_in_time(suite, most_files));
    keep_chosen(&grid, standard);
    return true;
}
