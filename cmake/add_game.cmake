include("${CMAKE_CURRENT_LIST_DIR}/dev_build.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/identify_game.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/task.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/windows/resources.cmake")

if(EMSCRIPTEN)
  include("${CMAKE_CURRENT_LIST_DIR}/web_game.cmake")
endif()

# gesso_add_game(NAME SOURCES... [ASSETS DIR] [ICON FILE]) builds a game, and copies DIR, under its own name, beside the program.
# The target pack_NAME gathers it into a folder for players. FILE, a PNG or an ICO, is the icon of a program for Windows.
# For the web, where players download every asset, ONLY PATHS... keeps just those within DIR.
# NAME.tweaks in the current folder, if there is one, is built in.
# Online, peers need the same sources and assets. BUILD TEXT stands for the sources, where they differ between platforms.
function(gesso_add_game name)
  if(NOT TARGET gesso::app)
    get_property(missing GLOBAL PROPERTY GESSO_MISSING)
    message(FATAL_ERROR "gesso_add_game(${name}) needs gesso::app, which was left out. ${missing}")
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 game "" "ASSETS;ICON;BUILD" ONLY)
  list(REMOVE_ITEM game_UNPARSED_ARGUMENTS SOURCES)
  add_executable(${name} ${game_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE gesso::app)
  if(DEFINED game_ASSETS)
    get_filename_component(game_ASSETS "${game_ASSETS}" ABSOLUTE)
    if(NOT IS_DIRECTORY "${game_ASSETS}")
      message(FATAL_ERROR "gesso_add_game(${name}): ASSETS names ${game_ASSETS}, which is not a folder")
    endif()
  endif()
  if(GESSO_DEV)
    _gesso_add_to_dev_build(${name} "${game_ASSETS}")
  endif()
  _gesso_precompile(${name})
  _gesso_identify_game(${name} "${game_ASSETS}" "${game_ONLY}" "${game_BUILD}")
  _gesso_add_windows_resources(${name} "${game_ICON}")
  if(EMSCRIPTEN)
    _gesso_add_page(${name} "${game_ASSETS}" "${game_ONLY}")
    return()
  endif()
  if(DEFINED game_ASSETS)
    _gesso_copy_assets(${name} "${game_ASSETS}")
  endif()
  # With this beside it, the program reads and writes the project's tweak file, and not the copy that is built in.
  file(GENERATE OUTPUT "$<TARGET_FILE_DIR:${name}>/${name}.tweaks.origin" CONTENT "${CMAKE_CURRENT_SOURCE_DIR}/${name}.tweaks")
  _gesso_add_pack(${name} "${game_ASSETS}")
endfunction()

# Most of a small game's compile time would go into reading headers. A unity build is made once, and gains nothing.
function(_gesso_precompile target)
  if(CMAKE_UNITY_BUILD OR EMSCRIPTEN)
    return()
  endif()
  # A project may go on to change the target's flags, so this waits for the end of its folder.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _gesso_share_header ${target})")
endfunction()

# Games that are compiled alike share one precompiled header, which takes over 100 MB.
function(_gesso_share_header target)
  get_property(own TARGET ${target} PROPERTY PRECOMPILE_HEADERS_REUSE_FROM)
  get_property(disabled TARGET ${target} PROPERTY DISABLE_PRECOMPILE_HEADERS)
  if(own OR disabled)
    return()
  endif()
  set(header "$<$<COMPILE_LANGUAGE:CXX>:<gesso/gesso.hpp$<ANGLE-R>>")
  get_property(more_headers TARGET ${target} PROPERTY PRECOMPILE_HEADERS)
  if(more_headers)
    target_precompile_headers(${target} PRIVATE "${header}")
    return()
  endif()

  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  set(settings "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} ${definitions}")
  set(properties COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_FLAGS COMPILE_OPTIONS CXX_EXTENSIONS CXX_STANDARD
                 CXX_VISIBILITY_PRESET INTERPROCEDURAL_OPTIMIZATION LINK_LIBRARIES LINK_OPTIONS POSITION_INDEPENDENT_CODE)
  foreach(property IN LISTS properties)
    get_property(value_${property} TARGET ${target} PROPERTY ${property})
    string(APPEND settings " ${property}=${value_${property}}")
  endforeach()
  string(MD5 key "${settings}")
  string(SUBSTRING ${key} 0 8 key)

  # An empty program owns it, so that no game waits for another. A library would be compiled with other flags.
  set(owner gesso_header_${key})
  if(NOT TARGET ${owner})
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles")
    file(CONFIGURE OUTPUT "${folder}/gesso_header.cpp" CONTENT "int main() {}\n")
    add_executable(${owner} EXCLUDE_FROM_ALL "${folder}/gesso_header.cpp")
    set_target_properties(${owner} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${folder}")
    foreach(property IN LISTS properties)
      set_property(TARGET ${owner} PROPERTY ${property} ${value_${property}})
    endforeach()
    target_precompile_headers(${owner} PRIVATE "${header}")
  endif()
  target_precompile_headers(${target} REUSE_FROM ${owner})
endfunction()

function(_gesso_add_pack game assets)
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # The older kind of search path also serves the libraries' own dependencies.
    set_property(TARGET ${game} APPEND PROPERTY BUILD_RPATH "$ORIGIN/lib")
    target_link_options(${game} PRIVATE LINKER:--disable-new-dtags)
  elseif(NOT WIN32)
    return()
  endif()
  get_property(licences GLOBAL PROPERTY GESSO_LICENCES)
  _gesso_add_task(pack_${game}
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${game}>" "-DASSETS=${assets}" "-DLICENCES=${licences}"
            "-DOUTPUT=${CMAKE_BINARY_DIR}/pack/${game}" "-DSYSTEM=${CMAKE_SYSTEM_NAME}" "-DMSVC=${MSVC}"
            "-DCMAKE_OBJCOPY=${CMAKE_OBJCOPY}" "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}" "-DCMAKE_LINKER=${CMAKE_LINKER}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pack.cmake")
  add_dependencies(pack_${game} ${game})
endfunction()

function(_gesso_copy_assets game folder)
  get_filename_component(folder "${folder}" ABSOLUTE)
  get_filename_component(folder_name "${folder}" NAME)
  # Games that share their assets and their output folder share one copy step, so that two never write the same file.
  string(MD5 key "${folder};${CMAKE_RUNTIME_OUTPUT_DIRECTORY};${CMAKE_CURRENT_BINARY_DIR}")
  string(SUBSTRING ${key} 0 8 key)
  if(NOT TARGET gesso_assets_${key})
    # It runs in every build, since neither dates nor a build tool's list of names would notice every change.
    _gesso_add_task(gesso_assets_${key} COMMENT "Updating ${folder_name}"
      COMMAND "${CMAKE_COMMAND}" "-DFROM=${folder}" "-DTO=$<TARGET_FILE_DIR:${game}>/${folder_name}"
              "-DRECORD=${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/gesso_assets_${key}_$<CONFIG>.txt"
              -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/copy_assets.cmake")
  endif()
  add_dependencies(${game} gesso_assets_${key})
endfunction()
