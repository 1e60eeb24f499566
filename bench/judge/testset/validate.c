#include "bench/judge/testset/validate.h"

#include "bench/judge/testset/package_rules.h"
#include "bench/judge/verdict/answers.h"
#include "gen/text/reader.h"
#include "support/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FAULTS = 100 }; /* listed for one file */

/* The violations of a number that is too large: N for the limit, or one of the others for N. */
enum { EXCESS_FLOORS, EXCESS_START, EXCESS_GOAL, EXCESS_JUMP };
static const char *const excesses[] = {"N is above the judges' limit", "A is above N",
                                       "B is above N", "a jump is above N"};

enum { BOUNDARIES = 14 };

typedef struct boundaries {
    struct {
        const char *name; /* with `number` for %u */
        bool is_met;
        uint32_t number;
    } items[BOUNDARIES];
} boundaries;

static boundaries boundaries_of(const lift_case *c, int32_t answer, uint32_t most_floors)
{
    bool has_no_jump = false, has_longest_jump = false;
    for (uint32_t floor = 0; floor < c->floors; floor++) {
        has_no_jump |= c->k[floor] == 0;
        has_longest_jump |= c->k[floor] == c->floors;
    }
    return (boundaries){{{"N = 1", c->floors == 1},
                         {"N = %u", c->floors == most_floors, most_floors},
                         {"A = B", c->from == c->to},
                         {"A > B", c->from > c->to},
                         {"A < B", c->from < c->to},
                         {"A = 1", c->from == 0},
                         {"A = N", c->from == c->floors - 1},
                         {"B = 1", c->to == 0},
                         {"B = N", c->to == c->floors - 1},
                         {"K = 0", has_no_jump},
                         {"K = N", has_longest_jump},
                         {"the answer -1", answer < 0},
                         {"an answer above 0", answer > 0},
                         {"the answer %u", answer == (int32_t)most_floors - 1, most_floors - 1}}};
}

typedef struct placed_fault {
    text_place place;
    const char *what;
} placed_fault;

typedef struct validator {
    validation *result;
    uint32_t most_floors;     /* the highest of the files' limits */
    uint32_t file_max_floors; /* the current file's limit */
    bool is_test;             /* the file in hand, so that its cases count towards the strength */
    bool met[BOUNDARIES];
    string_list configs; /* of the packages so far */
    named_tests named;   /* in the last of those */
    string_list used;    /* the answer files so far */
    pages scratch, answers;
    placed_fault faults[MOST_FAULTS + 1]; /* the last place is kept for what ends the reading */
    size_t fault_count, unlisted;
} validator;

static void add_fault(void *context, text_place place, const char *what)
{
    validator *v = context;
    if (v->fault_count < MOST_FAULTS)
        v->faults[v->fault_count++] = (placed_fault){place, what};
    else
        v->unlisted++;
}

static void measure_strength(validator *v, const lift_case *c, int32_t answer)
{
    const boundaries own = boundaries_of(c, answer, v->most_floors);
    for (size_t i = 0; i < BOUNDARIES; i++)
        v->met[i] |= own.items[i].is_met;
    validation *result = v->result;
    result->unreachable += answer < 0;
    result->largest_answer = MAX(result->largest_answer, answer);
    result->largest_floors = MAX(result->largest_floors, c->floors);
}

/* Reports only the first jump that is too large. */
static void check_ranges(const reader *in, const uint32_t *numbers, size_t count)
{
    validator *v = in->lex.listener.context;
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] <= (i == 0 ? v->file_max_floors : numbers[0]))
            continue;
        add_fault(v, locate_number(in, in->at + i), excesses[MIN(i, EXCESS_JUMP)]);
        if (i >= EXCESS_JUMP)
            break;
    }
}

static bool read_all(validator *v, reader *in, error *err)
{
    read_cases cases;
    while (reader_next(in, &cases, err)) {
        if (cases.count == 0)
            return true;
        const size_t needed = in->cases * sizeof(int32_t);
        if (needed > v->answers.bytes && !pages_reserve(&v->answers, 2 * needed, err))
            return false;
        int32_t *answers = (int32_t *)v->answers.start + in->cases - cases.count;
        if (!prove_answers((case_span){cases.items, cases.count}, &v->scratch, answers, err))
            return false;
        for (size_t i = 0; i < cases.count; i++)
            if (v->is_test && !cases.outside[i])
                measure_strength(v, &cases.items[i], answers[i]);
    }
    if (in->fault_place.line > 0)
        v->faults[v->fault_count++] =
            (placed_fault){in->fault_place, format_string("%s", in->lex.fault.message)};
    return in->fault_place.line > 0;
}

static void check_dialect(validator *v, const reader *in, dialect form)
{
    const text_place end = {in->lex.out.line_number, in->lex.column};
    const bool many = dialects[form].has_many_cases;
    if (in->cases == 0)
        add_fault(v, (text_place){1, 1}, "there is no case");
    else if (form != DIALECT_UNKNOWN && !many && (in->closed || in->cases > 1))
        add_fault(v, (text_place){3, 1},
                  format_string("a %s file has one case, and no closing 0", dialects[form].name));
    else if (!in->closed && (many || in->cases > 1))
        add_fault(v, end, "no closing 0");
}

static int by_place(const void *a, const void *b)
{
    const text_place left = ((const placed_fault *)a)->place,
                     right = ((const placed_fault *)b)->place;
    if (left.line != right.line)
        return left.line < right.line ? -1 : 1;
    return (left.column > right.column) - (left.column < right.column);
}

/* What follows a fault's cause, and the reader cannot know. */
static const char *advice_on(const char *what, bool is_hdu, uint32_t most_floors)
{
    if (what == excesses[EXCESS_FLOORS])
        return format_string(" of %" PRIu32 "%s", most_floors,
                             most_floors == JUDGE_FLOORS ? "; see --max-n" : "");
    if (is_hdu && (what == excesses[EXCESS_START] || what == excesses[EXCESS_GOAL]))
        return "; HDU's wording (1 <= N, A, B <= 200) allows that, but gives it no meaning, so "
               "right programs differ on it";
    return "";
}

static string_list list_faults(validator *v, const reader *in, dialect form)
{
    string_list faults = {0};
    const bool is_hdu = dialects[form].has_many_cases || (form == DIALECT_UNKNOWN && in->closed);
    qsort(v->faults, v->fault_count, sizeof *v->faults, by_place);
    for (const placed_fault *f = v->faults; f < v->faults + v->fault_count; f++)
        APPEND(faults, format_string("%s:%" PRIu64 ":%" PRIu64 ": %s%s", in->lex.name,
                                     f->place.line, f->place.column, f->what,
                                     advice_on(f->what, is_hdu, v->file_max_floors)));
    if (v->unlisted > 0)
        APPEND(faults, format_string("%s: and %s", in->lex.name,
                                     format_quantity(v->unlisted, "more fault")));
    return faults;
}

static void add_file(validation *result, validated_file file)
{
    result->cases += file.cases;
    APPEND(result->files, file);
}

static bool validate_file(validator *v, const char *path, package_rules rules, error *err)
{
    reader in;
    v->fault_count = v->unlisted = 0;
    v->is_test = !rules.must_be_invalid;
    if (!reader_open(&in, path, (listener){.violation = add_fault, .context = v}, err))
        return false;
    in.check_numbers = check_ranges;
    v->file_max_floors = rules.most_floors;
    bool ok = read_all(v, &in, err);
    if (in.done)
        check_dialect(v, &in, rules.dialect);
    validated_file file = {in.lex.name, in.cases, list_faults(v, &in, rules.dialect)};
    if (rules.must_be_invalid) {
        file =
            (validated_file){path, .refused_for = file.faults.count ? file.faults.items[0] : NULL};
        if (!file.refused_for)
            APPEND(file.faults,
                   format_string("%s:1:1: it is valid, but lies in invalid_input", path));
    } else if (path && in.done) {
        const string_list answer_files = package_answers_for(rules, v->named, path, &file.faults);
        append_strings(&v->used, answer_files);
        ok = ok && check_answer_files(answer_files, v->answers.start, in.cases, &file.faults, err);
        v->result->answers_checked += answer_files.count > 0;
    }
    add_file(v->result, file);
    reader_close(&in);
    return ok;
}

static bool enter_package(validator *v, package_rules rules, error *err)
{
    if (!rules.config ||
        (v->configs.count > 0 && strcmp(v->configs.items[v->configs.count - 1], rules.config) == 0))
        return true;
    if (!read_test_names(rules.config, &v->named, err))
        return false;
    const validated_file config = {rules.config, .faults = config_faults(rules, v->named)};
    if (config.faults.count > 0 && !contains_string(v->configs, rules.config))
        add_file(v->result, config);
    APPEND(v->configs, rules.config);
    return true;
}

static package_rules rules_for(const char *path, dialect form, uint32_t most_floors)
{
    package_rules rules = path ? package_rules_for(path) : (package_rules){.dialect = form};
    rules.dialect = form == DIALECT_UNKNOWN ? rules.dialect : form;
    if (!rules.most_floors || (most_floors && most_floors < rules.most_floors))
        rules.most_floors = most_floors ? most_floors : JUDGE_FLOORS;
    return rules;
}

static void list_untouched(const validator *v)
{
    const boundaries all = boundaries_of(&(lift_case){0}, 0, v->most_floors);
    for (size_t i = 0; i < BOUNDARIES; i++)
        if (!v->met[i])
            APPEND(v->result->untouched, format_string(all.items[i].name, all.items[i].number));
}

/* A judge refuses such a file in a package. Elsewhere it may be no test's at all. */
static void name_lone_answer(validator *v, const char *path)
{
    const package_rules rules = package_rules_for(path);
    if (rules.must_be_invalid)
        return;
    validated_file file = {path};
    APPEND(*(rules.config ? &file.faults : &v->result->notes),
           format_string("%s:1:1: this answer file has no input of its name", path));
    if (rules.config)
        add_file(v->result, file);
}

static void name_unused_files(validator *v, string_list others)
{
    string_list skipped = {0};
    for (size_t i = 0; i < others.count; i++) {
        if (contains_string(v->used, others.items[i]))
            continue;
        if (path_has_extension(others.items[i], ".out .ans"))
            name_lone_answer(v, others.items[i]);
        else
            APPEND(skipped, others.items[i]);
    }
    if (skipped.count > 0)
        APPEND(v->result->notes,
               format_string("%s: skipped, since no .in file has its name (%s in all)",
                             skipped.items[0], format_quantity(skipped.count, "file")));
}

bool validate_files(string_list paths, string_list others, dialect form, uint32_t most_floors,
                    validation *result, error *err)
{
    validator v = {.result = result};
    package_rules *rules = allocate_permanent(paths.count, sizeof *rules);
    for (size_t i = 0; i < paths.count; i++) {
        rules[i] = rules_for(paths.items[i], form, most_floors);
        v.most_floors = MAX(v.most_floors, rules[i].most_floors);
    }
    result->largest_answer = LIFT_UNREACHABLE;
    bool ok = true;
    for (size_t i = 0; i < paths.count && ok; i++)
        ok = enter_package(&v, rules[i], err) && validate_file(&v, paths.items[i], rules[i], err);
    if (ok)
        name_unused_files(&v, others);
    list_untouched(&v);
    pages_release(&v.scratch);
    pages_release(&v.answers);
    return ok;
}

static void rename_start(const char **text, const char *folder, const char *shown)
{
    const char *start = path_join(folder, "");
    if (*text && strncmp(*text, start, strlen(start)) == 0)
        *text = path_join(shown, *text + strlen(start));
}

void validation_rename(validation *result, const char *folder, const char *shown)
{
    for (size_t i = 0; i < result->notes.count; i++)
        rename_start(&result->notes.items[i], folder, shown);
    for (size_t i = 0; i < result->files.count; i++) {
        validated_file *file = &result->files.items[i];
        rename_start(&file->path, folder, shown);
        rename_start(&file->refused_for, folder, shown);
        for (size_t j = 0; j < file->faults.count; j++)
            rename_start(&file->faults.items[j], folder, shown);
    }
}
