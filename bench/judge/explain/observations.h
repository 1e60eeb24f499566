/* What can be stated exactly of a failing program without a model of it. Each sets the explanation
 * if it holds. The runs are those of submission_try. */
#ifndef LIFT_OBSERVATIONS_H
#define LIFT_OBSERVATIONS_H

#include "bench/judge/explain/probes.h"

enum { LEAST_EDGE = 10 }; /* a fault that starts at a smaller size or answer is one of logic */

typedef struct evidence {
    submission *submission;
    probe_set probes;
    probe breaking;     /* the last case of the smallest failing input */
    probe_set ordinary; /* the cases behind `how_often`, which no claim may contradict */
} evidence;

static inline bool is_explained(const evidence *seen)
{
    return seen->submission->result->explanation;
}

/* Sets the explanation: the claim, and after it in brackets the `grounds`, which may be NULL. */
void conclude_that(const evidence *seen, const char *id, const char *claim, const char *grounds);

/* For a program that fails only on an input of several cases. */
void observe_second_case(evidence *seen);

void observe_closing_zero(evidence *seen);

/* Whether it prints the same for every input, or the right number among other text. Needs the
 * probes' answers. */
void observe_output(evidence *seen);

void observe_endless_search(evidence *seen);
void observe_growth(evidence *seen);

/* Whether the times on three chains of diamonds, each six floors taller than the last, rise as the
 * number of routes does. The program's start is not in them. */
bool rises_like_routes(double first, double second, double third);

/* These two need the probes' answers. */
void observe_threshold(evidence *seen);
void observe_special_case(evidence *seen);

#endif
