/* A sanitized plugin loads only into a process that started with the sanitizer's runtime. */
#ifndef LIFT_SANITIZER_H
#define LIFT_SANITIZER_H

#include "bench/harness/plugin/plugin_build.h"

enum { SANITIZER_EXIT_CODE = 86 };

/* Whether bench itself has AddressSanitizer, which excludes ThreadSanitizer. */
bool is_bench_sanitized(void);

/* NAME=VALUE for a process that loads `library`, which was built from `spec` with `runtime`, "asan"
 * or "tsan". The first environment is quick, and the second gives reports their source lines. */
[[nodiscard]] bool make_sanitizer_environments(const plugin_spec *spec, const char *library,
                                               const char *runtime, string_list environments[2],
                                               error *err);

#endif
