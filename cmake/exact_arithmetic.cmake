# g++ fuses a multiplication with an addition when it vectorises, even with -ffp-contract=off, and that rounds
# differently. It can only do so for a processor that has such an instruction, which the default flags never name on
# x86-64. <gesso/sim/math/functions.hpp> covers flags that are given later, to one target or one file.

# Turns vectorisation off in whatever links TARGET, if this project's compiler and flags could fuse.
function(gesso_guard_against_fusing target)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR NOT CXX IN_LIST languages)
    return()
  endif()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  get_directory_property(options COMPILE_OPTIONS)
  list(FILTER options INCLUDE REGEX "^-m")
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}")
  set(empty "${CMAKE_BINARY_DIR}/CMakeFiles/gesso_empty.cpp")
  file(CONFIGURE OUTPUT "${empty}" CONTENT "")
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" ${flags} ${options} -dM -E "${empty}" OUTPUT_VARIABLE macros ERROR_QUIET)
  if(macros MATCHES "#define (__FMA__|__FMA4__|__AVX512F__|__ARM_FEATURE_COMPLEX|__ARM_FEATURE_SVE) ")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_OPTIONS "$<BUILD_INTERFACE:-fno-tree-vectorize>")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS "$<BUILD_INTERFACE:GESSO_NOT_VECTORIZED>")
  endif()
endfunction()
