# The four libraries. Each is made of modules: the folders of that name under src/ and include/gesso/.

if(EMSCRIPTEN)
  include(cmake/web.cmake)
else()
  include(cmake/find_packages.cmake)
endif()

function(gesso_add_library name)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  if(EMSCRIPTEN)
    gesso_port_sources(${ARGN})
  else()
    list(FILTER sources EXCLUDE REGEX "/src/platform/web/")
  endif()
  add_library(gesso_${name} STATIC ${sources})
  add_library(gesso::${name} ALIAS gesso_${name})
  target_compile_features(gesso_${name} PUBLIC cxx_std_20)
  target_include_directories(gesso_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                           PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_compile_options(gesso_${name} PRIVATE -fno-math-errno)
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(gesso_${name} PROPERTIES EXCLUDE_FROM_ALL ON SYSTEM ON UNITY_BUILD ON)
  endif()

  # With CMAKE_UNITY_BUILD, each module is one unit. A file that Highway includes once per SIMD target stays alone.
  set_target_properties(gesso_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" kernel LIMIT_COUNT 1 REGEX "define HWY_TARGET_INCLUDE")
    if(NOT kernel AND source MATCHES "/src/([a-z]+)/([a-z]+/)?[^/]+$")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
  endforeach()
  if(EMSCRIPTEN)
    gesso_port_library(${name})
  endif()
endfunction()

add_library(gesso_highway INTERFACE)
# Only choosing kernels at run time needs Highway's library, so gesso::sim alone cross-compiles from headers.
if(NOT EMSCRIPTEN AND NOT (GESSO_SIM_ONLY AND CMAKE_CROSSCOMPILING))
  gesso_find_packages(sim HIGHWAY libhwy)
  target_link_libraries(gesso_highway INTERFACE PkgConfig::GESSO_HIGHWAY)
  target_compile_definitions(gesso_highway INTERFACE GESSO_RUNTIME_DISPATCH)
endif()
# Kernels need at least four lanes, so the portable fallback is Highway's 128-bit emulation, not its one-lane target.
# They also keep vectors in structs, which the scalable targets do not allow.
target_compile_definitions(gesso_highway INTERFACE HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

gesso_add_library(sim base css math time input state anim particles physics terrain)
# Fused multiply-adds round differently, and g++ 12 emits them when it vectorises even with contraction off.
target_compile_options(gesso_sim PUBLIC -ffp-contract=off $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
target_link_libraries(gesso_sim PRIVATE gesso_highway)
set_source_files_properties(src/base/version.cpp PROPERTIES COMPILE_DEFINITIONS "GESSO_VERSION=\"${PROJECT_VERSION}\"")
if(GESSO_SIM_ONLY)
  return()
endif()

gesso_find_packages(canvas CODECS zlib spng libjpeg libwebp libwebpdemux stb)
if(NOT EMSCRIPTEN)
  find_package(GIF 5 QUIET)
  if(NOT GIF_FOUND)
    gesso_leave_out(canvas giflib)
  endif()
  set(gif $<BUILD_INTERFACE:GIF::GIF> $<INSTALL_INTERFACE:gif>)
endif()
gesso_find_packages(canvas FONTS freetype2 harfbuzz fribidi fontconfig libunibreak)
gesso_add_library(canvas os image path text list raster canvas trace)
target_link_libraries(gesso_canvas PUBLIC gesso_sim
                                   PRIVATE gesso_highway Threads::Threads PkgConfig::GESSO_CODECS PkgConfig::GESSO_FONTS
                                           ${gif})

gesso_find_packages(engine MAPS pugixml libzstd)
gesso_add_library(engine assets maps audio menu draw replay saves video runner)
target_link_libraries(gesso_engine PUBLIC gesso_canvas PRIVATE Threads::Threads PkgConfig::GESSO_CODECS PkgConfig::GESSO_MAPS)
# The command line is read once; optimising its parser would take longer than building the rest of the runner.
set_source_files_properties(src/runner/arguments.cpp PROPERTIES COMPILE_OPTIONS -Og)

gesso_find_packages(app SDL sdl2>=2.0.18)
gesso_add_library(app gpu platform)
target_link_libraries(gesso_app PUBLIC gesso_engine PRIVATE PkgConfig::GESSO_SDL ${CMAKE_DL_LIBS})
