#!/usr/bin/env bash
# Installs what is missing and runs every linter, going on after one that fails.
# Arguments choose among them: `scripts/lint.sh format python`.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"
cd "$root"

lint_format() {
  find cmake include src cuda tests tools examples -regex '.*\.\(hpp\|cpp\|cuh\|cu\)' -print0 |
    xargs -0 clang-format-19 --dry-run --Werror
}

# Keeps one host-compiler command for each file, which for a .cu file is the emulator's. The real
# launch.cuh is seen only by nvcc, so it borrows the command of the api.cpp beside it.
one_command_each() {
  jq 'map(select(.command | test("^\\S*nvcc ") | not))
    | unique_by(if .file | endswith("simt/sanitizers.cpp") then .command else .file end)
    | . + map(select(.file | endswith("cuda/runtime/api.cpp"))
      | .command |= sub(" -c "; " -x c++-header -c ")
      | map_values(sub("runtime/api\\.cpp"; "runtime/launch.cuh"; "g")))' "$1"
}

lint_tidy() {
  local folder=$build/lint skipped=()
  configure_tests "$folder/cmake" -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON >/dev/null || return
  one_command_each "$folder/cmake/compile_commands.json" >"$folder/compile_commands.json" || return
  if ! grep -q cuda/runtime/api.cpp "$folder/compile_commands.json"; then
    echo "clang-tidy skips cuda/runtime, which needs the CUDA toolkit"
    skipped=(-not -path 'cuda/runtime/*')
  fi
  # The sanitizers' headers come with g++.
  find src cuda tests tools examples \( -name '*.cpp' -o -name '*.cu' -o -path cuda/runtime/launch.cuh \) \
    "${skipped[@]}" -print0 |
    xargs -0 -n 1 -P "$(nproc)" clang-tidy-19 -p "$folder" --quiet \
      --extra-arg=-fno-caret-diagnostics --extra-arg="-idirafter$(g++ -print-file-name=include)"
}

lint_python() {
  ruff format --check scripts tests && ruff check scripts tests && mypy
}

lint_shell() {
  find cmake scripts tests -name '*.sh' -print0 | xargs -0 shellcheck .ci/run scripts/annotate.sbatch
}

(($# > 0)) || set -- format python shell tidy
set_up_linters
failed=()
for linter in "$@"; do
  echo "Linting: $linter"
  "lint_$linter" || failed+=("$linter")
done
if ((${#failed[@]} > 0)); then
  echo "Lint failed: ${failed[*]}" >&2
  exit 1
fi
