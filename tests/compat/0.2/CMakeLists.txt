set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

gesso_add_game(compat_0_2_state state.cpp ASSETS assets)
add_executable(compat_0_2_replays replays.cpp)
target_link_libraries(compat_0_2_replays PRIVATE gesso::engine)
add_dependencies(compat_0_2_replays compat_0_2_state)  # For its assets.

add_test(NAME compat.0.2.TheNewTypesPlayAndLoadFromASave COMMAND compat_0_2_state "${here}")
add_test(NAME compat.0.2.EveryEntryOfAReplayPlays COMMAND compat_0_2_replays "${here}")
add_test(NAME compat.0.2.TheOlderTypesLoadFromASave
         COMMAND "${CMAKE_COMMAND}" "-DGAME=$<TARGET_FILE:compat_0_1_game>" "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
                 -P "${here}/older_types.cmake")
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 300)
