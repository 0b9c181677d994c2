# Each NAME.cpp here is a game, and so is each folder NAME/ of sources.

if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/assets")
  set(assets ASSETS assets)
endif()

file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(TRANSFORM names REPLACE "[./].*" "")
list(REMOVE_DUPLICATES names)
foreach(name IN LISTS names)
  file(GLOB sources ${name}.cpp ${name}/*.cpp)
  gesso_add_game(${name} ${sources} ${assets})
endforeach()
set_property(GLOBAL PROPERTY GESSO_EXAMPLES ${names})
