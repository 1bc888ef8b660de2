#!/usr/bin/env bash
# package.sh [--portable | --wheels [PYTHON_VERSION...]]
# Builds packages for every GPU architecture. With no option, those are a .deb and a tarball for this
# distribution, in build-package/. The others are for any Linux with glibc 2.28 or later: a tarball in
# build-portable/, or Python wheels in build-wheels/.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

require_notices() {
  if grep -A 2 '^No licence text' "$1/cmake/NOTICES"; then exit 1; fi
}

pack_in() {
  build_in "$1"
  require_notices "$1"
  (cd "$1" && cpack)
}

# All wheels are built in one folder, so that only the binding is compiled again for each Python.
build_wheel() {
  local folder=$root/build-wheels
  local python=$folder/python-$1/bin/python
  if [[ ! -x $python ]]; then
    "$(conda_tool)" create -qy -p "${python%/bin/*}" --override-channels -c conda-forge "python=$1" pip
  fi
  rm -rf "$folder/plain"
  "$python" -m pip install --quiet auditwheel
  "$python" -m pip wheel --no-deps -w "$folder/plain" -C "build-dir=$folder/build" "$root"
  require_notices "$folder/build"
  # This adds the shared libraries that the module needs, and fails if it needs a newer system.
  LD_LIBRARY_PATH=${CXX%/bin/*}/lib "$python" -m auditwheel repair --only-plat \
    --plat manylinux_2_28_x86_64 -w "$folder" "$folder"/plain/*.whl
}

case $* in
  '')
    set_up_apt
    install_packages dpkg-dev file
    pack_in "$root/build-package"
    ;;
  --portable)
    ! can_use_apt || install_packages libfathom1
    set_up_conda
    pack_in "$root/build-portable"
    "$root/scripts/check_glibc.sh" 2.28 "$root"/build-portable/warpmate-*.tar.gz
    ;;
  --wheels | '--wheels '*)
    shift
    # The wheel for 3.12 serves all later versions too.
    (($# > 0)) || set -- 3.10 3.11 3.12
    set_up_conda
    for version in "$@"; do build_wheel "$version"; done
    ;;
  *)
    echo "usage: $0 [--portable | --wheels [PYTHON_VERSION...]]" >&2
    exit 2
    ;;
esac
