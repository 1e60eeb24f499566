cmake_minimum_required(VERSION 4.4)
project(strange-lift VERSION 1.3.0 LANGUAGES C
        DESCRIPTION "Benchmarking and stress-testing harness for the strange lift problem")

# Inside another project, only the library is built, and only SIMDe is needed.
option(LIFT_BUILD_BENCH "Build the bench program" ${PROJECT_IS_TOP_LEVEL})
option(LIFT_BUILD_JUDGE "Build judge, suite and validate, which need libseccomp and libarchive" ON)
option(LIFT_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(LIFT_WERROR "Treat warnings as errors" OFF)
option(LIFT_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(LIFT_BUILD_BASELINES "Build what scripts/benchmark measures against" OFF)
option(LIFT_BUILD_FUZZER "Build the libFuzzer target for the reader; needs clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(Flags)
include(Layers)

add_subdirectory(solvers)

if(LIFT_BUILD_BENCH)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
  pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.11)
  pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
  add_subdirectory(support)
  add_subdirectory(gen)
  add_subdirectory(bench)

  set(BUILD_TESTING AUTO CACHE STRING "Build the tests: ON, OFF, or AUTO for if Check and Python 3 are there")
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
  endif()
  if(LIFT_BUILD_BASELINES)
    add_subdirectory(baselines)
  endif()
endif()

if(LIFT_INSTALL)
  include(Install)
endif()
