# Fills the folder OUTPUT with the game PROGRAM, its ASSETS and LICENCES, and the shared libraries that a player may not have.

cmake_minimum_required(VERSION 3.25)
include("${CMAKE_CURRENT_LIST_DIR}/asset_names.cmake")

file(REMOVE_RECURSE "${OUTPUT}" "${OUTPUT}.zip")
file(COPY "${PROGRAM}" "${LICENCES}" DESTINATION "${OUTPUT}")
if(ASSETS)
  # A link would lead nowhere on a player's machine, and hidden files, such as .git, are not theirs to have.
  cmake_path(GET ASSETS FILENAME folder)
  gesso_list_assets("${ASSETS}")
  list(FILTER names EXCLUDE REGEX "(^|/)\\.|:Zone\\.Identifier$")
  foreach(name IN LISTS names)
    gesso_copy_asset("${name}" "${ASSETS}" "${OUTPUT}/${folder}")
  endforeach()
endif()
file(WRITE "${OUTPUT}/packed.txt" "With this file beside it, the game runs without its debug tools.\n")

if(SYSTEM STREQUAL Windows)
  include("${CMAKE_CURRENT_LIST_DIR}/windows/pack.cmake")
else()
  include("${CMAKE_CURRENT_LIST_DIR}/linux/pack.cmake")
endif()
