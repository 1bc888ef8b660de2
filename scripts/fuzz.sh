#!/usr/bin/env bash
# Fuzzes parsers with libFuzzer, AddressSanitizer and UBSan: `scripts/fuzz.sh [SECONDS [PARSER...]]`.
# An input that breaks one is left in build/fuzz; once it is mended, it belongs in tests/fuzz/corpus.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

seconds=${1:-60}
parsers=("${@:2}")
((${#parsers[@]} > 0)) || mapfile -t parsers < <(ls "$root/tests/fuzz/corpus")

set_up_tests
install_packages clang-19 libclang-rt-19-dev
configure_tests "$build/fuzz" -DWARPMATE_CUDA=OFF -DCMAKE_CXX_COMPILER=clang++-19 \
  -DCMAKE_CXX_FLAGS_RELEASE="-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS" \
  -DCMAKE_CXX_FLAGS="-fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
cmake --build "$build/fuzz" --target fuzzer --parallel "$(nproc)"

cd "$build/fuzz"
status=0
for parser in "${parsers[@]}"; do
  mkdir -p "found/$parser"
  seeds=("$root/tests/fuzz/corpus/$parser")
  [[ $parser != pgn ]] || seeds+=("$root/tests/data/messy")
  WARPMATE_PARSER=$parser ./fuzzer -max_total_time="$seconds" -max_len=2000 -timeout=20 \
    -verbosity=0 -print_final_stats=1 -artifact_prefix="$parser-" "found/$parser" "${seeds[@]}" ||
    status=1
done
exit "$status"
