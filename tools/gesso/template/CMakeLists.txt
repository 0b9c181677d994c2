cmake_minimum_required(VERSION 3.25)
project(@NAME@ LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

set(GESSO_REPOSITORY "" CACHE STRING "A git URL to build gesso from, instead of using an installed one")
set(GESSO_TAG main CACHE STRING "The branch, tag or commit to take from it")
if(GESSO_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(gesso GIT_REPOSITORY "${GESSO_REPOSITORY}" GIT_TAG "${GESSO_TAG}")
  FetchContent_MakeAvailable(gesso)
else()
  # The hint is the gesso that started this project. CMAKE_PREFIX_PATH can name another.
  find_package(gesso @VERSION@ REQUIRED HINTS "@PREFIX@" NO_CMAKE_FIND_ROOT_PATH)
endif()

gesso_add_game(@NAME@ main.cpp ASSETS assets)

if(NOT EMSCRIPTEN)
  enable_testing()
  add_executable(@NAME@_test game_test.cpp)
  target_link_libraries(@NAME@_test PRIVATE gesso::engine)
  add_dependencies(@NAME@_test @NAME@)  # For its assets.
  add_test(NAME @NAME@ COMMAND @NAME@_test)
endif()
