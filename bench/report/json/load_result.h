/* Loads stored results into structs, and migrates those of earlier releases. */
#ifndef LIFT_LOAD_RESULT_H
#define LIFT_LOAD_RESULT_H

#include "bench/report/json/field_json.h"

/* Whether `document` is from bench or bench fuzz. */
bool is_run_document(const json_t *document);

/* Reads what was measured. Of the derived figures it reads only each row's time, unless it sets
 * `has_stored_figures`. Call release_run afterwards, even on failure; the strings stay valid. */
[[nodiscard]] bool load_run(const json_t *document, const char *path, run_result *run, error *err);
void release_run(run_result *run);

/* Each fails at the first key that is malformed, is empty or contradicts the others. */
[[nodiscard]] bool load_comparison(const json_t *document, comparison *result, error *err);
[[nodiscard]] bool load_listing(const json_t *document, name_listing *result, error *err);

/* Sets `shown_building` and `route_floors` from the text of a stored finding, if that is valid. */
void restore_shown_building(finding *failure);

#endif
