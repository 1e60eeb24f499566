/* From each kind of result to its report, which refers to the result. */
#ifndef LIFT_REPORTS_H
#define LIFT_REPORTS_H

#include "bench/report/report.h"
#include "bench/result/profile_result.h"

report report_run(const run_result *run, gate_decision decision);
report report_comparison(const comparison *result, gate_decision decision);
report report_listing(const name_listing *result);

report report_profile(const profile_result *result);

#endif
