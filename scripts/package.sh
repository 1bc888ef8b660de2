#!/usr/bin/env bash
# package.sh [--portable]
# Builds packages for every GPU architecture: a .deb and a tarball for this distribution in
# build-package/, or in build-portable/ a tarball for any Linux with glibc 2.28 or later.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

case $* in
  '')
    folder=$root/build-package
    set_up_apt
    install_packages dpkg-dev file
    ;;
  --portable)
    folder=$root/build-portable
    ! can_use_apt || install_packages libfathom1
    set_up_conda
    ;;
  *)
    echo "usage: $0 [--portable]" >&2
    exit 2
    ;;
esac

build_in "$folder"
if grep -A 2 '^No licence text' "$folder/cmake/NOTICES"; then exit 1; fi
(cd "$folder" && cpack)
[[ $# == 0 ]] || "$root/scripts/check_glibc.sh" 2.28 "$folder"/warpmate-*.tar.gz
