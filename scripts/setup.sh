# shellcheck shell=bash
# Sourced by run.sh, test.sh and lint.sh. It installs only what is missing, with apt and pip.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$root/build

# Debian puts pgn-extract among the games, and NVIDIA's packages leave nvcc off the path.
export PATH=$PATH:/usr/games:/usr/local/cuda/bin
export CMAKE_GENERATOR=Ninja

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
  local package missing=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Python packages go into build/venv, which this puts first on the path.
make_venv() {
  [[ -x $build/venv/bin/pip ]] || python3 -m venv "$build/venv"
  export PATH=$build/venv/bin:$PATH
}

install_python_packages() {
  make_venv
  pip install --quiet --disable-pip-version-check "$@"
}

set_up_build() {
  install_packages g++ cmake ninja-build \
    libcli11-dev libspdlog-dev libfmt-dev libzstd-dev zlib1g-dev nlohmann-json3-dev \
    libarchive-dev libbz2-dev liblzma-dev nettle-dev libutf8proc-dev libre2-dev
}

# What building the tests needs.
set_up_test_build() {
  set_up_build
  install_packages libboost-context-dev librapidcheck-dev libgtest-dev libgmock-dev python3-venv
  make_venv
}

set_up_tests() {
  set_up_test_build
  install_packages pgn-extract stockfish zstd openmpi-bin file dpkg-dev
  # Ubuntu packages Chromium only as a snap. Without it the tests of the page are skipped.
  if apt-cache show chromium 2>/dev/null | grep -q '^Version'; then install_packages chromium; fi
  install_python_packages chess duckdb numpy pandas playwright pytest 'nvidia-cuda-nvdisasm==13.5.*'
  ln -sf "$build"/venv/lib/python3*/site-packages/nvidia/cu13/bin/nvdisasm "$build/venv/bin"
}

# The linters' versions are fixed, because each release finds fault with something new.
set_up_linters() {
  set_up_tests
  install_packages clang-format-19 clang-22 clang-tidy-22 shellcheck
  install_python_packages mypy==2.5.0 ruff==0.17.8 zstandard
}

# configure_tests FOLDER [CMAKE_OPTION...]
# The oldest architecture's PTX runs on any card, and the model of a GPU runs sm_90.
configure_tests() {
  cmake -S "$root" -B "$1" -DWARPMATE_TESTS=ON -DPython3_EXECUTABLE="$build/venv/bin/python" \
    -DCMAKE_CUDA_ARCHITECTURES='75;90-real' -DCMAKE_UNITY_BUILD=ON --no-warn-unused-cli "${@:2}"
}
