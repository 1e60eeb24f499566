# The shared object of the built-in solvers, as fuzz traces them. Only TRACED_LEVEL's vector code is traced;
# the table of solvers names the other levels too, so it takes those from the library.
list(LENGTH LIFT_LEVELS level_count)
math(EXPR middle "${level_count} / 2")
list(GET LIFT_LEVELS ${middle} level)
file(GLOB plain CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/solvers/*.c)
file(GLOB vector CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/solvers/vector/*.c)
# shared_search.c branches on addresses, so its trace would not repeat with a seed.
list(FILTER plain EXCLUDE REGEX "/(prover|certificate|library|shared_search)\\.c$")
list(FILTER vector EXCLUDE REGEX "/prover\\.c$")

add_library(traced MODULE ${plain} ${vector})
set_target_properties(traced PROPERTIES COMPILE_OPTIONS "" LINK_OPTIONS "") # no sanitizers
target_compile_definitions(traced PRIVATE ISA_LEVEL=${level} IS_TRACED)
target_compile_options(traced PRIVATE -O1 -g0 -w -fwrapv ${LIFT_FLAGS_${level}} -fsanitize-coverage=trace-pc,trace-cmp)
target_include_directories(traced PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/solvers)
target_include_directories(traced SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
lift_precompile_simde(traced ${level})
target_link_libraries(traced PRIVATE lift)
target_link_options(traced PRIVATE LINKER:-Bsymbolic -s)

# Embeds the MODULE library `module` in the executable `target`, as its traced solvers.
function(lift_embed_traced_solvers target module)
  set(image ${CMAKE_CURRENT_BINARY_DIR}/lib${module}.so)
  set(source ${PROJECT_SOURCE_DIR}/bench/harness/fuzz/image/traced_solvers.c)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${image} COMPILE_DEFINITIONS IMAGE_PATH="${image}")
  target_sources(${target} PRIVATE ${source})
  add_dependencies(${target} ${module})
endfunction()
