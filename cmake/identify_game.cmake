# Tells a game its target's name, which is its id unless it sets one, what online peers must have in common, and its
# tweaks. That is a source file of its own, so that games share their compile flags.

if(CMAKE_SCRIPT_MODE_FILE)
  cmake_minimum_required(VERSION 3.25)
  include("${CMAKE_CURRENT_LIST_DIR}/check_tweaks.cmake")
  include("${FACTS}")
  set(hashes "")
  foreach(file IN LISTS files)
    file(READ "${file}" text)
    string(REPLACE "\r" "" text "${text}")  # A checkout on Windows adds them.
    string(SHA1 hash "${text}")
    list(APPEND hashes ${hash})
  endforeach()
  list(SORT hashes)
  string(SHA1 sources "${build}${hashes}")
  string(SUBSTRING ${sources} 0 16 sources)
  list(TRANSFORM parts REPLACE "^(\\./)?(.*[^/])/*$" "\\2\n")
  list(JOIN parts "" parts)
  file(WRITE "${OUTPUT}" "namespace gesso::detail {
bool noteGameBuild(const char* name, const char* sources, const char* assets, const char* parts);
[[maybe_unused]] static const bool noted = noteGameBuild(\"${name}\", \"${sources}\", R\"name(${assets})name\", R\"name(${parts})name\");
}
")
  if(NOT tweaks STREQUAL "")
    _gesso_check_tweaks("${tweaks}")
    file(READ "${tweaks}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(APPEND "${OUTPUT}" "namespace gesso::detail {
bool noteGameTweaks(const char* name, const unsigned char* bytes, unsigned long size);
static const unsigned char tweaks[] = {${bytes}0};
[[maybe_unused]] static const bool tweaked = noteGameTweaks(\"${name}.tweaks\", tweaks, sizeof tweaks - 1);
}
")
  endif()
  return()
endif()

function(_gesso_identify_game target assets parts build)
  get_filename_component(assets "${assets}" NAME)
  set_target_properties(${target} PROPERTIES GESSO_FACTS
    "set(name [==[${target}]==])\nset(assets [==[${assets}]==])\nset(parts [==[${parts}]==])\nset(build [==[${build}]==])\n"
    GESSO_BUILD "${build}")
  # A project may go on to add sources and libraries, so this waits for the end of its folder.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _gesso_add_identity ${target})")
endfunction()

# Sets `files` to the C and C++ of a target and of the project's libraries that it links itself, with the headers beside them.
function(_gesso_list_code game)
  set(files "")
  get_property(libraries TARGET ${game} PROPERTY LINK_LIBRARIES)
  foreach(target IN LISTS game libraries)
    if(NOT TARGET "${target}" OR target MATCHES "^gesso::")
      continue()
    endif()
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
    list(FILTER sources INCLUDE REGEX "\\.[ch](c|h|pp|xx)?$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}" NORMALIZE)
      cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${source}" generated)
      if(EXISTS "${source}" AND (NOT generated OR CMAKE_BINARY_DIR STREQUAL CMAKE_SOURCE_DIR))
        cmake_path(GET source PARENT_PATH beside)
        string(REGEX REPLACE "([][*?])" "[\\1]" beside "${beside}")
        file(GLOB headers CONFIGURE_DEPENDS "${beside}/[!.]*.h" "${beside}/[!.]*.hpp")
        list(APPEND files "${source}" ${headers})
      endif()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES files)
  set(files "${files}" PARENT_SCOPE)
endfunction()

function(_gesso_add_identity target)
  get_property(facts TARGET ${target} PROPERTY GESSO_FACTS)
  get_property(build TARGET ${target} PROPERTY GESSO_BUILD)
  set(files "")
  set(tweaks "")
  # Neither is worth a step in every build of `gesso dev`.
  if(NOT GESSO_DEV)
    if(build STREQUAL "")
      _gesso_list_code(${target})
    endif()
    string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${CMAKE_CURRENT_SOURCE_DIR}/${target}")
    file(GLOB tweaks CONFIGURE_DEPENDS "${pattern}.tweak[s]")
  endif()
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}_id")
  file(CONFIGURE OUTPUT "${stem}.cmake" @ONLY CONTENT "@facts@set(files [==[@files@]==])\nset(tweaks [==[@tweaks@]==])\n")
  if(NOT stem MATCHES "#")
    add_custom_command(OUTPUT "${stem}.cpp" DEPENDS ${files} ${tweaks} "${stem}.cmake" VERBATIM COMMENT "Identifying ${target}"
      COMMAND "${CMAKE_COMMAND}" "-DFACTS=${stem}.cmake" "-DOUTPUT=${stem}.cpp" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  else()
    # CMake allows no rule for a file in such a folder, so there each edit configures the project again.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files} ${tweaks})
    execute_process(COMMAND "${CMAKE_COMMAND}" "-DFACTS=${stem}.cmake" "-DOUTPUT=${stem}.cpp" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set_source_files_properties("${stem}.cpp" PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE "${stem}.cpp")
endfunction()
