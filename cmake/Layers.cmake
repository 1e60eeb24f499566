# A directory is a layer: gen/text is the target gen_text. It may include its own headers, those of the
# layers after USES, and whatever those may include. HEADERS names directories that it may include
# without linking them. Any other include stops the build. A COLD layer has no hot loop.
function(lift_add_layer directory)
  cmake_parse_arguments(PARSE_ARGV 1 layer COLD "" "USES;HEADERS;LINKS")
  set(allowed ${directory} solvers)
  foreach(used IN LISTS layer_USES)
    string(REPLACE / _ target ${used})
    get_target_property(below ${target} LIFT_MAY_INCLUDE)
    list(APPEND allowed ${below})
    list(APPEND layer_LINKS ${target})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  if(allowed MATCHES bench/harness/ AND allowed MATCHES bench/judge/)
    message(FATAL_ERROR "${directory} would join the harness and the judge")
  endif()
  list(APPEND layer_HEADERS ${allowed})
  list(JOIN layer_HEADERS | choices)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${directory}/*.[ch])
  string(REPLACE / _ name ${directory})
  set_property(GLOBAL APPEND PROPERTY LIFT_LAYERS "${directory}:${choices}")
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES LIFT_MAY_INCLUDE "${allowed}" LINKER_LANGUAGE C OPTIMIZE_DEPENDENCIES ON)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include)
  target_link_libraries(${name} PUBLIC lift ${layer_LINKS})
  # A layer is one translation unit, which halves its compile time. Tools need a command for each file.
  if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    # Two files' static variables of one name would otherwise be merged.
    target_compile_options(${name} PRIVATE -Werror=redundant-decls)
  endif()
  if(layer_COLD AND CMAKE_C_FLAGS_RELEASE MATCHES -O3) # which takes half as long again to compile
    target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Checks, before `target` is built, the includes of every layer so far, and that only the entry point
# connects the judge to the rest.
function(lift_check_includes target)
  set(patterns bench/*.[ch] gen/*.[ch] solvers/*.[ch] support/*.[ch])
  list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  get_property(layers GLOBAL PROPERTY LIFT_LAYERS)
  set(scripts ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  add_custom_command(
    OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DLAYERS=${layers}" -P ${scripts}/CheckIncludes.cmake
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${scripts}/CheckJudgeBoundary.cmake
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${files} ${scripts}/CheckIncludes.cmake ${scripts}/CheckJudgeBoundary.cmake
    VERBATIM)
  add_custom_target(check_includes DEPENDS includes.checked)
  add_dependencies(${target} check_includes)
endfunction()

# The instruction-set levels of solvers/isa.h, and their flags.
set(LIFT_LEVELS scalar)
# GCC takes the vectors that SIMDe's portable code fills one element at a time for uninitialized.
set(LIFT_FLAGS_scalar -DSIMDE_NO_NATIVE $<$<C_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND LIFT_LEVELS sse4 avx2 avx512)
  set(LIFT_FLAGS_sse4 -msse4.2 -mpopcnt)
  set(LIFT_FLAGS_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(LIFT_FLAGS_avx512 ${LIFT_FLAGS_avx2} -mavx512vl -mavx512bw -mavx512vbmi -mprefer-vector-width=256)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  list(APPEND LIFT_LEVELS neon)
endif()

# For hot loops. Otherwise a change elsewhere in the program moves a loop, and its speed with it by up to 40%.
set(LIFT_ALIGNMENT_FLAGS -falign-functions=64 -falign-loops=32)
if(sse4 IN_LIST LIFT_LEVELS) # CPUs of the Skylake family decode a branch across such a boundary anew each time
  list(APPEND LIFT_ALIGNMENT_FLAGS $<$<C_COMPILER_ID:GNU>:-Wa,>-mbranches-within-32B-boundaries)
endif()

find_path(SIMDE_INCLUDE_DIR simde/x86/avx2.h REQUIRED)

# GCC takes most of a second to parse immintrin.h, which SIMDe includes from AVX on. A compiler cache
# saves more than that, and does not work with a precompiled header.
function(lift_precompile_simde target level)
  if(level MATCHES ^avx AND CMAKE_C_COMPILER_ID STREQUAL GNU AND NOT CMAKE_C_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE <simde/x86/avx2.h>)
  endif()
endfunction()

# Compiles each file in `directory` into `target` once for each level.
function(lift_add_vector_sources target directory)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.c)
  foreach(level IN LISTS LIFT_LEVELS)
    set(objects ${target}_${level})
    add_library(${objects} OBJECT ${sources})
    target_compile_definitions(${objects} PRIVATE ISA_LEVEL=${level})
    # Lanes wrap, also where SIMDe emulates them with signed numbers.
    target_compile_options(${objects} PRIVATE ${LIFT_FLAGS_${level}} ${LIFT_ALIGNMENT_FLAGS} -fwrapv)
    target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/solvers)
    target_include_directories(${objects} SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
  endforeach()
endfunction()
