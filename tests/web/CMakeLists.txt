# Programs for the browser tests. The first two are built natively too, for comparison.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
gesso_add_game(web_probe probe.cpp)
target_compile_options(web_probe PRIVATE -O0)

add_executable(web_numbers numbers.cpp)
target_include_directories(web_numbers PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_compile_options(web_numbers PRIVATE -O0)
target_link_libraries(web_numbers PRIVATE gesso::sim)

if(EMSCRIPTEN)
  target_link_options(web_numbers PRIVATE -O1)
  gesso_add_game(web_render render.cpp "${PROJECT_SOURCE_DIR}/tools/gesso/render.cpp")
  target_include_directories(web_render PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tools/gesso")
  target_compile_options(web_render PRIVATE -O0)
  add_subdirectory(../determinism determinism)
  target_link_options(scenario PRIVATE -O1)
  file(WRITE "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/package.json" [[{ "type": "commonjs" }]])  # How Node is to read it.
endif()
