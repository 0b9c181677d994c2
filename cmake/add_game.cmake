if(EMSCRIPTEN)
  include("${CMAKE_CURRENT_LIST_DIR}/web_game.cmake")
endif()

# gesso_add_game(NAME SOURCES... [ASSETS DIR]) builds a game, and copies DIR, under its own name, beside the program.
# The target pack_NAME gathers it into a folder for players.
# For the web, where players download every asset, ONLY PATHS... keeps just those within DIR.
function(gesso_add_game name)
  if(NOT TARGET gesso::app)
    get_property(missing GLOBAL PROPERTY GESSO_MISSING)
    message(FATAL_ERROR "gesso_add_game(${name}) needs gesso::app, which was left out. ${missing}")
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 game "" ASSETS ONLY)
  list(REMOVE_ITEM game_UNPARSED_ARGUMENTS SOURCES)
  add_executable(${name} ${game_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE gesso::app)
  _gesso_precompile(${name})
  if(DEFINED game_ASSETS)
    get_filename_component(game_ASSETS "${game_ASSETS}" ABSOLUTE)
    if(NOT IS_DIRECTORY "${game_ASSETS}")
      message(FATAL_ERROR "gesso_add_game(${name}): ASSETS names ${game_ASSETS}, which is not a folder")
    endif()
  endif()
  if(EMSCRIPTEN)
    _gesso_add_page(${name} "${game_ASSETS}" "${game_ONLY}")
    return()
  endif()
  if(DEFINED game_ASSETS)
    _gesso_copy_assets(${name} "${game_ASSETS}")
  endif()
  _gesso_add_pack(${name} "${game_ASSETS}")
endfunction()

# Most of a small game's compile time would go into reading headers. A unity build is made once, and gains nothing.
function(_gesso_precompile target)
  if(NOT CMAKE_UNITY_BUILD AND NOT EMSCRIPTEN)
    target_precompile_headers(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<gesso/gesso.hpp$<ANGLE-R>>")
  endif()
endfunction()

function(_gesso_add_pack game assets)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
  endif()
  # The older kind of search path also serves the libraries' own dependencies.
  set_property(TARGET ${game} APPEND PROPERTY BUILD_RPATH "$ORIGIN/lib")
  target_link_options(${game} PRIVATE LINKER:--disable-new-dtags)
  add_custom_target(pack_${game} VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${game}>" "-DASSETS=${assets}"
            "-DOUTPUT=${CMAKE_BINARY_DIR}/pack/${game}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pack.cmake")
  add_dependencies(pack_${game} ${game})
endfunction()

function(_gesso_copy_assets game folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  get_filename_component(folder_name "${folder}" NAME)
  # Games that share their assets and their output folder share one copy step, so that two never write the same file.
  string(MD5 key "${folder};${CMAKE_RUNTIME_OUTPUT_DIRECTORY};${CMAKE_CURRENT_BINARY_DIR}")
  string(SUBSTRING ${key} 0 8 key)
  if(NOT TARGET gesso_assets_${key})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*")
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/gesso_assets_${key}_$<CONFIG>.stamp")
    # With this beside the copy, hot reload follows the originals.
    set(origin "${CMAKE_CURRENT_BINARY_DIR}/gesso_assets_${key}.origin")
    file(WRITE "${origin}" "${folder}")
    add_custom_command(OUTPUT "${stamp}" DEPENDS ${files} COMMENT "Copying ${folder_name}" VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E copy_directory "${folder}" "$<TARGET_FILE_DIR:${game}>/${folder_name}"
      COMMAND "${CMAKE_COMMAND}" -E copy "${origin}" "$<TARGET_FILE_DIR:${game}>/${folder_name}.origin"
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}")
    add_custom_target(gesso_assets_${key} DEPENDS "${stamp}")
  endif()
  add_dependencies(${game} gesso_assets_${key})
endfunction()
