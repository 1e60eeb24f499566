string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" build_flags)
if(LIFT_SANITIZE)
  string(APPEND build_flags " -fsanitize=address,undefined")
endif()
configure_file(result/version.h.in ${PROJECT_BINARY_DIR}/include/bench/result/version.h ESCAPE_QUOTES)

lift_add_layer(bench/result COLD USES gen/text)
lift_add_layer(bench/toolchain COLD USES support)
lift_add_layer(bench/failure COLD USES bench/result gen/search)

# Solvers behind lift.h.
lift_add_layer(bench/harness/statistics USES bench/result)
lift_add_layer(bench/harness/plugin COLD USES bench/toolchain)
lift_add_layer(bench/harness/worker USES bench/harness/statistics LINKS ${CMAKE_DL_LIBS})
lift_add_layer(bench/harness/supervisor USES bench/harness/worker bench/harness/plugin gen/search)
lift_add_layer(bench/harness/triage COLD USES bench/harness/supervisor bench/failure)
lift_add_layer(bench/harness/session COLD USES bench/harness/triage)
lift_add_layer(bench/harness/timing USES bench/harness/session)
lift_add_layer(bench/harness/fuzz USES bench/harness/timing gen/catalogue)
# Only this object needs the traced solvers, which the unit tests do not embed.
set_source_files_properties(harness/fuzz/fuzz.c PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
include(TracedSolvers)

lift_add_layer(bench/report/charts COLD USES bench/result)
lift_add_layer(bench/report COLD USES bench/report/charts)
lift_add_layer(bench/report/json COLD USES bench/report LINKS PkgConfig::JANSSON)
lift_add_layer(bench/report/tables COLD USES bench/report)
lift_add_layer(bench/report/format COLD USES bench/report/json)

lift_add_layer(bench/cli/common COLD USES bench/report/tables bench/report/format bench/failure LINKS PkgConfig::POPT)
add_subdirectory(judge)
lift_add_layer(bench/cli COLD USES bench/cli/common bench/harness/fuzz HEADERS bench/judge LINKS bench_judge_entry)
# A plugin may call the library's functions without linking it.
target_link_options(bench_cli INTERFACE LINKER:--undefined=lift_solve
                    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/harness/plugin/exports.list)

add_executable(bench)
lift_check_includes(bench)
target_link_libraries(bench PRIVATE bench_cli)
lift_embed_traced_solvers(bench traced)
