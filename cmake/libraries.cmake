# The four libraries. Each is the folder of its name under src/ and include/gesso/.

include(cmake/platforms.cmake)
if(EMSCRIPTEN)
  include(cmake/web.cmake)
endif()
include(cmake/use_dependencies.cmake)
include(cmake/exact_arithmetic.cmake)

function(gesso_add_library name)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" ${patterns})
  foreach(platform IN LISTS gesso_other_platforms)
    list(FILTER sources EXCLUDE REGEX "/${platform}/")
  endforeach()
  add_library(gesso_${name} STATIC ${sources})
  add_library(gesso::${name} ALIAS gesso_${name})
  target_compile_features(gesso_${name} PUBLIC cxx_std_20)
  target_include_directories(gesso_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                                           PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(gesso_${name} PRIVATE ${uses})
  target_compile_options(gesso_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-math-errno>
                                               $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(gesso_${name} PROPERTIES EXCLUDE_FROM_ALL ON SYSTEM ON UNITY_BUILD ON)
  endif()

  # With CMAKE_UNITY_BUILD, each module is one unit. A file that Highway includes once per SIMD target stays alone,
  # and the macros of windows.h stay among the files that want them.
  set_target_properties(gesso_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    file(STRINGS "${source}" kernel LIMIT_COUNT 1 REGEX "define HWY_TARGET_INCLUDE")
    if(NOT kernel AND source MATCHES "^src/[a-z]+/([a-z_]+(/windows)?)")
      string(REPLACE / _ group ${CMAKE_MATCH_1})
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
  if(EMSCRIPTEN)
    gesso_port_library(${name})
  endif()
endfunction()

gesso_use_dependencies(sim)
# Kernels need at least four lanes, so the portable fallback is Highway's 128-bit emulation, not its one-lane target.
# They also keep vectors in structs, which the scalable targets do not allow.
target_compile_definitions(gesso_highway INTERFACE HWY_BROKEN_EMU128=0
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
  $<IF:$<BOOL:${gesso_dispatches}>,GESSO_RUNTIME_DISPATCH,HWY_COMPILE_ONLY_STATIC>)
gesso_add_library(sim sim)
if(MSVC)
  # /fp:precise, the default, fuses nothing from Visual Studio 2022 on.
  target_compile_options(gesso_sim PUBLIC /utf-8 /bigobj "$<IF:$<CXX_COMPILER_ID:MSVC>,/Zc:preprocessor,/clang:-ffp-contract=off>")
  target_compile_definitions(gesso_sim PUBLIC _CRT_SECURE_NO_WARNINGS)
else()
  target_compile_options(gesso_sim PUBLIC -ffp-contract=off)
endif()
if(MINGW)
  # GCC does not align the stack for AVX there (its bug 54412), and unoptimised templates overflow a plain object file.
  target_compile_options(gesso_sim PUBLIC "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move,-mbig-obj>")
  # A game needs no DLL of the compiler's, and gets gesso's square root wherever its own libraries come in the line.
  target_link_options(gesso_sim PUBLIC -static LINKER:-u,sqrt)
endif()
gesso_guard_against_fusing(gesso_sim)
set_source_files_properties(src/sim/core/version.cpp PROPERTIES COMPILE_DEFINITIONS "GESSO_VERSION=\"${PROJECT_VERSION}\"")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT MSVC AND NOT CMAKE_OSX_ARCHITECTURES MATCHES arm)
  set_source_files_properties(src/sim/state/hash_avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2 SKIP_UNITY_BUILD_INCLUSION ON)
  target_compile_definitions(gesso_sim PRIVATE GESSO_HASH_WITH_AVX2)
  # GCC would clear each small struct with `rep stos`, which takes longer to start than a whole call of memset.
  target_compile_options(gesso_sim PRIVATE $<$<CXX_COMPILER_ID:GNU>:-mstringop-strategy=libcall>)
endif()
if(GESSO_SIM_ONLY)
  return()
endif()

gesso_use_dependencies(canvas)
list(APPEND uses gesso_highway gesso_utfcpp Threads::Threads)
gesso_add_library(canvas canvas system)
target_link_libraries(gesso_canvas PUBLIC gesso_sim)
if(WIN32)
  target_link_libraries(gesso_canvas PRIVATE dwrite ole32 shell32 uuid)
endif()

gesso_use_dependencies(engine)
list(APPEND uses gesso_highway gesso_json gesso_pugixml gesso_zlib Threads::Threads)
gesso_add_library(engine engine)
target_link_libraries(gesso_engine PUBLIC gesso_canvas)

gesso_use_dependencies(app)
list(APPEND uses Threads::Threads ${CMAKE_DL_LIBS})
gesso_add_library(app app)
target_link_libraries(gesso_app PUBLIC gesso_engine)
set_source_files_properties(src/app/sdl/linux/x11_focus.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # For Xlib's macros.

gesso_write_licences("${PROJECT_BINARY_DIR}/lib/cmake/gesso/licences.txt")
