# shellcheck shell=bash
# Sourced by the scripts that use the packages of package.json, which need Node 20.19 or later.

install_node_packages() {
  command -v npm >/dev/null || { echo "This needs Node and npm on the PATH." >&2 && exit 1; }
  [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
    npm ci --no-audit --no-fund --ignore-scripts --loglevel=error >&2
}
