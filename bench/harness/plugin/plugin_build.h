/* Builds shared objects from a plugin's sources, objects and libraries. */
#ifndef LIFT_PLUGIN_BUILD_H
#define LIFT_PLUGIN_BUILD_H

#include "bench/harness/plugin/plugin_spec.h"
#include "bench/toolchain/run_tool.h"

/* False for a lone shared object, and for a built-in solver's empty spec. */
bool plugin_needs_build(const plugin_spec *spec);

bool plugin_has_source(const plugin_spec *spec);

bool is_c_family_source(const char *path);

/* Of a source file for the compiler that links it: ".c" or ".cpp". */
const char *plugin_get_link_extension(const plugin_spec *spec);

/* Runs that compiler with one option. */
[[nodiscard]] bool plugin_query_linker(const plugin_spec *spec, const char *option,
                                       tool_result *result, error *err);

typedef struct compiler_identity {
    bool is_clang;
    unsigned version; /* the major one, or 0 */
} compiler_identity;

compiler_identity plugin_identify_linker(const plugin_spec *spec);
unsigned plugin_get_rust_llvm_version(const plugin_spec *spec);

/* `prefix`, followed by the environment variables that affect its build, for a shell. */
const char *plugin_get_environment(const plugin_spec *spec, const char *prefix);

typedef enum build_variant {
    BUILD_OPTIMIZED,
    BUILD_INSTRUMENTED, /* traced, with AddressSanitizer and UBSan */
    BUILD_RACES,        /* with ThreadSanitizer */
    BUILD_COVERAGE,     /* unoptimized and traced, with the compiler's line counters */
    BUILD_VARIANT_COUNT
} build_variant;

/* The functions that runtime/race_hooks.c wraps. */
#define RACE_HOOKS                                                                                 \
    "__tsan_atomic32_load __tsan_atomic64_load __tsan_atomic32_fetch_add "                         \
    "__tsan_atomic64_fetch_add __tsan_atomic_thread_fence GOMP_parallel GOMP_barrier "             \
    "GOMP_loop_end GOMP_critical_start GOMP_critical_end GOMP_critical_name_start "                \
    "GOMP_critical_name_end GOMP_atomic_start GOMP_atomic_end"

typedef struct build_options {
    unsigned layout_count; /* each layout moves the code by another 16 bytes within a cache line */
    build_variant variant;
    bool omits_sanitizers, has_threads;
} build_options;

typedef struct plugin_build_result {
    string_list libraries;       /* one for each layout, in a temporary directory */
    string_list headers;         /* the user's own, that the sources include */
    const char *compiler_errors; /* NULL if it compiled */
} plugin_build_result;

/* A plugin that does not compile is no error. */
[[nodiscard]] bool plugin_build(const plugin_spec *spec, build_options options,
                                plugin_build_result *result, error *err);

/* The compilers' versions, and their flags. */
[[nodiscard]] bool plugin_describe_build(const plugin_spec *spec, const char **compiler,
                                         const char **flags, error *err);

#endif
