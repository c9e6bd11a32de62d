name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # `./dev compat` builds the samples of each release.
          fetch-depth: 0
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - run: ./dev test

  # The end-to-end tests need Xvfb, so these systems replay the sample suites.
  samples:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-2022, macos-14]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    env:
      # The machine is thrown away, with its AppData.
      DACAPO_SHARED_APPDATA: 1
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo build --locked
      - if: runner.os != 'Windows'
        run: target/debug/mkodt -d samples -a -xml -html -o results
      # Without Git's commands on the PATH, which would take the place of the built-in ones.
      - if: runner.os == 'Windows'
        run: |
          $env:PATH = "$env:SystemRoot\System32"
          target\debug\mkodt.exe -d samples -a -xml -html -o results
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results-${{ matrix.system }}
          path: results
