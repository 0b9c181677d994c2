# The build for browsers, where every byte is downloaded. The browser itself shapes text and decodes WebP.

if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  message(FATAL_ERROR "gesso needs Emscripten 4 or later for its C++20 library; this is ${EMSCRIPTEN_VERSION}")
endif()

if(NOT TARGET Threads::Threads)
  add_library(Threads::Threads INTERFACE IMPORTED)
endif()

function(gesso_compile_for_web target level)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP GESSO_OWN ON)
  target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${level}> ${ARGN})
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory> <mutex>
                            <optional> <span> <string> <variant> <vector>)
endfunction()

# Moves those of `sources` that MODULES names, as modules or files, into a part of the library that is compiled with OPTIONS.
function(gesso_split_off library part)
  cmake_parse_arguments(PARSE_ARGV 2 split "" "" "MODULES;OPTIONS")
  list(JOIN split_MODULES "|" modules)
  set(own ${sources})
  list(FILTER own INCLUDE REGEX "^src/[a-z]+/(${modules})[/.]")
  if(NOT own)
    return()
  endif()
  list(REMOVE_ITEM sources ${own})
  set(sources ${sources} $<TARGET_OBJECTS:${library}_${part}> PARENT_SCOPE)
  add_library(${library}_${part} OBJECT EXCLUDE_FROM_ALL ${own})
  foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES)
    set_property(TARGET ${library}_${part} PROPERTY ${property} "$<TARGET_PROPERTY:${library},${property}>")
  endforeach()
  target_link_libraries(${library}_${part} PRIVATE ${uses})
  target_compile_features(${library}_${part} PRIVATE cxx_std_20)
  gesso_compile_for_web(${library}_${part} ${split_OPTIONS})
endfunction()

# The code that a frame's time goes into is compiled for speed, and the rest for size. Only the modules that read and
# load documents catch exceptions, which takes room too.
function(gesso_port_library name)
  set(library gesso_${name})
  target_compile_options(${library} PUBLIC -msimd128)
  gesso_compile_for_web(${library} -Oz)
  gesso_split_off(${library} cold OPTIONS -Oz MODULES "physics/(body_mass|shapes|shape_parts|split_outlines)" "display_list/layer_plan"
                  "gpu/(driver|gpu|image_cache|layer_renderer|presenter|programs|self_check|shaders|submission|targets)"
                  "raster/(renderer|stamps)" "path/(dasher|hit_test|svg)")
  gesso_split_off(${library} balanced OPTIONS -Os MODULES math anim time camera terrain path display_list raster gpu
                  "audio/(channel|synth)" "physics/(body|course)" sprites/sprite "css/(scanner|color|color_names)"
                  "maps/(drawing|geometry)"
                  "context/(canvas|canvas_(attributes|images|paths|shapes|sprites)|painter|text_painter)")
  gesso_split_off(${library} fast OPTIONS -O2 MODULES particles physics draw "audio/(mixer|resampler)")
  gesso_split_off(${library} catching MODULES documents sprites maps assets OPTIONS -Oz -fwasm-exceptions)
  set_property(TARGET ${library} PROPERTY SOURCES ${sources})
  if(name STREQUAL sim)
    # Games may catch exceptions. The default stack of 64 KB is too small for them, and conda-forge's Emscripten needs
    # a newer Binaryen than it expects.
    target_compile_options(${library} INTERFACE $<$<NOT:$<BOOL:$<TARGET_PROPERTY:GESSO_OWN>>>:-fwasm-exceptions>)
    target_link_options(${library} INTERFACE -fwasm-exceptions -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH -Wno-version-check)
  endif()
endfunction()
