name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  unix:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/demo hello --headless --steps 60
      - run: scripts/test

  windows:
    runs-on: windows-2022
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install the fonts that the tests measure
        run: choco install --no-progress liberationfonts dejavufonts
      - run: cmake -S . -B build --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --parallel
      - name: Test all but the GPU, for which the runner has no driver
        run: ctest --test-dir build --build-config Release --parallel 4 --output-on-failure --exclude-regex '^gpu\.'
