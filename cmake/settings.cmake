# Compiler settings shared by everything that this project builds.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    if(NOT MSVC)
      set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a release build" FORCE)
      set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags of a release build" FORCE)
    endif()
  endif()
  option(CMAKE_UNITY_BUILD "Compile each folder as one unit: a fresh build takes far less time, and an edit more" ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

  find_program(GESSO_CCACHE ccache)
  if(GESSO_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Paths relative to the checkout let several checkouts share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
                                    CCACHE_NOHASHDIR=1 "${GESSO_CCACHE}")
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
  endif()

  if(MSVC)
    add_compile_options($<$<BOOL:${GESSO_WERROR}>:/WX>)
  else()
    # Keeps the checkout's path out of the messages of a packaged library.
    add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
    add_compile_options(-Wall -Wextra -Wpedantic $<$<BOOL:${GESSO_WERROR}>:-Werror>)
    if(NOT WIN32)  # COM's interfaces have none.
      add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor>)
    endif()
  endif()
else()
  option(GESSO_OPTIMIZE "Optimise gesso even in a debug build, where drawing would otherwise crawl" ON)
  # MSVC refuses to optimise under the checks of its debug builds.
  if(GESSO_OPTIMIZE AND NOT MSVC)
    add_compile_options(-O2)
  endif()
endif()

if(GESSO_SANITIZE)
  add_compile_options(-fsanitize=${GESSO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GESSO_SANITIZE})
  if(GESSO_SANITIZE STREQUAL thread)
    # Tests that count allocations have an operator new of their own, which must give way to this sanitizer's.
    add_link_options(LINKER:--allow-multiple-definition)
  endif()
endif()
