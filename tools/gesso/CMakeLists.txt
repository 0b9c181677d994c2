add_executable(gesso_tool main.cpp render.cpp bench.cpp new_game.cpp)
set_target_properties(gesso_tool PROPERTIES OUTPUT_NAME gesso)
target_include_directories(gesso_tool PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gesso_tool PRIVATE gesso::app)
# The command line is read once; optimising its parser would take longer than building the rest of the tool.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -Og)

# `gesso new` carries the files of template/ inside it.
file(GLOB names CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/template" template/*)
foreach(name IN LISTS names)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS template/${name})
  file(READ template/${name} contents)
  string(APPEND files "{\"${name}\", R\"file(${contents})file\"},\n")
endforeach()
file(CONFIGURE OUTPUT template_files.inc CONTENT "@files@" @ONLY)
set_source_files_properties(new_game.cpp PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")
