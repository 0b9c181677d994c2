# One test program per folder: tests/LAYER/NAME/*.cpp becomes test_NAME. Tests may include private headers.

_gesso_use(gtest)
if(lack)
  message(FATAL_ERROR "The tests need ${lack} With -DBUILD_TESTING=OFF, the rest is built without them.")
endif()
include(GoogleTest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

set(unoptimized "$<IF:$<BOOL:${MSVC}>,/Od,-O0>")
# Tests for some systems only are in a folder of that platform's name, within their module's.
function(gesso_add_tests library)
  foreach(pattern IN LISTS ARGN)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${pattern}/*_test.cpp)
    list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
    list(TRANSFORM folders REPLACE "/(posix|linux|windows)$" "")
    list(REMOVE_DUPLICATES folders)
    foreach(folder IN LISTS folders)
      gesso_add_test_program(${library} "${folder}")
    endforeach()
  endforeach()
endfunction()

function(gesso_add_test_program library path)
  cmake_path(GET path FILENAME folder)
  list(TRANSFORM gesso_platforms REPLACE "(.+)" "${path}/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources "${path}/*.cpp" ${patterns})
  add_executable(test_${folder} ${sources})
  target_include_directories(test_${folder} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${CMAKE_CURRENT_SOURCE_DIR}")
  # Test bodies run once; optimising them would double the build time.
  target_compile_options(test_${folder} PRIVATE ${unoptimized})
  target_link_libraries(test_${folder} PRIVATE ${library} gesso_highway gesso_gtest)
  _gesso_add_windows_resources(test_${folder} "")
  gtest_discover_tests(test_${folder} TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300)
endfunction()

gesso_add_tests(gesso::sim sim)

gesso_add_tests(gesso::canvas system canvas tool)
target_link_libraries(test_image PRIVATE gesso_jpeg gesso_lcms gesso_webp gesso_zlib)
target_link_libraries(test_text PRIVATE gesso_harfbuzz)
target_compile_definitions(test_tool PRIVATE "GESSO_TOOL=\"$<TARGET_FILE:gesso_tool>\"")
target_link_libraries(test_tool PRIVATE gesso::engine)
add_dependencies(test_tool gesso_tool)

gesso_add_tests(gesso_relay relay)
target_compile_definitions(test_relay PRIVATE "GESSO_TOOL=\"$<TARGET_FILE:gesso_tool>\""
                                              "GESSO_RELAY_PAGE=\"${PROJECT_SOURCE_DIR}/docs/relay.md\"")
target_compile_definitions(test_relay PRIVATE "GESSO_DUEL=\"$<TARGET_FILE:duel>\"")
add_dependencies(test_relay gesso_tool duel)

gesso_add_tests(gesso_dev dev)

gesso_add_tests(gesso::engine engine games)
_gesso_copy_assets(test_games ../examples/assets)

gesso_add_tests(gesso::app app)
find_file(GESSO_COMPAT_FONT LiberationMono-Regular.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts "$ENV{HOME}/Library/Fonts" "$ENV{WINDIR}/Fonts"
          PATH_SUFFIXES truetype/liberation2 truetype/liberation liberation liberation-mono liberation-mono-fonts)
target_compile_definitions(test_saves PRIVATE "GESSO_COMPAT_ASSETS=\"${CMAKE_CURRENT_SOURCE_DIR}/compat/0.1/assets\""
                                              "GESSO_COMPAT_FONT=\"${GESSO_COMPAT_FONT}\"")
target_link_libraries(test_gpu PRIVATE gesso_sdl)
target_link_libraries(test_sdl PRIVATE gesso_sdl)
gesso_add_game(probe probe/probe.cpp)
target_include_directories(probe PRIVATE "${PROJECT_SOURCE_DIR}/src" .)
target_compile_options(probe PRIVATE ${unoptimized})
set_target_properties(probe PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_link_libraries(probe PRIVATE gesso_sdl)
if("linux" IN_LIST gesso_platforms)
  # It runs real programs, the small games of probe/, on an X server of its own.
  find_package(X11 REQUIRED)
  target_link_libraries(test_sdl PRIVATE X11::X11)
  target_compile_definitions(test_sdl PRIVATE "GESSO_PROBE=\"$<TARGET_FILE:probe>\""
                                              "GESSO_BIN=\"$<TARGET_FILE_DIR:hello>\"")
  set_source_files_properties(app/sdl/linux/window_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # For Xlib's macros.
  add_dependencies(test_sdl probe top_down)
  add_test(NAME runner.MistakesSayWhatToWrite
           COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" -P "${CMAKE_CURRENT_SOURCE_DIR}/probe/wrong_games.cmake")
endif()
target_compile_definitions(test_system PRIVATE "GESSO_ECHO=\"$<TARGET_FILE:echo_program>\"")
add_executable(echo_program probe/echo.cpp)
_gesso_add_windows_resources(echo_program "")
add_dependencies(test_system echo_program)
add_executable(fake_cmake probe/fake_cmake.cpp)
target_compile_features(fake_cmake PRIVATE cxx_std_20)
target_link_options(fake_cmake PRIVATE $<$<BOOL:${MINGW}>:-static>)

gesso_add_tests(duel_game duel)

gesso_add_tests(pinball_game pinball)
target_compile_definitions(test_pinball PRIVATE "GESSO_REPLAY=\"${CMAKE_CURRENT_SOURCE_DIR}/pinball/whole_game.replay\"")
add_executable(pinball_bot pinball/bot/main.cpp)
target_link_libraries(pinball_bot PRIVATE pinball_game)

gesso_add_tests(platformer_game platformer)
target_compile_definitions(test_platformer PRIVATE "GESSO_REPLAY=\"${CMAKE_CURRENT_SOURCE_DIR}/platformer/all_gems.replay\""
                           "GESSO_OLD_REPLAY=\"${CMAKE_CURRENT_SOURCE_DIR}/compat/0.1/stored/platformer.replay\"")
add_executable(platformer_bot platformer/bot/main.cpp)
target_link_libraries(platformer_bot PRIVATE platformer_game)
_gesso_copy_assets(test_platformer ../examples/assets)
_gesso_copy_assets(platformer_bot ../examples/assets)

gesso_add_tests(survivors_game survivors)
target_compile_definitions(test_survivors PRIVATE "GESSO_REPLAY=\"${CMAKE_CURRENT_SOURCE_DIR}/survivors/whole_night.replay\"")
add_executable(survivors_bot survivors/bot/main.cpp)
target_link_libraries(survivors_bot PRIVATE survivors_game)
_gesso_copy_assets(test_survivors ../examples/assets)
_gesso_copy_assets(survivors_bot ../examples/assets)

add_subdirectory(determinism)
if("linux" IN_LIST gesso_platforms)
  add_subdirectory(fuzz)
endif()

# The rest would build every example a second time. scripts/soak plays the games under the sanitizers.
if(GESSO_SANITIZE)
  return()
endif()

add_subdirectory(compat)
if(NOT "linux" IN_LIST gesso_platforms)
  return()
endif()

add_test(NAME package.TheCopyOfTheAssetsFollowsEveryChange COMMAND "${CMAKE_COMMAND}"
         "-DSCRIPT=${PROJECT_SOURCE_DIR}/cmake/copy_assets.cmake" -P "${CMAKE_CURRENT_SOURCE_DIR}/package/assets_test.cmake")

gesso_add_tests(gesso::sim dev_session)
target_compile_definitions(test_dev_session PRIVATE "GESSO_TOOL=\"$<TARGET_FILE:gesso_tool>\""
                           "GESSO_HELLO=\"$<TARGET_FILE:hello>\"" "GESSO_COMPILER=\"${CMAKE_CXX_COMPILER}\"")
add_dependencies(test_dev_session gesso_tool hello)

add_test(NAME duel.AFightOfFourPassesCheck COMMAND duel --check --players 2 --fighters 4 --steps 1500 --scale 0.25)
add_test(NAME survivors.AHordePassesCheck COMMAND survivors --check --players 2 --minute 6 --steps 400 --scale 0.5)

gesso_add_tests(gesso::engine examples)
get_property(examples GLOBAL PROPERTY GESSO_EXAMPLES)
list(JOIN examples "\",\"" quoted_examples)
add_library(virtual_pad MODULE probe/virtual_pad.cpp)
target_link_libraries(virtual_pad PRIVATE gesso_sdl ${CMAKE_DL_LIBS})
target_compile_definitions(test_examples PRIVATE "GESSO_EXAMPLES=\"${quoted_examples}\""
                                                 "GESSO_VIRTUAL_PAD=\"$<TARGET_FILE:virtual_pad>\""
                                                 "GESSO_BIN=\"$<TARGET_FILE_DIR:hello>\"")
add_dependencies(test_examples virtual_pad ${examples})

add_subdirectory(docs)
add_subdirectory(shared)
add_subdirectory(web)
