if(NOT PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O3) # a project that chose no build type still gets fast solvers
endif()

add_compile_options(${LIFT_ALIGNMENT_FLAGS})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(lift STATIC ${sources})
add_library(lift::lift ALIAS lift)
lift_add_vector_sources(lift vector)
foreach(level IN LISTS LIFT_LEVELS)
  lift_precompile_simde(lift_${level} ${level})
endforeach()

# Users see lift.h alone.
configure_file(lift.h include/lift.h COPYONLY)
target_include_directories(lift INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(LIFT_INSTALL)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  add_library(lift_shared SHARED $<TARGET_OBJECTS:lift>)
  target_link_libraries(lift_shared PRIVATE lift) # for its vector code
  target_link_options(lift_shared PRIVATE LINKER:--version-script=${exports})
  target_include_directories(lift_shared INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # The soname's number is LIFT_ABI.
  set_target_properties(lift_shared PROPERTIES OUTPUT_NAME lift EXPORT_NAME shared LINK_DEPENDS ${exports}
                                               VERSION ${PROJECT_VERSION} SOVERSION 1)
endif()
