# The scenario that scripts/check_determinism builds in several ways.

add_executable(scenario scenario.cpp)
target_link_libraries(scenario PRIVATE gesso::sim)
set_target_properties(scenario PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
