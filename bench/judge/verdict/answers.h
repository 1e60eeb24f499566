/* Compares printed answers as both judges do: one a line, forgiving only blanks at a line's end and
 * empty lines at the file's. */
#ifndef LIFT_ANSWERS_H
#define LIFT_ANSWERS_H

#include "gen/model/proved_answer.h"
#include "support/text.h"

typedef enum mismatch_kind {
    MISMATCH_NONE,
    MISMATCH_WRONG,
    MISMATCH_MISSING,
    MISMATCH_EXTRA,
    MISMATCH_LAYOUT /* every token is right */
} mismatch_kind;

typedef struct mismatch {
    mismatch_kind kind;
    size_t index;          /* of the case; for extra output, of the last */
    size_t offset, length; /* in the text, of the token or the misplaced blanks */
    int32_t expected;
} mismatch;

/* Proves the answer of each case. Fails at the next case after an interrupt. */
bool prove_answers(case_span cases, pages *scratch, int32_t *answers, error *err);

mismatch compare_answers(const char *text, size_t length, const int32_t *expected, size_t count);

/* "has 2 for case 1, but the right answer is 3", with `verb` for "has". */
const char *mismatch_cause(mismatch found, const char *text, const char *verb);

/* Moves the offset and length to the next token, which is empty at the end. */
void next_token(const char *text, size_t length, mismatch *token);

size_t count_tokens(const char *text, size_t length);

/* Appends the first thing that is wrong with each file to `faults`, with its place. */
bool check_answer_files(string_list paths, const int32_t *expected, size_t count,
                        string_list *faults, error *err);

#endif
