# shellcheck shell=bash
# Sourced by the other scripts. It installs only what is missing: with apt and pip, or without root
# from conda-forge.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=$root/build

# Debian puts pgn-extract among the games.
export PATH=$PATH:/usr/games
export CMAKE_GENERATOR=Ninja

build_packages=(g++ cmake ninja-build
  libcli11-dev libspdlog-dev libfmt-dev libzstd-dev zlib1g-dev nlohmann-json3-dev
  libarchive-dev libbz2-dev liblzma-dev nettle-dev libutf8proc-dev libre2-dev)

# The conda project's library, which installs nvcc where there is no conda.
rattler='py-rattler==0.30.*'

biome=$build/biome/bin/biome

# An nvcc that run.sh has installed serves the other scripts too.
use_installed_nvcc() {
  local folder
  for folder in "$build"/cuda-*/bin; do
    [[ ! -d $folder ]] || PATH=$PATH:$folder
  done
}
use_installed_nvcc

has() { command -v "$1" >/dev/null; }

conda_tool() { type -P micromamba || type -P mamba || type -P conda; }

# On a cluster, a failed sudo is reported to the administrators, so this asks for no password.
can_use_apt() {
  has apt-get || return 1
  ((EUID == 0)) || { has sudo && { grep -qwE 'sudo|admin' <<<"$(id -nG)" || sudo -nl &>/dev/null; }; }
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

missing_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] ||
      echo "$package"
  done
}

install_packages() {
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  if ! can_use_apt; then
    echo "These Debian packages are missing, and installing them needs apt and root: ${missing[*]}" >&2
    return 1
  fi
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Python packages go into build/venv, which this puts first on the path.
make_venv() {
  [[ -x $build/venv/bin/pip ]] || python3 -m venv "$build/venv" || return
  export PATH=$build/venv/bin:$PATH
}

install_python_packages() {
  make_venv && pip install --quiet --disable-pip-version-check "$@"
}

# The compiler and the libraries go into build/conda, or the folder that WARPMATE_CONDA names.
set_up_conda() {
  local prefix list=$root/cmake/environment.yml tool
  prefix=$(realpath -m "${WARPMATE_CONDA:-$build/conda}")
  if ! cmp -s "$list" "$prefix/environment.yml"; then
    if ! tool=$(conda_tool); then
      echo "Without root or apt, building needs micromamba, mamba or conda on the PATH." \
        "See docs/install.md." >&2
      return 1
    fi
    echo "Installing the compiler and the libraries into $prefix"
    local verb=create
    [[ ! -d $prefix/conda-meta ]] || verb=update
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env "$verb" -q -p "$prefix" -f "$list"
    cp "$list" "$prefix/environment.yml"
  fi
  export PATH=$prefix/bin:$PATH CXX=$prefix/bin/x86_64-conda-linux-gnu-g++
  export CUDAHOSTCXX=$CXX
}

set_up_apt() {
  install_packages "${build_packages[@]}"
  # Building needs none of these: --syzygy loads the first, and cpack makes a .deb with the others.
  ! can_use_apt || install_packages libfathom1 dpkg-dev file
  # The build takes the large network from this version, and otherwise downloads it.
  if can_use_apt && ! has stockfish; then
    [[ -n $(apt-cache policy stockfish) ]] || as_root apt-get update -qq
    [[ $(LC_ALL=C apt-cache policy stockfish) != *"Candidate: 15.1-"* ]] || install_packages stockfish
  fi
  # Ubuntu 22.04's own is 11.
  if [[ -z ${CXX-} ]] && (($(g++ -dumpversion | cut -d. -f1) < 12)); then
    install_packages g++-12
    export CXX=g++-12 CUDAHOSTCXX=g++-12
  fi
}

set_up_build() {
  if [[ -z ${WARPMATE_CONDA-} ]] && ! grep -qs '^CMAKE_CXX_COMPILER:.*conda' "$build/CMakeCache.txt" &&
    { [[ -z $(missing_packages "${build_packages[@]}") ]] || can_use_apt; }; then
    set_up_apt
  else
    set_up_conda
  fi
}

# build_in FOLDER [CMAKE_OPTION...] builds all that is installed, and no tests or tools.
build_in() {
  cmake -S "$root" -B "$1" --log-level=NOTICE -DCMAKE_UNITY_BUILD=ON "${@:2}"
  cmake --build "$1" --target warpmate_installed --parallel "$(nproc)"
}

# What building the tests needs.
set_up_test_build() {
  set_up_apt
  install_packages libboost-context-dev librapidcheck-dev libgtest-dev libgmock-dev python3-venv \
    python3-dev
  make_venv
  python -c "import nanobind" 2>/dev/null || install_python_packages nanobind
  # Some tests run nvcc themselves, and NVIDIA's packages leave it off the path.
  export PATH=$PATH:/usr/local/cuda/bin
}

set_up_tests() {
  set_up_test_build
  install_packages pgn-extract stockfish ethereal-chess glaurung toga2 zstd openmpi-bin file dpkg-dev \
    xz-utils
  # Ubuntu packages Chromium only as a snap. Without it the tests of the page are skipped.
  if [[ $(apt-cache show chromium 2>/dev/null) == *Version:* ]]; then install_packages chromium; fi
  install_python_packages chess 'dask[distributed]' duckdb matplotlib numpy pandas playwright polars \
    pyarrow pytest zstandard 'nvidia-cuda-nvdisasm==13.5.*'
  ln -sf "$build"/venv/lib/python3*/site-packages/nvidia/cu13/bin/nvdisasm "$build/venv/bin"
}

# The linters' versions are fixed, because each release finds fault with something new.
set_up_linters() {
  set_up_tests
  install_packages clang-format-19 clang-22 clang-tidy-22 shellcheck
  install_python_packages mypy==2.5.0 pyarrow-stubs==20.0.0.20260819 ruff==0.17.8 zstandard "$rattler"
  [[ -x $biome ]] || python3 "$root/scripts/install_conda_packages.py" "${biome%/bin/*}" biome=2.4.10
}

# configure_tests FOLDER [CMAKE_OPTION...]
# The oldest architecture's PTX runs on any card, and the model of a GPU runs sm_86 and sm_90.
configure_tests() {
  cmake -S "$root" -B "$1" --preset tests --no-warn-unused-cli "${@:2}"
}
