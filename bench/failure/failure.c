#include "bench/failure/failure.h"

#include "gen/model/proved_answer.h"
#include "gen/search/shrink.h"
#include "gen/text/writer.h"
#include "support/clock.h"
#include "support/files.h"
#include "support/printable.h"

#include <inttypes.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static const char *route_text(const uint32_t *route, int32_t presses)
{
    string_builder builder;
    writer out;
    writer_start(&out, begin_string(&builder));
    write_route(&out, route, presses);
    writer_flush(&out);
    const char *line = end_string(&builder);
    return format_string("%.*s", (int)strlen(line) - 1, line);
}

/* The input's text and its proved answers, with the route of the finding's shown case. */
static bool describe(const failure *f, error *err)
{
    finding *found = f->finding;
    const case_span cases = span_of(&f->input);
    string_builder input, answers;
    write_input(begin_string(&input), cases, f->form);
    found->counterexample = end_string(&input);
    found->shown_case = find_case(cases, found->shown_case - 1) ? found->shown_case : 1;
    found->route = found->shown_input = NULL;
    const lift_case *shown = find_case(cases, found->shown_case - 1);
    const bool is_drawn = shown && set_shown_building(found, shown);
    if (shown && shown != cases.items) {
        write_input(begin_string(&input), (case_span){shown, 1}, DIALECT_LUOGU);
        found->shown_input = end_string(&input);
    }
    if (f->has_no_answers)
        return true;

    FILE *expected = begin_string(&answers);
    pages scratch = {0};
    lift_certificate proof;
    size_t i = 0;
    for (; i < cases.count; i++) {
        if (cases.items[i].floors == 0)
            continue;
        if (!oracle_prove(&cases.items[i], &scratch, &proof, err))
            break;
        fprintf(expected, "%d\n", proof.answer);
        if (&cases.items[i] != shown || proof.answer <= 0)
            continue;
        const uint32_t *route = lift_certificate_route(&proof); /* overwrites the proof */
        found->route = route_text(route, proof.answer);
        for (int32_t press = 0; is_drawn && press <= proof.answer; press++)
            APPEND(found->route_floors, route[press]);
    }
    found->expected = end_string(&answers);
    pages_release(&scratch);
    return i == cases.count;
}

/* Findings may share a file. One that this process made goes once no finding needs it. */
typedef struct made_file {
    const char *path;
    int users;
} made_file;

static LIST_OF(made_file) made_files;
static pthread_mutex_t saving = PTHREAD_MUTEX_INITIALIZER;

static void count_user(const char *path, int change)
{
    for (size_t i = 0; path && i < made_files.count; i++) {
        made_file *file = &made_files.items[i];
        if (file->path && strcmp(file->path, path) == 0 && (file->users += change) == 0) {
            unlink(path);
            unlink(path_with_extension(path, ".out"));
            file->path = NULL;
        }
    }
}

static bool save_files(finding *found, const char *directory, error *err)
{
    const uint64_t hash = XXH3_64bits(found->counterexample, strlen(found->counterexample));
    const char *path = path_join(*directory == '-' ? path_join(".", directory) : directory,
                                 format_string("%016" PRIx64 ".in", hash));
    pthread_mutex_lock(&saving);
    const bool is_new = !path_exists(path);
    /* The answers go first, so that no input is ever without them. */
    const bool ok =
        directory_create(directory, err) &&
        (!found->expected || file_write(path_with_extension(path, ".out"), found->expected, err)) &&
        file_write(path, found->counterexample, err);
    if (ok && is_new)
        APPEND(made_files, (made_file){path, 0});
    if (ok) {
        count_user(path, 1);
        count_user(found->saved, -1);
    }
    pthread_mutex_unlock(&saving);
    found->saved = ok ? path : NULL;
    return ok;
}

static void add_note(const failure *f, const error *cause)
{
    if (!contains_string(*f->notes, cause->message))
        APPEND(*f->notes, format_string("%s", cause->message));
}

bool failure_save(failure *f, error *err)
{
    if (!describe(f, err))
        return false;
    error unsaved;
    if (f->output_directory && !save_files(f->finding, f->output_directory, &unsaved))
        add_note(f, &unsaved);
    if (f->finding->saved && f->rerun_before)
        f->finding->rerun = append_argument(
            append_argument(f->rerun_before, NULL, f->finding->saved), NULL, f->rerun_operand);
    return true;
}

void failure_withdraw(failure *f)
{
    pthread_mutex_lock(&saving);
    count_user(f->finding->saved, -1);
    pthread_mutex_unlock(&saving);
    *f->finding = (finding){0};
    case_list_free(&f->input);
}

typedef struct shrinking_round {
    failure *failure;
    try_kind kind;
    bool ok; /* once a candidate cannot be run, no more are tried */
    error err;
} shrinking_round;

static double clock_of(const failure *f)
{
    return f->clock ? f->clock(f->context) : get_monotonic_time();
}

static double round_clock(void *context)
{
    return clock_of(((shrinking_round *)context)->failure);
}

static bool still_fails(void *context, case_span cases)
{
    shrinking_round *r = context;
    bool again = false;
    r->ok = r->ok && r->failure->run(r->failure->context, cases, r->kind, &again, &r->err);
    return r->ok && again;
}

static bool shrink_and_confirm(failure *f, try_kind kind, double deadline, bool *confirmed,
                               error *err)
{
    shrinking_round r = {f, kind, true};
    case_list smaller = {0};
    case_list_add_all(&smaller, span_of(&f->input));
    f->finding->may_shrink_further = !shrink_cases(
        &smaller, (shrink_test){still_fails, &r, f->cases_at_once, round_clock}, deadline);
    if (!r.ok && !is_interrupted())
        add_note(f, &r.err);
    const bool ok = f->run(f->context, span_of(&smaller), TRY_TO_CONFIRM, confirmed, err);
    if (!(ok && *confirmed) && !is_interrupted()) {
        case_list_free(&smaller);
        return ok;
    }
    case_list_free(&f->input);
    f->input = smaller;
    return failure_save(f, err) && ok;
}

bool failure_shrink(failure *f, double deadline, error *err)
{
    bool ok = true, confirmed = false;
    /* A timeout costs its whole limit at every try, so a quick round goes first. */
    if (f->finding->verdict == VERDICT_TLE)
        ok = shrink_and_confirm(f, TRY_QUICKLY, (clock_of(f) + deadline) / 2, &confirmed, err);
    if (ok && !confirmed)
        ok = shrink_and_confirm(f, TRY_FULLY, deadline, &confirmed, err);
    if (ok && !confirmed && !f->is_confirmed)
        ok = f->run(f->context, span_of(&f->input), TRY_TO_CONFIRM, &confirmed, err) &&
             failure_save(f, err);
    f->is_confirmed |= confirmed;
    return ok;
}
