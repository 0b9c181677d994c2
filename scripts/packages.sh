# shellcheck shell=bash
# Sourced by the other scripts: the packages that each job needs, and how to get them.
# Building, testing and Windows know apt, dnf, pacman and Homebrew, in the bash 3 of macOS too. The rest know apt.

# shellcheck disable=SC2034  # The lists are read by name, and by the scripts that source this file.
# These names are the same in Debian 12 and 13 and Ubuntu 24.04.
build_packages=(
  g++ cmake ninja-build pkg-config ccache
  libsdl2-dev libegl-dev libhwy-dev libfast-float-dev nlohmann-json3-dev
  libutfcpp-dev libxxhash-dev libvorbis-dev libogg-dev libenet-dev libwebsockets-dev debian-archive-keyring
  libfreetype-dev libharfbuzz-dev libfribidi-dev libfontconfig-dev libunibreak-dev
  zlib1g-dev libspng-dev libjpeg-dev libwebp-dev libgif-dev liblcms2-dev libstb-dev libpugixml-dev libzstd-dev
  fonts-liberation2 fonts-dejavu-core fonts-wqy-microhei fonts-noto-color-emoji
)
test_packages=(
  libgtest-dev libgmock-dev libbox2d-dev libchipmunk-dev
  xvfb xauth xdotool libx11-dev libegl1 libegl-mesa0 libgl1-mesa-dri ffmpeg fonts-lohit-deva nginx-light openssl
)
export_packages=(ffmpeg)
windows_packages=(cmake ninja-build ccache g++-mingw-w64-x86-64-posix debian-archive-keyring)
# Without the preloader, a randomly placed heap now and then takes an address that Wine needs, and a program fails to start.
wine_packages=(wine wine64 wine64-preloader unzip x11-utils)
web_packages=(cmake ninja-build ccache python3 debian-archive-keyring)
browser_packages=(chromium-headless-shell firefox-esr python3-numpy python3-pil)
lint_packages=(clang-format-19 clang-tidy-19 clang-tools-19 shellcheck)

build_dnf=(
  gcc-c++ cmake ninja-build pkgconf-pkg-config ccache
  SDL2-devel libglvnd-devel highway-devel fast_float-devel json-devel utf8cpp-devel xxhash-devel libvorbis-devel libogg-devel
  freetype-devel harfbuzz-devel fribidi-devel fontconfig-devel libunibreak-devel enet-devel libwebsockets-devel
  zlib-devel libspng-devel libjpeg-turbo-devel libwebp-devel giflib-devel lcms2-devel stb_image-devel pugixml-devel libzstd-devel
  liberation-sans-fonts liberation-serif-fonts liberation-mono-fonts dejavu-sans-fonts dejavu-sans-mono-fonts
  wqy-microhei-fonts google-noto-color-emoji-fonts
)
test_dnf=(
  gtest-devel gmock-devel xorg-x11-server-Xvfb xorg-x11-xauth xdotool libX11-devel mesa-libEGL mesa-dri-drivers
  /usr/bin/ffmpeg util-linux lohit-devanagari-fonts nginx-core openssl
)
export_dnf=(/usr/bin/ffmpeg)
windows_dnf=(cmake ninja-build ccache mingw64-gcc-c++ mingw64-winpthreads-static)

build_pacman=(
  gcc cmake ninja pkgconf ccache sdl2-compat libglvnd highway fast_float nlohmann-json utf8cpp xxhash libvorbis libogg
  freetype2 harfbuzz fribidi fontconfig libunibreak zlib libspng libjpeg-turbo libwebp giflib lcms2 stb pugixml zstd
  enet libwebsockets ttf-liberation ttf-dejavu wqy-microhei noto-fonts-emoji
)
test_pacman=(gtest xorg-server-xvfb xorg-xauth xdotool libx11 mesa ffmpeg ttf-indic-otf nginx openssl)
export_pacman=(ffmpeg)
windows_pacman=(cmake ninja ccache mingw-w64-gcc)

build_brew=(
  cmake ninja pkgconf ccache sdl2 highway fast_float nlohmann-json utf8cpp xxhash libvorbis libogg
  freetype harfbuzz fribidi fontconfig libunibreak libspng jpeg-turbo webp giflib little-cms2 pugixml zstd enet libwebsockets
)
test_brew=(googletest ffmpeg font-liberation font-dejavu font-noto-color-emoji)
export_brew=(ffmpeg)
windows_brew=(cmake ninja ccache mingw-w64)

jobs=${JOBS:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}

package_manager() {
  local manager
  for manager in apt-get dnf pacman brew; do
    if command -v $manager >/dev/null; then echo ${manager%-get} && return; fi
  done
}

is_installed() {
  case $1 in
    apt) [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$2" 2>/dev/null) =~ (^|$'\n')installed ]] ;;
    dnf) rpm -q --whatprovides "$2" &>/dev/null ;;
    pacman) pacman -T "$2" &>/dev/null ;;
    brew) brew list "$2" &>/dev/null ;;
  esac
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

run_installer() {
  local manager=$1
  shift
  case $manager in
    apt) as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" ;;
    dnf) as_root dnf install -y -q --setopt=install_weak_deps=False "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    brew) brew install --quiet "$@" ;;
  esac >&2
}

# install_with MANAGER PACKAGES...: installs those that are missing. One that cannot be had is only named, since CMake
# may find or build the library, and says what it lacks if not.
install_with() {
  local manager=$1 package missing=() failed=()
  shift
  for package in "$@"; do is_installed "$manager" "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)) && [[ $manager != brew ]] && ! command -v sudo >/dev/null; then
    echo "There is no sudo. If the build fails, install these as root, with $manager: ${missing[*]}" >&2
    return
  fi
  echo "Installing: ${missing[*]}" >&2
  [[ $manager != apt ]] || as_root apt-get update -qq >&2 || true
  run_installer "$manager" "${missing[@]}" && return
  for package in "${missing[@]}"; do run_installer "$manager" "$package" || failed+=("$package"); done
  ((${#failed[@]} == 0)) || echo "Going on without: ${failed[*]}" >&2
}

# Takes apt's names. Elsewhere it lists them and goes on.
install_packages() {
  if [[ $(package_manager) == apt ]]; then
    install_with apt "$@"
  else
    echo "If this fails, install your system's equivalents of Debian's packages: $*" >&2
  fi
}

# install_job JOB...: installs what is missing for build, test, export or windows, under this system's names.
install_job() {
  local manager job list packages=() installer=install_packages
  manager=$(package_manager)
  case $manager in apt | "") manager=packages ;; *) installer="install_with $manager" ;; esac
  for job in "$@"; do
    list="${job}_${manager}[@]"
    packages+=("${!list}")
  done
  $installer "${packages[@]}"
}

# Prints each example's name, whatever the working folder: one for each source file or folder of sources in examples/.
list_examples() { (cd "${BASH_SOURCE[0]%/*}/../examples" && find . -name '*.cpp' | sed 's|^\./||; s|[./].*||' | sort -u); }

# Debian's own mirror is the nearest place to get these. If it fails, or elsewhere, CMake turns to their makers.
prefetch_sources() { [[ ! -f /etc/debian_version ]] || cmake -P cmake/sources.cmake "$@" >&2 || true; }

# configure FOLDER [CMAKE OPTIONS]: uses Ninja for a new folder if there is one, and keeps the generator of an existing one.
configure() {
  local folder=$1 generator=
  shift
  [[ -f $folder/CMakeCache.txt ]] || ! command -v ninja >/dev/null || generator=-GNinja
  prefetch_sources miniaudio
  cmake -S . -B "$folder" $generator --log-level=WARNING "$@" >&2
}

# configure_windows FOLDER [CMAKE OPTIONS]
configure_windows() {
  prefetch_sources
  configure "$@" --toolchain "$PWD/cmake/windows/mingw.cmake" --no-warn-unused-cli
}

# configure_sanitized FOLDER SANITIZERS: lightly optimised and by clang, which builds soonest.
configure_sanitized() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" clang-19 libclang-rt-19-dev
  configure "$1" "-DGESSO_SANITIZE=$2" -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_CXX_FLAGS_SANITIZE=-O1 \
    -DCMAKE_C_FLAGS_SANITIZE=-O1 -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_C_COMPILER=clang-19
}
