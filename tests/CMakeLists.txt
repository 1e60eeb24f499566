pkg_check_modules(CHECK IMPORTED_TARGET check>=0.15)
find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT CHECK_FOUND OR NOT Python3_FOUND)
  if(NOT BUILD_TESTING STREQUAL "AUTO")
    message(FATAL_ERROR "The tests need Check and Python 3. Install them, or add -DBUILD_TESTING=OFF.")
  endif()
  message(STATUS "The tests are off: they need Check and Python 3")
  return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(tested_layers bench_harness_fuzz)
if(LIFT_BUILD_JUDGE)
  list(APPEND tested_layers bench_judge_explain bench_judge_grade bench_judge_testset)
  set(excluded_tests without_judge)
else() # In the other files, harness.py skips a test when it reaches one of the judge's commands.
  set(excluded_tests catalogue_test grading_test guided_test judge_test models_test recipe_test strength_test
                     explain grading judge languages layouts sandbox search sets stages validate verdicts)
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_sources)
  get_filename_component(name ${source} NAME_WE)
  if(name IN_LIST excluded_tests)
    continue()
  endif()
  add_executable(${name} ${source} unit/main.c)
  target_link_libraries(${name} PRIVATE ${tested_layers} PkgConfig::CHECK)
  add_test(NAME unit/${name} COMMAND ${name})
  set_tests_properties(unit/${name} PROPERTIES LABELS "unit;sanitized")
endforeach()
set_tests_properties(unit/solver_test PROPERTIES LABELS "unit;sanitized;optimised" COST 50)

# The AVX-512 solvers in portable C, so that any CPU tests their data layout and the dispatch of auto.
add_library(emulated_avx512 OBJECT ../solvers/vector/auto.c ../solvers/vector/lanes.c
                                   ../solvers/vector/sweep.c ../solvers/vector/window.c)
target_compile_definitions(emulated_avx512 PRIVATE ISA_LEVEL=emulated EMULATES_AVX512)
target_compile_options(emulated_avx512 PRIVATE ${LIFT_FLAGS_scalar} -O1 -fwrapv -fno-sanitize=all) # or it takes minutes to compile
target_include_directories(emulated_avx512 PRIVATE ../solvers)
target_include_directories(emulated_avx512 SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
target_link_libraries(solver_test PRIVATE emulated_avx512)

# bench on a simulated CPU that has every instruction set, with fake solvers whose limits differ by level.
add_library(fake_traced MODULE solvers/fake_levels.c)
target_compile_definitions(fake_traced PRIVATE __wrap_lift_solver_at_isa=lift_solver_at_isa)
target_compile_options(fake_traced PRIVATE -fno-sanitize=all)
target_include_directories(fake_traced PRIVATE ${PROJECT_SOURCE_DIR})
add_executable(bench_fake_levels solvers/fake_levels.c)
target_link_libraries(bench_fake_levels PRIVATE bench_cli)
target_link_options(bench_fake_levels PRIVATE LINKER:--wrap=lift_solver_at_isa)
lift_embed_traced_solvers(bench_fake_levels fake_traced)

add_library(made_up_clock MODULE solvers/made_up_clock.c)
target_compile_options(made_up_clock PRIVATE -fno-sanitize=all) # compilers inherit it too
target_link_options(made_up_clock PRIVATE -fno-sanitize=all)

file(STRINGS solvers/faults.txt faults REGEX "^[a-z]")
foreach(line IN LISTS faults)
  string(REGEX MATCH "^[a-z0-9_]+" fault ${line})
  add_library(${fault} MODULE solvers/wrong.c)
  target_compile_definitions(${fault} PRIVATE FAULT=${fault})
  target_compile_options(${fault} PRIVATE -fno-sanitize=all) # the harness has to find the fault
  target_link_libraries(${fault} PRIVATE lift::lift)
  set_target_properties(${fault} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY wrong)
endforeach()

# CI runs these under the sanitizers. The others spend their time in searches, builds and new processes.
set(sanitized_tests judge files reports compare validate usage solve timing shards workloads instruction_sets)
set(slow_tests sets verdicts stages fuzz fuzz_checks package docs languages timing judge)
file(GLOB e2e_sources CONFIGURE_DEPENDS e2e/test_*.py)
foreach(source IN LISTS e2e_sources)
  string(REGEX REPLACE ".*/test_(.*)\\.py" "\\1" name ${source})
  if(name IN_LIST excluded_tests)
    continue()
  endif()
  add_test(NAME e2e/${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(e2e/${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT "LIFT_BUILD=${PROJECT_BINARY_DIR};LIFT_BUILD_JUDGE=$<BOOL:${LIFT_BUILD_JUDGE}>")
  if(name IN_LIST sanitized_tests)
    set_tests_properties(e2e/${name} PROPERTIES LABELS sanitized)
  else()
    set_tests_properties(e2e/${name} PROPERTIES LABELS optimised)
  endif()
  if(name IN_LIST slow_tests)
    set_tests_properties(e2e/${name} PROPERTIES COST 60) # these start first
  endif()
endforeach()

if(LIFT_BUILD_FUZZER)
  add_executable(reader_fuzzer fuzz/reader_fuzzer.c)
  target_link_libraries(reader_fuzzer PRIVATE gen_text)
  target_link_options(reader_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
