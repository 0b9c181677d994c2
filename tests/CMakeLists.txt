# One test program per folder: tests/NAME/*.cpp becomes test_NAME. Tests may include private headers.

find_package(GTest REQUIRED)
include(GoogleTest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

function(gesso_add_tests library)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(NOT sources)
      continue()
    endif()
    add_executable(test_${folder} ${sources})
    target_include_directories(test_${folder} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${CMAKE_CURRENT_SOURCE_DIR}")
    # Test bodies run once; optimising them would double the build time.
    target_compile_options(test_${folder} PRIVATE -O0)
    target_link_libraries(test_${folder} PRIVATE ${library} gesso_highway GTest::gmock_main rapidcheck)
    gtest_discover_tests(test_${folder} TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
  endforeach()
endfunction()

gesso_add_tests(gesso::sim base css math time input state anim particles physics terrain)

gesso_add_tests(gesso::canvas os image path text raster canvas trace tool)
target_link_libraries(test_text PRIVATE PkgConfig::GESSO_FONTS)
target_compile_definitions(test_tool PRIVATE "GESSO_TOOL=\"$<TARGET_FILE:gesso_tool>\"")
target_link_libraries(test_tool PRIVATE gesso::engine)
add_dependencies(test_tool gesso_tool)

gesso_add_tests(gesso::engine assets maps draw menu games)
_gesso_copy_assets(test_games ../examples/assets)

gesso_add_tests(gesso::app gpu)

gesso_add_tests(gesso::engine audio replay runner saves app)
# test_app runs real programs: the small games of probe/.
find_package(X11 REQUIRED)
gesso_add_game(probe probe/probe.cpp)
target_include_directories(probe PRIVATE "${PROJECT_SOURCE_DIR}/src" .)
target_compile_options(probe PRIVATE -O0)
set_target_properties(probe PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(probe PRIVATE PkgConfig::GESSO_SDL)
target_link_libraries(test_app PRIVATE X11::X11 PkgConfig::GESSO_SDL gesso::app)
target_compile_definitions(test_app PRIVATE "GESSO_PROBE=\"$<TARGET_FILE:probe>\""
                                            "GESSO_BIN=\"$<TARGET_FILE_DIR:hello>\"")
add_dependencies(test_app probe top_down)
add_test(NAME runner.MistakesSayWhatToWrite
         COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" -P "${CMAKE_CURRENT_SOURCE_DIR}/probe/wrong_games.cmake")

gesso_add_tests(pinball_game pinball)
target_compile_definitions(test_pinball PRIVATE "GESSO_REPLAY=\"${CMAKE_CURRENT_SOURCE_DIR}/pinball/whole_game.replay\"")
add_executable(pinball_bot pinball/bot/main.cpp)
target_link_libraries(pinball_bot PRIVATE pinball_game)

gesso_add_tests(platformer_game platformer)
target_compile_definitions(test_platformer PRIVATE "GESSO_REPLAY=\"${CMAKE_CURRENT_SOURCE_DIR}/platformer/all_gems.replay\"")
add_executable(platformer_bot platformer/bot/main.cpp)
target_link_libraries(platformer_bot PRIVATE platformer_game)
_gesso_copy_assets(test_platformer ../examples/assets)
_gesso_copy_assets(platformer_bot ../examples/assets)

add_subdirectory(determinism)
add_subdirectory(fuzz)

# The rest would build every example a second time. scripts/soak plays the games under the sanitizers.
if(GESSO_SANITIZE)
  return()
endif()

gesso_add_tests(gesso::engine examples)
get_property(examples GLOBAL PROPERTY GESSO_EXAMPLES)
list(JOIN examples "\",\"" quoted_examples)
add_library(virtual_pad MODULE probe/virtual_pad.cpp)
target_link_libraries(virtual_pad PRIVATE PkgConfig::GESSO_SDL ${CMAKE_DL_LIBS})
target_compile_definitions(test_examples PRIVATE "GESSO_EXAMPLES=\"${quoted_examples}\""
                                                 "GESSO_VIRTUAL_PAD=\"$<TARGET_FILE:virtual_pad>\""
                                                 "GESSO_BIN=\"$<TARGET_FILE_DIR:hello>\"")
add_dependencies(test_examples virtual_pad ${examples})

add_subdirectory(compat)
add_subdirectory(docs)
add_subdirectory(shared)
add_subdirectory(web)
