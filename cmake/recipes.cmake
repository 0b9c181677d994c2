# How each dependency is built. _gesso_build_NAME makes the target `target` of the folder `source`.

include(ExternalProject)

# A static library of the files that match PATTERNS but not the regular expression WITHOUT, or with no patterns, headers.
function(_gesso_recipe)
  cmake_parse_arguments(PARSE_ARGV 0 recipe "" WITHOUT "PATTERNS;FILES;HEADERS;PRIVATE_HEADERS;DEFINE;SHARE;LINK")
  set(files ${recipe_FILES})
  foreach(pattern IN LISTS recipe_PATTERNS)
    file(GLOB found RELATIVE "${source}" "${source}/${pattern}")
    if(recipe_WITHOUT)
      list(FILTER found EXCLUDE REGEX "${recipe_WITHOUT}")
    endif()
    list(TRANSFORM found PREPEND "${source}/")
    list(APPEND files ${found})
  endforeach()
  if(files)
    set(scope PUBLIC)
    add_library(${target} STATIC ${files})
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE "${CMAKE_POSITION_INDEPENDENT_CODE}")
    if(NOT PROJECT_IS_TOP_LEVEL OR EMSCRIPTEN)
      set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    # Their warnings and their undefined arithmetic are not ours to mend, and a browser downloads every byte.
    target_compile_options(${target} PRIVATE -w $<$<BOOL:${EMSCRIPTEN}>:-Oz>)
    if(GESSO_SANITIZE)
      target_compile_options(${target} PRIVATE -fno-sanitize=undefined)
    endif()
    target_compile_features(${target} PRIVATE cxx_std_17)
    target_compile_definitions(${target} PRIVATE ${recipe_DEFINE})
    target_include_directories(${target} PRIVATE ${recipe_PRIVATE_HEADERS})
  else()
    set(scope INTERFACE)
    add_library(${target} INTERFACE)
  endif()
  foreach(folder IN LISTS recipe_HEADERS)
    target_include_directories(${target} SYSTEM ${scope} "$<BUILD_INTERFACE:${folder}>")
  endforeach()
  target_compile_definitions(${target} ${scope} ${recipe_SHARE})
  target_link_libraries(${target} ${scope} ${recipe_LINK})
endfunction()

# A library that only its own CMake project can configure.
function(_gesso_external_recipe)
  cmake_parse_arguments(PARSE_ARGV 0 recipe "" "ARCHIVE;MSVC_ARCHIVE;HEADERS" "OPTIONS;LINK")
  set(prefix "${PROJECT_BINARY_DIR}/dependencies/${target}")
  if(MSVC AND recipe_MSVC_ARCHIVE)
    set(recipe_ARCHIVE ${recipe_MSVC_ARCHIVE})
  endif()
  set(archive "${CMAKE_STATIC_LIBRARY_PREFIX}${recipe_ARCHIVE}${CMAKE_STATIC_LIBRARY_SUFFIX}")
  foreach(variable CMAKE_C_COMPILER CMAKE_TOOLCHAIN_FILE CMAKE_SYSROOT CMAKE_MAKE_PROGRAM CMAKE_OSX_ARCHITECTURES
                   CMAKE_OSX_DEPLOYMENT_TARGET CMAKE_MSVC_RUNTIME_LIBRARY)
    if(${variable})
      list(APPEND recipe_OPTIONS "-D${variable}=${${variable}}")
    endif()
  endforeach()
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_TOOLCHAIN_FILE)
    list(APPEND recipe_OPTIONS "-DCMAKE_SYSTEM_NAME=${CMAKE_SYSTEM_NAME}" "-DCMAKE_SYSTEM_PROCESSOR=${CMAKE_SYSTEM_PROCESSOR}")
  endif()
  if(GESSO_CCACHE)
    list(APPEND recipe_OPTIONS "-DCMAKE_C_COMPILER_LAUNCHER=${GESSO_CCACHE}")
  endif()
  ExternalProject_Add(${target}_build SOURCE_DIR "${source}" PREFIX "${prefix}" BUILD_BYPRODUCTS "${prefix}/lib/${archive}"
    LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON
    CMAKE_ARGS "-DCMAKE_INSTALL_PREFIX=${prefix}" "-DCMAKE_INSTALL_LIBDIR=${prefix}/lib" -DCMAKE_BUILD_TYPE=Release
               -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_POLICY_VERSION_MINIMUM=3.5 ${recipe_OPTIONS})
  add_library(${target} INTERFACE)
  add_dependencies(${target} ${target}_build)
  target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${prefix}/${recipe_HEADERS}>")
  target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:${prefix}/lib/${archive}>"
                                            "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/gesso/${archive}>" ${recipe_LINK})
  if(PROJECT_IS_TOP_LEVEL)
    install(FILES "${prefix}/lib/${archive}" DESTINATION lib/gesso)
  endif()
endfunction()

# A library that is one header, whose body a macro brings out. `source` is the header's folder.
function(_gesso_header_recipe)
  cmake_parse_arguments(PARSE_ARGV 0 recipe "" PRELUDE "INCLUDE;DEFINE;SHARE;LINK")
  set(files "")
  foreach(header IN LISTS recipe_INCLUDE)
    list(APPEND files "${PROJECT_BINARY_DIR}/dependencies/${header}.c")
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/dependencies/${header}.c" CONTENT "${recipe_PRELUDE}#include <${header}>\n")
  endforeach()
  _gesso_recipe(FILES ${files} HEADERS "${source}" DEFINE ${recipe_DEFINE} SHARE ${recipe_SHARE} LINK ${recipe_LINK})
endfunction()

function(_gesso_build_highway)
  if(gesso_dispatches)
    _gesso_recipe(PATTERNS hwy/aligned_allocator.cc hwy/per_target.cc hwy/print.cc hwy/targets.cc HEADERS "${source}"
                  SHARE HWY_STATIC_DEFINE)
  else()
    _gesso_recipe(HEADERS "${source}")
  endif()
endfunction()

function(_gesso_build_fast_float)
  _gesso_recipe(HEADERS "${source}/include")
endfunction()

function(_gesso_build_utfcpp)
  _gesso_recipe(HEADERS "${source}/source")
endfunction()

function(_gesso_build_xxhash)
  # It would otherwise emulate NEON on the web.
  _gesso_recipe(HEADERS "${source}" SHARE $<$<BOOL:${EMSCRIPTEN}>:XXH_VECTOR=0>)
endfunction()

function(_gesso_build_json)
  _gesso_recipe(HEADERS "${source}/include")
endfunction()

function(_gesso_build_zlib)
  # Working the tables of the checksum out when it is first needed saves a browser 10 KB.
  _gesso_recipe(PATTERNS *.c WITHOUT "^gz" HEADERS "${source}" DEFINE $<$<BOOL:${EMSCRIPTEN}>:DYNAMIC_CRC_TABLE>)
endfunction()

function(_gesso_build_zstd)
  _gesso_recipe(PATTERNS lib/common/*.c lib/decompress/*.c HEADERS "${source}/lib"
                DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS HUF_FORCE_DECOMPRESS_X1
                       ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
endfunction()

# stb reads BMP, and on the web, where size counts, JPEG and GIF too. There it also writes PNG.
function(_gesso_build_stb)
  set(formats STBI_ONLY_BMP)
  set(headers stb_image.h)
  set(checksum "")
  if(EMSCRIPTEN)
    list(APPEND formats STBI_ONLY_JPEG STBI_ONLY_GIF)
    list(APPEND headers stb_image_write.h)
    # Its own checksum has a table of 1 KB.
    set(checksum PRELUDE "#include <zlib.h>\n#define STBIW_CRC32(bytes, count) crc32(0, bytes, count)\n" LINK gesso_zlib)
  endif()
  _gesso_header_recipe(INCLUDE ${headers} DEFINE STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION STBI_NO_STDIO
                       STBI_WRITE_NO_STDIO STBI_NO_LINEAR ${formats} ${checksum})
endfunction()

function(_gesso_build_spng)
  _gesso_recipe(PATTERNS spng/spng.c HEADERS "${source}/spng" SHARE SPNG_STATIC DEFINE $<$<BOOL:${EMSCRIPTEN}>:SPNG_DISABLE_OPT> LINK gesso_zlib)
endfunction()

function(_gesso_build_jpeg)
  _gesso_external_recipe(ARCHIVE jpeg MSVC_ARCHIVE jpeg-static HEADERS include OPTIONS -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF)
endfunction()

function(_gesso_build_webp)
  _gesso_recipe(PATTERNS src/dec/*.c src/demux/*.c src/dsp/*.c src/enc/*.c src/utils/*.c sharpyuv/*.c
                HEADERS "${source}/src" PRIVATE_HEADERS "${source}")
endfunction()

function(_gesso_build_giflib)
  _gesso_recipe(PATTERNS dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c HEADERS "${source}")
endfunction()

function(_gesso_build_lcms)
  _gesso_recipe(PATTERNS src/*.c HEADERS "${source}/include" LINK Threads::Threads)
endfunction()

function(_gesso_build_freetype)
  _gesso_external_recipe(ARCHIVE freetype HEADERS include/freetype2 OPTIONS -DFT_DISABLE_ZLIB=ON -DFT_DISABLE_BZIP2=ON
                         -DFT_DISABLE_PNG=ON -DFT_DISABLE_HARFBUZZ=ON -DFT_DISABLE_BROTLI=ON)
endfunction()

function(_gesso_build_harfbuzz)
  _gesso_recipe(PATTERNS src/harfbuzz.cc HEADERS "${source}/src" LINK Threads::Threads)
endfunction()

function(_gesso_build_unibreak)
  _gesso_recipe(PATTERNS src/*break.c src/*def.c src/unibreakbase.c src/linebreakdata.c HEADERS "${source}/src")
endfunction()

function(_gesso_build_pugixml)
  _gesso_recipe(PATTERNS src/pugixml.cpp HEADERS "${source}/src" SHARE PUGIXML_NO_XPATH PUGIXML_NO_STL)
endfunction()

function(_gesso_build_ogg)
  set(INCLUDE_INTTYPES_H 0)
  set(INCLUDE_STDINT_H 1)
  set(INCLUDE_SYS_TYPES_H 0)
  foreach(bits 16 32 64)
    set(SIZE${bits} int${bits}_t)
    set(USIZE${bits} uint${bits}_t)
  endforeach()
  set(generated "${PROJECT_BINARY_DIR}/dependencies/ogg")
  configure_file("${source}/include/ogg/config_types.h.in" "${generated}/ogg/config_types.h" @ONLY)
  _gesso_recipe(PATTERNS src/*.c HEADERS "${source}/include" "${generated}")
endfunction()

function(_gesso_build_vorbis)
  _gesso_recipe(PATTERNS lib/*.c WITHOUT "barkmel|psytune|tone|vorbisenc" HEADERS "${source}/include" LINK gesso_ogg)
endfunction()

# Only its decoders, with 8-bit silence at 0.
function(_gesso_build_miniaudio)
  _gesso_header_recipe(INCLUDE miniaudio.h DEFINE MINIAUDIO_IMPLEMENTATION MA_DR_WAV_LIBSNDFILE_COMPAT MA_DR_FLAC_NO_OGG
                       SHARE MA_NO_DEVICE_IO MA_NO_THREADING MA_NO_ENGINE MA_NO_NODE_GRAPH MA_NO_RESOURCE_MANAGER
                             MA_NO_GENERATION MA_NO_ENCODING)
endfunction()

function(_gesso_build_sdl)
  set(needs Threads::Threads ${CMAKE_DL_LIBS})
  if(WIN32)
    set(needs user32 gdi32 winmm imm32 ole32 oleaut32 version uuid advapi32 setupapi shell32 dinput8)
  elseif(APPLE)
    set(frameworks AVFoundation AudioToolbox Carbon Cocoa CoreAudio CoreHaptics CoreVideo ForceFeedback GameController IOKit
                   Metal QuartzCore)
    list(TRANSFORM frameworks PREPEND "-framework ")
    list(APPEND needs ${frameworks} iconv)
  endif()
  _gesso_external_recipe(ARCHIVE SDL2 MSVC_ARCHIVE SDL2-static HEADERS include/SDL2 LINK ${needs}
                         OPTIONS -DSDL_SHARED=OFF -DSDL_TEST=OFF -DSDL_LIBC=ON -DSDL2_DISABLE_SDL2MAIN=ON)
endfunction()

function(_gesso_build_enet)
  if(WIN32)
    _gesso_recipe(PATTERNS *.c HEADERS "${source}/include" LINK ws2_32 winmm)
  else()
    _gesso_recipe(PATTERNS *.c HEADERS "${source}/include" DEFINE HAS_FCNTL HAS_POLL HAS_GETADDRINFO HAS_GETNAMEINFO
                  HAS_INET_PTON HAS_INET_NTOP HAS_MSGHDR_FLAGS HAS_SOCKLEN_T)
  endif()
endfunction()

# Only a server of plain WebSockets: TLS is left to a proxy.
function(_gesso_build_websockets)
  set(archive websockets)
  set(needs Threads::Threads ${CMAKE_DL_LIBS})
  if(WIN32)
    set(archive websockets_static)
    set(needs ws2_32 userenv psapi iphlpapi crypt32)
  endif()
  _gesso_external_recipe(ARCHIVE ${archive} HEADERS include LINK ${needs}
                         OPTIONS -DLWS_WITH_SSL=OFF -DLWS_WITH_SHARED=OFF -DLWS_WITH_HTTP2=OFF -DLWS_WITHOUT_CLIENT=ON
                                 -DLWS_WITHOUT_TESTAPPS=ON -DLWS_WITH_LIBCAP=OFF -DLWS_HAVE_LIBCAP=OFF -DLWS_UNIX_SOCK=OFF
                                 -DLWS_WITH_NETLINK=OFF -DLWS_WITH_SYS_SMD=OFF -DLWS_WITH_SYS_STATE=OFF -DLWS_WITH_DIR=OFF
                                 -DLWS_WITH_LEJP_CONF=OFF -DLWS_WITH_CONMON=OFF -DDISABLE_WERROR=ON)
endfunction()

function(_gesso_build_gtest)
  _gesso_recipe(PATTERNS googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc
                HEADERS "${source}/googletest/include" "${source}/googlemock/include"
                PRIVATE_HEADERS "${source}/googletest" "${source}/googlemock" LINK Threads::Threads)
endfunction()
