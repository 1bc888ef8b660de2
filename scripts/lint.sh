#!/usr/bin/env bash
# Installs what is missing and runs every linter, going on after one that fails.
# Arguments choose among them: `scripts/lint.sh format python`.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"
cd "$root"

lint_format() {
  find cmake include src cuda python tests tools examples -regex '.*\.\(hpp\|cpp\|cuh\|cu\)' -print0 |
    xargs -0 clang-format-19 --dry-run --Werror
}

lint_tidy() {
  [[ -n ${WARPMATE_IS_SET_UP-} ]] || configure_tests "$build" >/dev/null || return
  scripts/tidy.py --build "$build"
}

lint_python() {
  ruff format --check examples python scripts tests && ruff check examples python scripts tests && mypy
}

# The page's scripts share one scope, so they are checked as one file.
lint_javascript() {
  local scripts=src/report/page/script joined=$build/page/script.js
  mkdir -p "${joined%/*}"
  cp .biome.json "${joined%/*}/biome.json"
  { find $scripts -name '*.js' ! -name main.js -print0 | sort -z | xargs -0 cat; cat $scripts/main.js; } >"$joined"
  (cd "${joined%/*}" && "$biome" lint --error-on-warnings --colors=off script.js)
}

lint_shell() {
  find cmake scripts tests -name '*.sh' -print0 | xargs -0 shellcheck .ci/run scripts/annotate.sbatch
}

(($# > 0)) || set -- format python javascript shell tidy
[[ -n ${WARPMATE_IS_SET_UP-} ]] || set_up_linters
failed=()
for linter in "$@"; do
  echo "Linting: $linter"
  "lint_$linter" || failed+=("$linter")
done
if ((${#failed[@]} > 0)); then
  echo "Lint failed: ${failed[*]}" >&2
  exit 1
fi
