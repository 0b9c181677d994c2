# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that each job needs, and how to get them.

# shellcheck disable=SC2034  # The lists are read by the scripts that source this file.
build_packages=(
  g++ cmake ninja-build pkg-config ccache
  libsdl2-dev libgles-dev libegl-dev libhwy-dev libfast-float-dev nlohmann-json3-dev libcli11-dev
  libfreetype-dev libharfbuzz-dev libfribidi-dev libfontconfig-dev libunibreak-dev
  zlib1g-dev libspng-dev libjpeg62-turbo-dev libwebp-dev libgif-dev libstb-dev libpugixml-dev libzstd-dev
  fonts-liberation2 fonts-dejavu-core fonts-wqy-microhei fonts-noto-color-emoji
)
test_packages=(
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev libbox2d-dev libchipmunk-dev
  xvfb xauth xdotool libx11-dev libegl-mesa0 libgl1-mesa-dri ffmpeg fonts-lohit-deva
)
web_packages=(cmake ninja-build ccache python3 libhwy-dev nlohmann-json3-dev libstb-dev)
browser_packages=(chromium-headless-shell firefox-esr python3-numpy python3-pil)
lint_packages=(clang-format-19 clang-tidy-19 shellcheck)

# Installs those of the named packages that are missing. Without apt, it lists them and goes on.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian. If the build fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Prints each example's name, whatever the working folder: one for each source file or folder of sources in examples/.
list_examples() { find "${BASH_SOURCE[0]%/*}/../examples" -name '*.cpp' -printf '%P\n' | sed 's|[./].*||' | sort -u; }

# configure FOLDER [CMAKE OPTIONS]: uses Ninja for a new folder, and keeps the generator of an existing one.
configure() {
  local folder=$1 generator=()
  shift
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S . -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
}

# configure_sanitized FOLDER SANITIZERS: lightly optimised and by clang, which builds soonest.
configure_sanitized() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" clang-19 libclang-rt-19-dev
  configure "$1" "-DGESSO_SANITIZE=$2" -DCMAKE_BUILD_TYPE=Sanitize -DCMAKE_CXX_FLAGS_SANITIZE=-O1 \
    -DCMAKE_CXX_COMPILER=clang++-19
}
