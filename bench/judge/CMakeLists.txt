# Either way, the target bench_judge_entry defines what entry.h declares. The stand-in is always
# compiled, so that every build and the linter check it.
lift_add_layer(bench/judge/omitted COLD USES bench/cli/common HEADERS bench/judge)
if(NOT LIFT_BUILD_JUDGE)
  add_library(bench_judge_entry ALIAS bench_judge_omitted)
  return()
endif()

pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET GLOBAL libseccomp>=2.5)
find_path(ARCHIVE_INCLUDE_DIR archive_entry.h REQUIRED)

lift_add_layer(bench/judge/support COLD USES support)
lift_add_layer(bench/judge/result COLD USES bench/result)
lift_add_layer(bench/judge/catalogue COLD USES gen/catalogue)
lift_add_layer(bench/judge/toolchain COLD USES bench/toolchain)
lift_add_layer(bench/judge/sandbox COLD USES bench/judge/support bench/judge/toolchain LINKS PkgConfig::SECCOMP)
lift_add_layer(bench/judge/program COLD USES bench/judge/sandbox bench/judge/result)
lift_add_layer(bench/judge/verdict USES bench/judge/program bench/judge/catalogue bench/failure)
lift_add_layer(bench/judge/explain COLD USES bench/judge/verdict)
lift_add_layer(bench/judge/grade COLD USES bench/judge/verdict)
lift_add_layer(bench/judge/testset COLD USES bench/judge/verdict LINKS ${CMAKE_DL_LIBS})
# Only its headers: zip_file.c loads libarchive when a command needs it.
target_include_directories(bench_judge_testset SYSTEM PRIVATE ${ARCHIVE_INCLUDE_DIR})
lift_add_layer(bench/judge/report COLD USES bench/judge/result bench/report/json)
lift_add_layer(bench/judge/cli COLD USES bench/judge/explain bench/judge/grade bench/judge/testset bench/judge/report
                                         bench/cli/common HEADERS bench/judge)
add_library(bench_judge_entry ALIAS bench_judge_cli)

# The launcher has only a constructor, so the linker would not take it from an archive.
add_library(bench_judge_launcher OBJECT program/runtime/launcher.c)
target_link_libraries(bench_judge_cli INTERFACE $<TARGET_OBJECTS:bench_judge_launcher>)
add_dependencies(bench_judge_cli bench_judge_launcher)
