/* A failure of a solver or a program, ready to show. Its strings are permanent, and may be NULL. */
#ifndef LIFT_FINDING_H
#define LIFT_FINDING_H

#include "gen/text/writer.h"
#include "support/text.h"

typedef enum verdict {
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RE,
    VERDICT_UB,
    VERDICT_CE,
    VERDICT_PE,
    VERDICT_COUNT
} verdict;

extern const char *const verdict_codes[VERDICT_COUNT];    /* WA */
extern const char *const verdict_meanings[VERDICT_COUNT]; /* wrong answer */

typedef struct finding {
    verdict verdict;
    const char *cause;
    const char *counterexample; /* the text of an input file */
    const char *printed, *expected;
    const char *route;        /* a shortest route in case number `shown_case` */
    uint64_t shown_case;      /* from 1 */
    const char *shown_input;  /* the text of that case, unless it is the first */
    lift_case shown_building; /* that case; it has no floors if it is too large to draw */
    LIST_OF(uint32_t) route_floors;
    const char *messages;    /* of a compiler, a sanitizer or the program */
    const char *saved;       /* the path of the input file */
    const char *rerun;       /* a command */
    bool may_shrink_further; /* shrinking reached its deadline */
} finding;

/* Copies `building` into `shown_building`, unless it is too large to draw, and clears
 * `route_floors`. Returns whether it was copied. */
bool set_shown_building(finding *failure, const lift_case *building);

#define NO_CASE_LIMIT UINT64_MAX

/* Displays the progress of a job. `done` is a fraction, from 0 to 1. */
typedef void (*progress_listener)(const char *stage, double done);

#endif
