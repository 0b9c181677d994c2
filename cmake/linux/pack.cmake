# The rest of pack.cmake, for Linux: the shared libraries, in lib/.

include("${CMAKE_CURRENT_LIST_DIR}/../licences.cmake")

# Every desktop has these, and they must match its drivers, servers and configuration.
set(system ld-linux.* "lib(c|m|dl|rt|pthread|gcc_s|stdc..|z)" "lib(freetype|harfbuzz|fontconfig)" "lib(asound|pulse.*|pipewire.*)"
           "lib(E?GL.*|OpenGL|drm|gbm|wayland.*|xkbcommon|X11|Xext|Xcursor|Xi|Xfixes|Xrandr)")
list(TRANSFORM system REPLACE "(.+)" "^\\1\\\\.so")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" RESOLVED_DEPENDENCIES_VAR libraries PRE_EXCLUDE_REGEXES ${system})

# Where SDL2 is sdl2-compat, it opens SDL3 only when it runs.
foreach(library IN LISTS libraries)
  if(library MATCHES "^(.*)/libSDL2[^/]*$")
    set(sdl3 "${CMAKE_MATCH_1}/libSDL3.so.0")
    file(STRINGS "${library}" opens_sdl3 REGEX "^libSDL3\\.so\\.0$" LIMIT_COUNT 1)
  endif()
endforeach()
if(opens_sdl3)
  if(NOT EXISTS "${sdl3}")
    message(FATAL_ERROR "This system's SDL2 is sdl2-compat, and the ${sdl3} that it needs is missing")
  endif()
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES "${sdl3}" RESOLVED_DEPENDENCIES_VAR more PRE_EXCLUDE_REGEXES ${system})
  list(APPEND libraries "${sdl3}" ${more})
  list(REMOVE_DUPLICATES libraries)
endif()

file(MAKE_DIRECTORY "${OUTPUT}/lib")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${OUTPUT}/lib/${name}")
  gesso_find_system_licence("${library}")
  foreach(file IN LISTS files)
    file(READ "${file}" text)
    file(APPEND "${OUTPUT}/lib/${name}.copyright" "${text}")
  endforeach()
  if(NOT files)
    message(STATUS "Add the licence of lib/${name} yourself")
  endif()
endforeach()
message(STATUS "Packed ${OUTPUT}")
