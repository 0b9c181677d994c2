# shellcheck shell=bash
# Sourced by the scripts that run programs for Windows.

# start_wine FOLDER: makes a Windows of its own there, which stays up until `stop_wine`, and sets $wine.
start_wine() {
  # Debian's own wrapper would print advice about 32-bit programs each time.
  wine=$(PATH=/usr/lib/wine:$PATH command -v wine64 || command -v wine)
  # Wine takes file names by the locale. It would offer to download .NET and a browser.
  export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  wineserver --persistent
  "$wine" wineboot --init &>/dev/null
}

stop_wine() { if wineserver --kill; then wineserver --wait; fi; }
