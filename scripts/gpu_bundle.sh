#!/usr/bin/env bash
# gpu_bundle.sh [GAMES]
# Makes build/gpu-check.tar.gz, which tests and times a GPU on a machine with no network. GAMES is
# a PGN file to annotate there, instead of the sample. WARPMATE_BUILD names a build to pack as it is.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

if [[ -n ${WARPMATE_BUILD-} ]]; then
  build=$WARPMATE_BUILD
else
  set_up_tests
  configure_tests "$build" -UCMAKE_CUDA_ARCHITECTURES --log-level=WARNING
  cmake --build "$build" --target warpmate conformance_test --parallel "$(nproc)"
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
install -D --strip -t "$stage/gpu-check" "$build/warpmate" "$build/conformance_test"
cp "$root/scripts/gpu_check.py" "$stage/gpu-check"
cp -r "$root/tests/data/messy" "$stage/gpu-check/games"
if (($# > 0)); then
  cp "$1" "$stage/gpu-check/games"
else
  for _ in {1..500}; do cat "$root/data/sample.pgn"; done >"$stage/gpu-check/games/sample.pgn"
fi
tar -C "$stage" -czf "$build/gpu-check.tar.gz" gpu-check
echo "Unpack $build/gpu-check.tar.gz beside the GPU, and run: python3 gpu-check/gpu_check.py findings"
