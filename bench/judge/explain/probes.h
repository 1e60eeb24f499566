/* The cases that tell wrong solutions apart, and what a program prints for each in the build that
 * has failed. The runs are those of submission_try. */
#ifndef LIFT_PROBES_H
#define LIFT_PROBES_H

#include "bench/judge/verdict/submission.h"

#define NO_ANSWER INT64_MIN          /* it crashed, hung, or did not print one word for each case */
#define NOT_A_NUMBER (INT64_MIN + 1) /* a word such as None or inf */

/* One series has every size from 4 floors, with a short route from the ground to the top. The other
 * has every answer from 1, at the largest size. */
typedef enum series { SERIES_NONE, SERIES_OF_SIZES, SERIES_OF_ANSWERS } series;

typedef struct probe {
    lift_case building;
    series series;
    int32_t right;
    int64_t printed;
} probe;

typedef struct probe_set {
    probe *items; /* smallest first */
    size_t count;
    size_t tried;    /* the first so many */
    bool is_thinned; /* for a slow program, so that the series have gaps */
    case_list cases;
} probe_set;

probe probe_of(lift_case building);

/* The same for every program. */
probe_set probes_make(void);

/* The statement's sample, and then cases with random jumps and ends, in no order. */
probe_set probes_ordinary(uint32_t most_floors);

void probes_free(probe_set *set);

/* Among those tried. */
size_t count_right(const probe_set *set);

/* The number that a run on this case alone prints. */
int64_t printed_answer(submission *s, const lift_case *building);

/* Keeps at most that many of the untried probes, evenly spread. */
void probes_thin(probe_set *set, size_t most);

/* Tries the probes in order, until several have had no answer or the CPU time for them is spent. A
 * slow program gets fewer of the large ones. With `alone`, each is an input of its own. */
void probes_run(submission *s, bool alone, probe_set *set);

#endif
