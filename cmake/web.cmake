# The build for browsers. No system library exists there: the browser does some of their jobs, libraries that are
# only headers do others, and src/platform/web/ports/ takes the place of the files that call the rest.

if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "gesso needs Emscripten 4 or later for its C++20 library; this is ${EMSCRIPTEN_VERSION}")
endif()

set(web "${PROJECT_SOURCE_DIR}/src/platform/web")

set(gesso_native_only
  "base/format_number" "os/(file|folder|process|user_files|working_files)" "image/(png|jpeg|gif|webp)"
  "text/(face|font_file|font_library|line_breaks|runs|shape|system_fonts|unicode)" "raster/thread_pool" "trace/gzip"
  "assets/(asset_mirror|hot_reload)" "maps/unpack" "video/ffmpeg_sink" "runner/(arguments|frame_tracer)" "platform/desktop/.+")
list(JOIN gesso_native_only "|" gesso_native_only)

# The machine's whole include folder would hide Emscripten's C library, so each of these is linked into another.
set(headers "${PROJECT_BINARY_DIR}/web_headers")
file(MAKE_DIRECTORY "${headers}")
foreach(header hwy/highway.h nlohmann/json.hpp stb/stb_image.h)
  get_filename_component(name ${header} DIRECTORY)
  find_path(GESSO_INCLUDE_${name} ${header} PATHS /usr/local/include /usr/include /opt/homebrew/include
            NO_CMAKE_FIND_ROOT_PATH)
  if(NOT GESSO_INCLUDE_${name})
    message(FATAL_ERROR "gesso needs ${header}. On Debian, install libhwy-dev, nlohmann-json3-dev and libstb-dev; "
                        "elsewhere, set GESSO_INCLUDE_${name} to the folder that holds ${name}/")
  endif()
  file(CREATE_LINK "${GESSO_INCLUDE_${name}}/${name}" "${headers}/${name}" SYMBOLIC)
endforeach()

add_library(gesso_web_headers INTERFACE)
target_include_directories(gesso_web_headers SYSTEM INTERFACE "${headers}" "${headers}/stb" "${web}/include")
target_compile_definitions(gesso_web_headers INTERFACE HWY_COMPILE_ONLY_STATIC)

macro(gesso_find_packages library name)
  add_library(PkgConfig::GESSO_${name} ALIAS gesso_web_headers)
endmacro()
if(NOT TARGET Threads::Threads)
  add_library(Threads::Threads INTERFACE IMPORTED)
endif()

# Swaps the native files in `sources`, which are those of MODULES, for their ports.
function(gesso_port_sources)
  list(FILTER sources EXCLUDE REGEX "/src/(${gesso_native_only}|platform/web/ports/.+)\\.cpp$")
  list(TRANSFORM ARGN REPLACE "(.+)" "${web}/ports/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB ports CONFIGURE_DEPENDS ${patterns})
  set(sources ${sources} ${ports} PARENT_SCOPE)
  list(FILTER ports EXCLUDE REGEX "/stb\\.cpp$")
  set_source_files_properties(${ports} PROPERTIES UNITY_GROUP ports)
endfunction()

function(gesso_compile_for_web target level)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP GESSO_OWN ON)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${level}> ${ARGN})
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory> <mutex>
                            <optional> <span> <string> <variant> <vector>)
endfunction()

# Moves those of `sources` that are in MODULES into a part of the library that is compiled with OPTIONS.
function(gesso_split_off library part)
  cmake_parse_arguments(PARSE_ARGV 2 split "" "" "MODULES;OPTIONS")
  list(JOIN split_MODULES "|" modules)
  set(own ${sources})
  list(FILTER own INCLUDE REGEX "/src/(${modules})/[^/]+$")
  if(NOT own)
    return()
  endif()
  list(REMOVE_ITEM sources ${own})
  set(sources ${sources} $<TARGET_OBJECTS:${library}_${part}> PARENT_SCOPE)
  add_library(${library}_${part} OBJECT EXCLUDE_FROM_ALL ${own})
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${library}_${part} PROPERTY ${property} "$<TARGET_PROPERTY:${library},${property}>")
  endforeach()
  target_compile_features(${library}_${part} PRIVATE cxx_std_20)
  target_link_libraries(${library}_${part} PRIVATE gesso_web_headers)
  gesso_compile_for_web(${library}_${part} ${split_OPTIONS})
endfunction()

# The code that a frame's time goes into is compiled for speed, and the rest for size. Only the readers of documents
# catch exceptions, which takes room too.
function(gesso_port_library name)
  set(library gesso_${name})
  target_link_libraries(${library} PRIVATE gesso_web_headers)
  target_compile_options(${library} PUBLIC -msimd128 PRIVATE -Wno-nested-anon-types)
  gesso_compile_for_web(${library} -Oz)
  gesso_split_off(${library} fast MODULES css math anim particles physics terrain path list raster canvas audio draw
                  OPTIONS -O2)
  gesso_split_off(${library} balanced MODULES gpu OPTIONS -Os)
  gesso_split_off(${library} catching MODULES assets maps OPTIONS -Os -fwasm-exceptions)
  set_property(TARGET ${library} PROPERTY SOURCES ${sources})
  if(name STREQUAL sim)
    # Games may catch exceptions. The default stack of 64 KB is too small for them, and conda-forge's Emscripten needs
    # a newer Binaryen than it expects.
    target_compile_options(${library} INTERFACE $<$<NOT:$<BOOL:$<TARGET_PROPERTY:GESSO_OWN>>>:-fwasm-exceptions>)
    target_link_options(${library} INTERFACE -fwasm-exceptions -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH -Wno-version-check)
  endif()
endfunction()
