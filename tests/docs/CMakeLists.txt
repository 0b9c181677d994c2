# Compiles every C++ block of README.md and docs/*.md; extract.cmake says how they are read.

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
list(FILTER pages EXCLUDE REGEX "/tutorial\\.md$")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_custom_command(OUTPUT ${name}.cpp DEPENDS "${page}" extract.cmake VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPAGE=${page}" -DOUTPUT=${name}.cpp -P "${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake")
  list(APPEND sources ${name}.cpp)
endforeach()

# The tutorial's blocks add up to a program, which tutorial.cmake puts together.
set(docs "${PROJECT_SOURCE_DIR}/docs")
file(GLOB tutorial "${docs}/tutorial.md" "${docs}/tutorial/*")
add_custom_command(OUTPUT tutorial.cpp DEPENDS ${tutorial} tutorial.cmake VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DDOCS=${docs}" "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/tutorial.cpp"
          -P "${CMAKE_CURRENT_SOURCE_DIR}/tutorial.cmake")

add_library(doc_snippets OBJECT ${sources} tutorial.cpp)
target_include_directories(doc_snippets PRIVATE "${PROJECT_SOURCE_DIR}/docs/walkthrough")
target_compile_options(doc_snippets PRIVATE -O0 -fno-sanitize=all -Wno-unused -Wno-unused-parameter)
target_link_libraries(doc_snippets PRIVATE gesso::app gesso_gtest)

gesso_add_game(firefly "${docs}/tutorial/main.cpp")
set_target_properties(firefly PROPERTIES DISABLE_PRECOMPILE_HEADERS ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
add_executable(firefly_test "${docs}/tutorial/game_test.cpp")
target_compile_options(firefly_test PRIVATE -O0)
target_link_libraries(firefly_test PRIVATE gesso::engine)
add_test(NAME tutorial.APilotScoresAndTheBestIsSaved COMMAND firefly_test)
add_test(NAME tutorial.IsDeterministic COMMAND firefly --check --steps 720 --input "${CMAKE_CURRENT_SOURCE_DIR}/firefly_keys.txt")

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
