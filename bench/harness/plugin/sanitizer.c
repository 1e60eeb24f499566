#include "bench/harness/plugin/sanitizer.h"

#include "bench/harness/plugin/elf_file.h"
#include "support/files.h"

#include <dlfcn.h>
#include <sys/auxv.h>

bool is_bench_sanitized(void)
{
    return dlsym(RTLD_DEFAULT, "__asan_init");
}

/* Appends the first of the named libraries that the compiler has, or else the first name. */
static bool find_library(const plugin_spec *spec, const char *names, string_list *paths, error *err)
{
    const string_list candidates = split_string(names, " ");
    APPEND(*paths, candidates.items[0]);
    FOR_EACH (name, candidates) {
        tool_result result;
        if (!plugin_query_linker(spec, format_string("-print-file-name=%s", *name), &result, err))
            return false;
        if (result.succeeded && *result.output == '/') {
            paths->items[paths->count - 1] = split_string(result.output, "\n").items[0];
            break;
        }
    }
    return true;
}

/* GCC's libasan.so may be a linker script, so the library's own dependency names the runtime. Clang
 * links none. The runtime looks for the C++ library's `throw` only as it starts. The user's options
 * are replaced, since any of them may disable a check. */
bool make_sanitizer_environments(const plugin_spec *spec, const char *library, const char *runtime,
                                 string_list environments[2], error *err)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval gives the string's address */
    const char *machine = (const char *)getauxval(AT_PLATFORM),
               *needed = capture_regex(format_string("^(lib%s\\.so.*)", runtime),
                                       read_elf_summary(library).dynamic_names);
    string_list preloads = {};
    if (!is_bench_sanitized() &&
        (!find_library(spec,
                       needed ? needed
                              : format_string("libclang_rt.%s.so libclang_rt.%s-%s.so lib%s.so",
                                              runtime, runtime, machine, runtime),
                       &preloads, err) ||
         !find_library(spec, "libstdc++.so.6", &preloads, err)))
        return false;
    APPEND(preloads, command_variable("LD_PRELOAD", NULL));
    /* Debian's clang defaults to a fixed path of llvm-symbolizer, which may not be installed. */
    const char *symbolizer = find_executable("addr2line");
    for (int symbolizes = 0; symbolizes < 2; symbolizes++) {
        const char *common = format_string(
            "exitcode=%d:color=never:symbolize=%d%s", SANITIZER_EXIT_CODE, symbolizes,
            symbolizer ? format_string(":external_symbolizer_path='%s'", symbolizer) : "");
        string_list *list = &environments[symbolizes];
        APPEND(*list, format_string("LD_PRELOAD=%s", join_strings(preloads, ":")));
        APPEND(*list, "LSAN_OPTIONS=");
        APPEND(*list, format_string("UBSAN_OPTIONS=%s", common));
        APPEND(*list, format_string("TSAN_OPTIONS=%s:halt_on_error=1:report_thread_leaks=0:"
                                    "detect_deadlocks=0:die_after_fork=0:"
                                    "allocator_may_return_null=1:suppressions='%s/races.txt'",
                                    common, path_dirname(library)));
        APPEND(*list,
               format_string("ASAN_OPTIONS=%s:quarantine_size_mb=16:print_legend=0:handle_abort=1:"
                             "handle_sigill=1:detect_leaks=0:detect_odr_violation=0:"
                             "allocator_may_return_null=1:verify_asan_link_order=0:"
                             "max_malloc_fill_size=4194304:fast_unwind_on_malloc=%d",
                             common, !symbolizes));
    }
    return file_write(path_join(path_dirname(library), "races.txt"), "called_from_lib:libgomp.so\n",
                      err);
}
