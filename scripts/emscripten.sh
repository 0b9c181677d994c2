# shellcheck shell=bash
# Sourced after packages.sh by the scripts that build for the web.

emscripten_version=4.0.9
# The Binaryen that conda-forge bundles with it is too old to optimise its output.
binaryen_version=121
emscripten_home=${XDG_CACHE_HOME:-$HOME/.cache}/gesso/emscripten-$emscripten_version
binaryen_home=${XDG_CACHE_HOME:-$HOME/.cache}/gesso/binaryen-$binaryen_version

install_emscripten() {
  [[ -x $emscripten_home/bin/emcmake && -x $binaryen_home/bin/wasm-opt ]] && return
  command -v micromamba >/dev/null || { echo "Installing Emscripten needs micromamba on the PATH." >&2 && exit 1; }
  echo "Installing Emscripten $emscripten_version (2 GB) in $emscripten_home" >&2
  micromamba create -q -y -p "$emscripten_home" -c conda-forge "emscripten=$emscripten_version" >&2
  micromamba create -q -y -p "$binaryen_home" -c conda-forge "binaryen=$binaryen_version" >&2
}

# Sets $emcmake and $node. Their folder stays off the PATH, where its linker would break native builds.
# shellcheck disable=SC2034
find_emscripten() {
  if [[ -x $emscripten_home/bin/emcmake ]]; then
    emcmake=$emscripten_home/bin/emcmake
    export EM_BINARYEN_ROOT=$binaryen_home
  elif ! emcmake=$(command -v emcmake "${EMSDK:-}/upstream/emscripten/emcmake" | head -n 1) || [[ -z $emcmake ]]; then
    cat >&2 <<END
Building for the web needs Emscripten 4 or later, and there is no emcmake on the PATH. Either
  - install emsdk (https://emscripten.org/docs/getting_started/downloads.html) and source its emsdk_env.sh, or
  - with micromamba on the PATH, run: scripts/web --install
Debian 12's own Emscripten is too old for C++20.
END
    exit 1
  fi
  node=$("$(dirname "$emcmake")/em-config" NODE_JS | tr -d "[]'")
}

# configure_web FOLDER [CMAKE OPTIONS]
configure_web() {
  local folder=$1
  shift
  prefetch_sources web
  "$emcmake" cmake -S . -B "$folder" -G Ninja --log-level=WARNING "$@" >&2
}
