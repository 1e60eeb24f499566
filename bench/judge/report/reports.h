/* From each of the judge's results, and from its stored document, to a report. */
#ifndef LIFT_JUDGE_REPORTS_H
#define LIFT_JUDGE_REPORTS_H

#include "bench/judge/report/json_rows.h"
#include "bench/judge/result/suite_result.h"
#include "bench/judge/result/validation.h"
#include "bench/report/report.h"

report report_judgement(const judge_result *result);

/* On program number `index`, with nothing about the others or the coach's command and files. */
report report_feedback(const judge_result *result, size_t index);

report report_suite(const suite_result *suite);
report report_validation(const validation *result);

/* Each fails at the first key that is malformed, is empty or contradicts the others. */
[[nodiscard]] bool check_judge(const json_t *document, error *err);
[[nodiscard]] bool check_suite(const json_t *document, error *err);
[[nodiscard]] bool check_validation(const json_t *document, error *err);

report judge_report(json_t *document);
report suite_report(json_t *document);
report validation_report(json_t *document);

#endif
