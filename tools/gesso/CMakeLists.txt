_gesso_use(websockets)
if(lack AND BUILD_TESTING)
  message(FATAL_ERROR "The gesso program needs ${lack} With -DBUILD_TESTING=OFF, the rest is built without it.")
elseif(lack)
  message(STATUS "Leaving out the gesso program, which needs ${lack}")
  return()
endif()

# Libraries, for the tests and fuzzers of their parts.
set(system posix)
if(WIN32)
  set(system windows)
endif()
add_library(gesso_relay STATIC relay/addresses.cpp relay/cookie_jar.cpp relay/serve.cpp relay/udp_door.cpp
                               relay/web_door.cpp relay/${system}/sockets.cpp)
target_include_directories(gesso_relay PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gesso_relay PUBLIC gesso::app gesso_enet PRIVATE gesso_websockets)

add_library(gesso_dev STATIC dev/build_log.cpp dev/builder.cpp dev/dev.cpp dev/runs.cpp dev/watcher.cpp)
target_include_directories(gesso_dev PUBLIC . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gesso_dev PUBLIC gesso::engine)

add_executable(gesso_tool main.cpp render.cpp bench.cpp new_game.cpp)
set_target_properties(gesso_tool PROPERTIES OUTPUT_NAME gesso)
target_include_directories(gesso_tool PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(gesso_tool PRIVATE gesso::app gesso_dev gesso_relay gesso_sdl)
_gesso_add_windows_resources(gesso_tool "")

# `gesso new` carries the files of template/ inside it.
file(GLOB names CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/template" template/*)
foreach(name IN LISTS names)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS template/${name})
  file(READ template/${name} contents)
  string(APPEND files "{\"${name}\", R\"file(${contents})file\"},\n")
endforeach()
file(CONFIGURE OUTPUT template_files.inc CONTENT "@files@" @ONLY)
set_source_files_properties(new_game.cpp PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")
