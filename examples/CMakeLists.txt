# Each NAME.cpp here is a game, and so is each folder NAME/ of sources.

if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/assets")
  set(assets ASSETS assets)
endif()

file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(TRANSFORM names REPLACE "[./].*" "")
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  file(GLOB sources ${name}.cpp ${name}/*.cpp)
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
endforeach()
set_property(GLOBAL PROPERTY GESSO_EXAMPLES ${names})
