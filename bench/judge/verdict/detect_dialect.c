/* A many-case program prints more when a second case follows the first. Whether the answers are
 * right does not matter here. */
#include "bench/judge/verdict/detect_dialect.h"

#include "bench/judge/verdict/launch.h"

#include <math.h>
#include <string.h>

enum { FIRST_CASES = 3, KEPT_BYTES = 256 };
static const double PROBE_SECONDS = 0.1;
static const case_span sample = {&statement_sample, 1};

typedef enum evidence { NEVER_FINISHED, READS_ONE, READS_MANY } evidence;

typedef struct prober {
    submission *submission;
    double seconds;
    bool timed_out;
} prober;

static run probe(prober *p, case_span cases, dialect form)
{
    submission *s = p->submission;
    s->result->dialect = form;
    const run tried = submission_try(s, cases, (run_options){BUILD_PLAIN, p->seconds}).run;
    double *start = &s->builds[BUILD_PLAIN].start_seconds;
    if ((tried.verdict == VERDICT_AC || tried.verdict == VERDICT_RE) && cases.count == 1)
        *start = *start > 0 ? fmin(*start, tried.cpu_seconds) : tried.cpu_seconds;
    p->timed_out |= tried.verdict == VERDICT_TLE;
    return tried;
}

static bool prints_tokens(prober *p, case_span cases, dialect form, size_t tokens)
{
    const run tried = probe(p, cases, form);
    return tried.verdict == VERDICT_AC && count_tokens(tried.output, tried.output_length) == tokens;
}

static evidence compare_with_second_case(prober *p, const lift_case pair[2], dialect form)
{
    const run one = probe(p, (case_span){pair, 1}, form);
    const bool has_answered =
        one.verdict == VERDICT_AC || (one.verdict == VERDICT_RE && one.output_length > 0);
    if (!has_answered)
        return NEVER_FINISHED;
    char first[KEPT_BYTES];
    const size_t length = MIN(one.output_length, sizeof first);
    const size_t tokens = count_tokens(one.output, one.output_length);
    memcpy(first, one.output, length);

    const run two = probe(p, (case_span){pair, 2}, form);
    const bool run_together = two.output_length > length && length < sizeof first &&
                              memcmp(two.output, first, length) == 0 &&
                              count_tokens(two.output + length, two.output_length - length) > 0;
    if (run_together || count_tokens(two.output, two.output_length) > tokens)
        return READS_MANY;
    /* A crash may have lost its output, or a one-case program may have choked on the rest. */
    return two.verdict != VERDICT_AC && prints_tokens(p, (case_span){0}, DIALECT_HDU, 0)
               ? READS_MANY
               : READS_ONE;
}

/* Some many-case programs stop after one kind of answer, so each kind goes first once. The last
 * has no move, and so is answered even by a program whose moves crash. */
static evidence gather_evidence(prober *p, dialect form)
{
    const lift_case firsts[FIRST_CASES] = {
        statement_sample, {(const uint32_t[]){2, 2}, 2, 0, 1}, {(const uint32_t[]){0, 0}, 2, 1, 1}};
    evidence best = NEVER_FINISHED;
    for (size_t i = 0; i < FIRST_CASES && best != READS_MANY; i++) {
        const evidence found =
            compare_with_second_case(p, (const lift_case[]){firsts[i], statement_sample}, form);
        best = found > best ? found : best;
    }
    return best;
}

static evidence find_evidence(prober *p)
{
    /* Without the closing 0, many-case programs often run forever, so that form comes second. */
    const evidence closed = gather_evidence(p, DIALECT_HDU);
    return closed != NEVER_FINISHED ? closed : gather_evidence(p, DIALECT_LUOGU);
}

/* A program that reads up to the end of the file is right for Luogu, and wrong for HDU. */
static dialect dialect_for_many(prober *p)
{
    if (prints_tokens(p, sample, DIALECT_HDU, 1) || !prints_tokens(p, sample, DIALECT_LUOGU, 1))
        return DIALECT_HDU;
    program_result *result = p->submission->result;
    result->hdu_note = "HDU would fail it, for it takes the closing 0 for a case.";
    APPEND(result->notes, result->hdu_note);
    return DIALECT_LUOGU;
}

static dialect find_dialect(prober *p)
{
    submission *s = p->submission;
    evidence found = find_evidence(p);
    if (p->timed_out) /* it may be slow to start, so it gets the longest limit of any dialect */
        p->seconds = limits_for(s->options, DIALECT_HDU, s->program.language->has_runtime).seconds;
    if (p->timed_out && found != READS_MANY) {
        const verdict at_leisure = probe(p, sample, DIALECT_HDU).verdict;
        if (at_leisure == VERDICT_TLE && found == NEVER_FINISHED)
            s->timed_out = case_hash(sample.items);
        if (at_leisure == VERDICT_AC) {
            p->seconds = PROBE_SECONDS + quick_limit(s, BUILD_PLAIN, 2);
            found = find_evidence(p);
        }
    }
    return found == READS_ONE    ? DIALECT_LUOGU
           : found == READS_MANY ? dialect_for_many(p)
                                 : DIALECT_HDU;
}

bool detect_dialect(submission *s)
{
    dialect form = s->options->dialect;
    if (form == DIALECT_UNKNOWN)
        form = find_dialect(&(prober){s, PROBE_SECONDS + 3 * s->baseline.cpu_seconds});
    else if (probe(&(prober){s}, sample, form).verdict == VERDICT_TLE)
        s->timed_out = case_hash(sample.items);
    return !s->has_trouble && submission_use_dialect(s, form);
}

bool note_other_dialect(submission *s)
{
    enum { LAST_CASES = 4 };
    program_result *result = s->result;
    const case_span cases = span_of(&result->breaking);
    if (s->options->dialect != DIALECT_UNKNOWN || result->dialect != DIALECT_HDU ||
        !(cases.count > 1 || (cases.count == 1 && result->finding.verdict == VERDICT_MLE)))
        return true;
    if (!submission_use_dialect(s, DIALECT_LUOGU))
        return false;
    verdict seen = VERDICT_AC;
    for (size_t i = cases.count - MIN(cases.count, LAST_CASES);
         i < cases.count && seen == VERDICT_AC; i++)
        seen = submission_try(s, span_part(cases, i, 1), (run_options){BUILD_PLAIN}).verdict;
    if (seen == VERDICT_AC)
        APPEND(result->notes, format_string("--dialect luogu would pass it on this input, since "
                                            "Luogu gives each case a run of its own, with %s.",
                                            format_bytes((double)result->limits.memory_bytes)));
    return !s->has_trouble && submission_use_dialect(s, DIALECT_HDU);
}
