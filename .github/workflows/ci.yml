name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian 12 has the linters' versions, Chromium and Stockfish 15.1.
    container:
      image: debian:12
      # The sanitizers need to turn address randomisation off.
      options: --security-opt seccomp=unconfined
    timeout-minutes: 45
    steps:
      - name: Install git and Python
        run: apt-get update -qq && apt-get install -qq ca-certificates git python3-venv
      - uses: actions/checkout@v4
        with:
          # A test reads the history of the stored samples.
          fetch-depth: 0
      - name: Install nvcc
        shell: bash
        run: |
          git config --global --add safe.directory "$PWD"
          source scripts/setup_nvcc.sh
          install_nvcc "$build/cuda-13.0" 13.0
      - run: .ci/run
