# Each NAME.cpp here is a game, and so is each folder NAME/ of sources. Its files are in assets/NAME/.

# Reading the headers would be most of the work of compiling each one, so they share one precompiled header.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(example_headers OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
target_link_libraries(example_headers PRIVATE gesso::app)
target_precompile_headers(example_headers PRIVATE <gesso/gesso.hpp>)

file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(TRANSFORM names REPLACE "[./].*" "")
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  file(GLOB sources ${name}.cpp ${name}/*.cpp)
  set(assets "")
  if(NOT EMSCRIPTEN OR IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/assets/${name}")
    set(assets ASSETS assets ONLY ${name})
  endif()
  set(main ${sources})
  list(FILTER main INCLUDE REGEX "/(main|${name})\\.cpp$")
  list(REMOVE_ITEM sources ${main})
  gesso_add_game(${name} ${main} ${assets})
  if(sources)
    # The rest of a folder is a library, which tests can play without a window.
    add_library(${name}_game STATIC ${sources})
    target_include_directories(${name}_game INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${name}_game PUBLIC gesso::engine)
    target_link_libraries(${name} PRIVATE ${name}_game)
  endif()
  foreach(target ${name} ${name}_game)
    if(TARGET ${target})
      target_precompile_headers(${target} REUSE_FROM example_headers)
    endif()
  endforeach()
endforeach()
set_property(GLOBAL PROPERTY GESSO_EXAMPLES ${names})

if(EMSCRIPTEN)
  add_custom_target(gallery ALL VERBATIM COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR}
    "${PROJECT_SOURCE_DIR}/tools/web/gallery.js" "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/docs/gallery"
    "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" ${names})
  add_dependencies(gallery ${names})
endif()
