add_executable(gesso_tool main.cpp render.cpp bench.cpp)
set_target_properties(gesso_tool PROPERTIES OUTPUT_NAME gesso)
target_include_directories(gesso_tool PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gesso_tool PRIVATE gesso::engine)
# The command line is read once; optimising its parser would take longer than building the rest of the tool.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
