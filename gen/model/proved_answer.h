/* Proved answers, for everything that holds a solver or a program to the right one. */
#ifndef LIFT_PROVED_ANSWER_H
#define LIFT_PROVED_ANSWER_H

#include "gen/model/case_list.h"
#include "solvers/certificate.h"
#include "support/memory_pages.h"

/* The answer with a certificate that has been checked. It points into `scratch`, which grows. */
bool oracle_prove(const lift_case *building, pages *scratch, lift_certificate *proof, error *err);

/* The answers of cases that differ only in B, from one BFS whose distances are then checked.
 * `scratch` needs 8 bytes for each floor. Returns false if the check fails. */
[[nodiscard]] bool prove_shared_answers(case_span cases, void *scratch, int32_t *answers);

#endif
