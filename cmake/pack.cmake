# Fills the folder OUTPUT with the game PROGRAM, its ASSETS, and the shared libraries that a player may not have.

cmake_minimum_required(VERSION 3.25)

file(REMOVE_RECURSE "${OUTPUT}")
file(COPY "${PROGRAM}" DESTINATION "${OUTPUT}")
if(ASSETS)
  file(COPY "${ASSETS}" DESTINATION "${OUTPUT}")
endif()

# Every desktop has these, and they must match its drivers, servers and configuration.
set(system ld-linux.* "lib(c|m|dl|rt|pthread|gcc_s|stdc..|z)" "lib(freetype|harfbuzz|fontconfig)" "lib(asound|pulse.*)"
           "lib(E?GL.*|OpenGL|drm|gbm|wayland.*|xkbcommon|X11|Xext|Xcursor|Xi|Xfixes|Xrandr)")
list(TRANSFORM system REPLACE "(.+)" "^\\1\\\\.so")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" RESOLVED_DEPENDENCIES_VAR libraries PRE_EXCLUDE_REGEXES ${system})

file(MAKE_DIRECTORY "${OUTPUT}/lib")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(COPY_FILE "${library}" "${OUTPUT}/lib/${name}")
  execute_process(COMMAND dpkg-query --search "*/${name}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX REPLACE ":.*" "" owner "${owner}")
  if(owner AND EXISTS "/usr/share/doc/${owner}/copyright")
    file(COPY_FILE "/usr/share/doc/${owner}/copyright" "${OUTPUT}/lib/${name}.copyright")
  else()
    message(STATUS "Add the licence of lib/${name} yourself")
  endif()
endforeach()
message(STATUS "Packed ${OUTPUT}")
