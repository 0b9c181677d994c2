# Programs for the browser tests. The probe is built natively too, so that the two can be compared.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
gesso_add_game(web_probe probe.cpp)
target_compile_options(web_probe PRIVATE -O0)

if(EMSCRIPTEN)
  gesso_add_game(web_render render.cpp "${PROJECT_SOURCE_DIR}/tools/gesso/render.cpp")
  target_include_directories(web_render PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tools/gesso")
  target_compile_options(web_render PRIVATE -O0 -Wno-nested-anon-types)
  add_subdirectory(../determinism determinism)
  target_compile_options(scenario PRIVATE -Wno-unused-lambda-capture)
  file(WRITE "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/package.json" [[{ "type": "commonjs" }]])  # How Node is to read it.
endif()
