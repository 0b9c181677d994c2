# Every library that gesso uses. The system's copy serves if it is new enough. Otherwise the pinned source is built, by
# its recipe in recipes.cmake. So it always is for the web, and for Windows without vcpkg.
#
#   FOR       the lowest of gesso's libraries that needs it, or else `tool` or `tests`, which no game links
#   ONLY      the platform that needs it, if not all do: a word of platforms.cmake
#   LEAST     the oldest version that serves. pkg-config numbers FreeType 2.10 as 23.0
#   MODULES   how pkg-config knows it. Otherwise HEADER finds it, perhaps WITHIN a folder and with a LIBRARY to link, and
#             its version comes from MACROS in that header or from a CMake PACKAGE, if it has either
#   URL       the pinned source, with its SHA256. Without one, only the system's copy serves
#   DEBIAN    the source package and suite that hold the same version

gesso_dependency(highway FOR sim LEAST 1.0.3 LICENCE Apache-2.0 MODULES libhwy
  URL https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz
  SHA256 566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e DEBIAN highway/bookworm)
gesso_dependency(fast_float FOR sim LEAST 3.9 LICENCE MIT HEADER fast_float/fast_float.h PACKAGE FastFloat
  URL https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.0.tar.gz
  SHA256 f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d DEBIAN fast-float/trixie)
gesso_dependency(utfcpp FOR sim LEAST 3.2 LICENCE BSL-1.0 HEADER utf8/unchecked.h WITHIN utf8cpp PACKAGE utf8cpp
  URL https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz
  SHA256 ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf DEBIAN utfcpp/trixie)
gesso_dependency(xxhash FOR sim LEAST 0.8 LICENCE BSD-2-Clause HEADER xxhash.h MACROS XXH_VERSION_MAJOR XXH_VERSION_MINOR
  URL https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
  SHA256 aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80 DEBIAN xxhash/trixie)

gesso_dependency(json FOR canvas LEAST 3.11 LICENCE MIT HEADER nlohmann/json.hpp PACKAGE nlohmann_json
  URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
  SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406 DEBIAN nlohmann-json3/trixie)
gesso_dependency(zlib FOR canvas LEAST 1.2.11 LICENCE Zlib MODULES zlib
  URL https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  SHA256 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23 DEBIAN zlib/trixie)
gesso_dependency(zstd FOR canvas LEAST 1.4 LICENCE BSD-3-Clause MODULES libzstd
  URL https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
  SHA256 eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3 DEBIAN libzstd/trixie)
gesso_dependency(stb FOR canvas LEAST 2.27 LICENCE MIT HEADER stb_image.h WITHIN stb
  URL https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
  SHA256 cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3 DEBIAN libstb/trixie)
gesso_dependency(spng FOR canvas LEAST 0.7 LICENCE BSD-2-Clause MODULES spng
  URL https://github.com/randy408/libspng/archive/refs/tags/v0.7.3.tar.gz
  SHA256 a50cadbe808ffda1a7fab17d145f52a23b163f34b3eb3696c7ecb5a52340fc1d DEBIAN libspng/bookworm)
gesso_dependency(jpeg FOR canvas ONLY native LEAST 2.0 LICENCE IJG MODULES libjpeg
  URL https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/2.1.5.tar.gz
  SHA256 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c DEBIAN libjpeg-turbo/bookworm)
gesso_dependency(webp FOR canvas ONLY native LEAST 1.2 LICENCE BSD-3-Clause MODULES libwebp libwebpdemux
  URL https://storage.googleapis.com/downloads.webmproject.org/releases/webp/libwebp-1.5.0.tar.gz
  SHA256 7d6fab70cf844bf6769077bd5d7a74893f8ffd4dfb42861745750c63c2a5c92c DEBIAN libwebp/trixie)
gesso_dependency(giflib FOR canvas ONLY native LEAST 5.1 LICENCE MIT HEADER gif_lib.h LIBRARY gif MACROS GIFLIB_MAJOR GIFLIB_MINOR
  URL https://downloads.sourceforge.net/giflib/giflib-5.2.1.tar.gz
  SHA256 31da5562f44c5f15d63340a09a4fd62b48c45620cd302f77a6d9acf0077879bd DEBIAN giflib/bookworm)
gesso_dependency(lcms FOR canvas ONLY native LEAST 2.9 LICENCE MIT MODULES lcms2
  URL https://github.com/mm2/Little-CMS/releases/download/lcms2.16/lcms2-2.16.tar.gz
  SHA256 d873d34ad8b9b4cea010631f1a6228d2087475e4dc5e763eb81acc23d9d45a51 DEBIAN lcms2/trixie)
gesso_dependency(freetype FOR canvas ONLY native LEAST 23.0 LICENCE FTL MODULES freetype2
  URL https://download.savannah.gnu.org/releases/freetype/freetype-2.13.3.tar.xz
  SHA256 0550350666d427c74daeb85d5ac7bb353acba5f76956395995311a9c6f063289 DEBIAN freetype/trixie)
gesso_dependency(harfbuzz FOR canvas ONLY native LEAST 4.0 LICENCE MIT MODULES harfbuzz
  URL https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
  SHA256 620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227 DEBIAN harfbuzz/trixie)
gesso_dependency(unibreak FOR canvas ONLY native LEAST 1.1 LICENCE Zlib MODULES libunibreak
  URL https://github.com/adah1972/libunibreak/archive/refs/tags/libunibreak_6_1.tar.gz
  SHA256 890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41 DEBIAN libunibreak/trixie)
# FriBidi's licence keeps it a shared library, and fontconfig must match the system's own configuration.
# On Windows, DirectWrite does the work of both.
gesso_dependency(fribidi FOR canvas ONLY posix LEAST 1.0 LICENCE LGPL-2.1-or-later MODULES fribidi)
gesso_dependency(fontconfig FOR canvas ONLY posix LEAST 2.13 LICENCE HPND-sell-variant MODULES fontconfig)

gesso_dependency(pugixml FOR canvas LEAST 1.11 LICENCE MIT MODULES pugixml
  URL https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz
  SHA256 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e DEBIAN pugixml/trixie)
gesso_dependency(ogg FOR engine LEAST 1.3 LICENCE BSD-3-Clause MODULES ogg
  URL https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
  SHA256 c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705 DEBIAN libogg/trixie)
gesso_dependency(vorbis FOR engine LEAST 1.3.6 LICENCE BSD-3-Clause MODULES vorbisfile vorbis
  URL https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
  SHA256 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab DEBIAN libvorbis/trixie)
gesso_dependency(miniaudio FOR engine LEAST 0.11.21 LICENCE MIT-0 HEADER miniaudio.h WITHIN miniaudio
  MACROS MA_VERSION_MAJOR MA_VERSION_MINOR MA_VERSION_REVISION
  URL https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz
  SHA256 bcb07bfb27e6fa94d34da73ba2d5642d4940b208ec2a660dbf4e52e6b7cd492f DEBIAN miniaudio/trixie)
# Other compilers' C libraries have it.
gesso_dependency(getopt FOR engine ONLY msvc LEAST 1.1 LICENCE LGPL-3.0-only HEADER getopt.h LIBRARY getopt)

gesso_dependency(sdl FOR app ONLY native LEAST 2.24 LICENCE Zlib MODULES sdl2
  URL https://github.com/libsdl-org/SDL/releases/download/release-2.26.5/SDL2-2.26.5.tar.gz
  SHA256 ad8fea3da1be64c83c45b1d363a6b4ba8fd60f5bde3b23ec73855709ec5eabf7 DEBIAN libsdl2/bookworm)
gesso_dependency(enet FOR app ONLY native LEAST 1.3.17 LICENCE MIT MODULES libenet
  URL https://github.com/lsalzman/enet/archive/refs/tags/v1.3.18.tar.gz
  SHA256 28603c895f9ed24a846478180ee72c7376b39b4bb1287b73877e5eae7d96b0dd DEBIAN enet/trixie)
# Only the headers: the driver is opened when a game runs.
gesso_dependency(egl FOR app ONLY linux LEAST 1.5 LICENCE Apache-2.0 HEADER EGL/eglext.h)

gesso_dependency(websockets FOR tool ONLY native LEAST 4.1 LICENCE MIT MODULES libwebsockets
  URL https://github.com/warmcat/libwebsockets/archive/refs/tags/v4.3.5.tar.gz
  SHA256 87f99ad32803ed325fceac5327aae1f5c1b417d54ee61ad36cffc8df5f5ab276 DEBIAN libwebsockets/trixie)

gesso_dependency(gtest FOR tests ONLY native LEAST 1.12 LICENCE BSD-3-Clause MODULES gmock_main
  URL https://github.com/google/googletest/archive/refs/tags/v1.16.0.tar.gz
  SHA256 78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399 DEBIAN googletest/trixie)
