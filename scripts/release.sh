#!/usr/bin/env bash
# Runs the checks that are too slow for CI, before a release. They need the network, and no GPU.
# Arguments choose among them: `scripts/release.sh driver_550`.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

# Links every program on the path into a folder, except those whose names follow.
link_programs_except() {
  local links=$1 folder folders
  mkdir "$links"
  IFS=: read -ra folders <<<"$PATH"
  for folder in "${folders[@]}"; do
    [[ $folder != /* || $folder == */cuda* || ! -d $folder ]] ||
      cp --symbolic-link --no-clobber -t "$links" "$folder"/* 2>/dev/null || true
  done
  (cd "$links" && rm -f "${@:2}")
}

copy_sources_to() {
  mkdir -p "$1"
  tar -C "$root" --exclude='./build*' --exclude=./.git -cf - . | tar -C "$1" -xf -
}

# fresh_machine DRIVER CAPABILITY CUDA [MISSING_PROGRAM...]
# Runs the README's command in a copy of the sources, on what looks like a machine with that driver
# and card, and no toolkit. The program must hold the card's machine code, from that CUDA.
fresh_machine() {
  local machine=$scratch/$1 architecture=sm_${2/./}
  copy_sources_to "$machine/warpmate"
  link_programs_except "$machine/bin" nvcc nvidia-smi "${@:4}"
  printf '#!/bin/sh\ncase "$*" in *driver_version*) echo %s ;; *) echo %s ;; esac\n' "$1" "$2" \
    >"$machine/bin/nvidia-smi"
  chmod +x "$machine/bin/nvidia-smi"
  env -u CUDACXX -u CUDA_PATH -u CUDA_HOME PATH="$machine/bin" WARPMATE_TOOLKITS= \
    "$machine/warpmate/scripts/run.sh"

  local built=$machine/warpmate/build
  "$cuobjdump" --list-elf "$built/warpmate" | grep -F ".$architecture.cubin"
  grep -F "CUDA_cudart_static_LIBRARY:FILEPATH=$built/cuda-$3/" "$built/CMakeCache.txt"
  if grep '^No licence text was found for CUDA' "$built/cmake/NOTICES"; then return 1; fi
  echo "With driver $1, the program has machine code for $architecture from CUDA $3."
}

check_driver_550() { fresh_machine 550.54.14 8.6 12.9 micromamba mamba conda; }
check_driver_580() { fresh_machine 580.65.06 12.0 13.0; }

check_without_large_network() {
  local built=$scratch/small games=$root/data/sample.pgn
  build_in "$built" -DWARPMATE_LARGE_NETWORK=OFF -DWARPMATE_CUDA=OFF
  if "$built/warpmate" annotate "$games" 2>"$built/log"; then return 1; fi
  grep -F -- '--net small' "$built/log"
  "$built/warpmate" annotate "$games" --effort bulk --net small >/dev/null
  "$built/warpmate" annotate "$games" --effort fast >/dev/null
  "$built/warpmate" selftest --games 1
}

# try_python_package PYTHON WHAT_TO_INSTALL
# In a fresh environment outside the sources, with no compiler on the path, the module and its command
# must write the same notes. The module must also hold the kernels.
try_python_package() {
  local venv
  venv=$(mktemp -d -p "$scratch")
  "$1" -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check "$2"
  cp "$root/data/sample.pgn" "$venv"
  env -iC "$venv" bin/warpmate annotate sample.pgn --effort bulk -o command.pgn
  env -iC "$venv" bin/python -c 'import warpmate as wm
wm.annotate("sample.pgn", "module.pgn", effort="bulk")
assert wm.games("sample.pgn", tag="White~^Anderssen").num_rows > 0'
  grep -F Blunder "$venv/module.pgn" >/dev/null
  cmp "$venv/command.pgn" "$venv/module.pgn"
  "$cuobjdump" --list-elf "$venv"/lib/python3*/site-packages/warpmate/_native*.so | grep -F .sm_90.cubin
}

check_wheels() {
  local version wheel
  rm -f "$root"/build-wheels/*.whl
  "$root/scripts/package.sh" --wheels
  for version in 3.10 3.11 3.12; do
    wheel=$(echo "$root"/build-wheels/*-cp"${version/./}"-*manylinux_2_28*.whl)
    (($(stat -c %s "$wheel") < 100000000))
    try_python_package "$root/build-wheels/python-$version/bin/python" "$wheel"
  done
}

# This installs the last commit. One GPU architecture saves time.
check_pip_from_git() {
  set_up_apt
  install_packages git python3-dev python3-venv
  CUDAARCHS=90 try_python_package python3 "git+file://$root"
}

check_pip_from_checkout() {
  set_up_apt
  install_packages python3-dev python3-venv
  copy_sources_to "$scratch/checkout"
  CUDAARCHS=90 try_python_package python3 "$scratch/checkout"
}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# In a subshell, so that the fresh machines do not get this Python.
(install_python_packages --target "$scratch/tools" 'nvidia-cuda-cuobjdump==13.5.*')
cuobjdump=$scratch/tools/nvidia/cu13/bin/cuobjdump

(($# > 0)) ||
  set -- driver_550 driver_580 without_large_network wheels pip_from_git pip_from_checkout
for check in "$@"; do "check_$check"; done
echo "Passed: $*"
