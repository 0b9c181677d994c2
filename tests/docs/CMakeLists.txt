# Compiles every C++ block of README.md and docs/*.md; extract.cmake says how they are read.

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS "${page}" extract.cmake VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPAGE=${page}" -DOUTPUT=${name}.cpp -P "${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake")
  list(APPEND sources ${name}.cpp)
endforeach()
add_library(doc_snippets OBJECT ${sources})
target_include_directories(doc_snippets PRIVATE "${PROJECT_SOURCE_DIR}/docs/walkthrough")
target_compile_options(doc_snippets PRIVATE -O0 -fno-sanitize=all -Wno-unused -Wno-unused-parameter)
target_link_libraries(doc_snippets PRIVATE gesso::app GTest::gtest)

# The game of docs/walkthrough.md. Its reader edits it, so it is built from a copy.
set(copy "${PROJECT_BINARY_DIR}/walkthrough")
if(NOT EXISTS "${copy}")
  file(COPY "${PROJECT_SOURCE_DIR}/docs/walkthrough" DESTINATION "${PROJECT_BINARY_DIR}")
endif()
gesso_add_game(dash "${copy}/main.cpp")
add_executable(dash_test "${copy}/dash_test.cpp")
target_link_libraries(dash_test PRIVATE gesso::engine)
set_target_properties(dash dash_test PROPERTIES EXCLUDE_FROM_ALL ON DISABLE_PRECOMPILE_HEADERS ON
                                                RUNTIME_OUTPUT_DIRECTORY "${copy}")
