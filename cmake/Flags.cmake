if(NOT (CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 16) AND
   NOT (CMAKE_C_COMPILER_ID MATCHES Clang AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 22))
  message(FATAL_ERROR "Strange Lift needs GCC 16 or clang 22, but ${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_ID} "
                      "${CMAKE_C_COMPILER_VERSION}. Set CC to a newer compiler, and run cmake with --fresh.")
endif()

# These apply to this project's folders only, so a project that embeds it inherits none of them.
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wno-format-nonliteral -Wundef -Wvla
  "$<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>"
  -Wno-missing-field-initializers # zero is the default throughout
  $<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion> # enums are how C names its constants
  -Wno-psabi                      # vectors are passed only between inlined functions
  $<$<BOOL:${LIFT_WERROR}>:-Werror>)

if(LIFT_WERROR AND NOT LIFT_SANITIZE) # as Ubuntu builds, which draws more warnings
  add_compile_options(-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
endif()
if(LIFT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(LIFT_BUILD_FUZZER)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
