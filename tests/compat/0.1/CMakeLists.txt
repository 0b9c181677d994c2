# Needs GESSO_COMPAT_FONT: the path of Liberation Mono's regular face.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(here "${CMAKE_CURRENT_SOURCE_DIR}")

foreach(library sim canvas engine)
  add_executable(compat_0_1_${library} ${library}.cpp)
  target_link_libraries(compat_0_1_${library} PRIVATE gesso::${library})
endforeach()
gesso_add_game(compat_0_1_game game.cpp ASSETS assets)
if(NOT TARGET gesso::app OR (CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT TARGET pack_compat_0_1_game))
  message(FATAL_ERROR "gesso::app and the target pack_NAME of gesso_add_game are promised")
endif()

add_test(NAME compat.0.1.SimRunsAndTheSaveLoads COMMAND compat_0_1_sim "${here}")
add_test(NAME compat.0.1.CanvasRunsAndTheTracesPlay COMMAND compat_0_1_canvas "${here}" "${GESSO_COMPAT_FONT}")
add_test(NAME compat.0.1.EngineRunsAndEveryEventReplays COMMAND compat_0_1_engine "${here}")
set(cases TheReplayPlaysAsItsInputScriptDoes EveryEngineTypeLoadsFromASave EveryFlagIsTaken)
if(NOT CMAKE_CROSSCOMPILING)  # This machine's ffmpeg does not run on the other system.
  list(APPEND cases EveryVideoIsExported)
endif()
foreach(case IN LISTS cases)
  add_test(NAME compat.0.1.${case} COMMAND "${CMAKE_COMMAND}" -DCASE=${case} "-DGAME=$<TARGET_FILE:compat_0_1_game>"
                                           "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
                                           -P "${here}/run_game.cmake")
endforeach()
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 300)
