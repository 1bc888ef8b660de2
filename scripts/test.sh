#!/usr/bin/env bash
# Installs what is missing, builds everything into build/, and runs the tests.
# Arguments go to ctest: `scripts/test.sh -R simt` runs only the emulator's tests.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

if [[ -z ${WARPMATE_IS_SET_UP-} ]]; then
  set_up_tests
  # The folder keeps its setting unless told otherwise, since a change would compile everything again.
  configure_tests "$build" ${WARPMATE_WERROR:+"-DWARPMATE_WERROR=$WARPMATE_WERROR"}
fi
cmake --build "$build" --parallel "$(nproc)"

# GCC's sanitizers crash at start where the kernel randomises addresses by more than 28 bits, so
# randomisation is turned off for the tests. Containers often forbid that.
launcher=(setarch --addr-no-randomize)
"${launcher[@]}" true 2>/dev/null || launcher=()

# The timeout ends a kernel that loops without reaching the emulator's step counter.
PYTEST_ADDOPTS="-rs ${PYTEST_ADDOPTS-}" "${launcher[@]}" ctest --test-dir "$build" --parallel "$(nproc)" \
  --output-on-failure --no-tests=error --timeout 1800 "$@"

# ctest shows nothing of a suite that passed, not even the tests that it skipped.
sed -nE '/^(SKIPPED|\[  SKIPPED \])/p' "$build/Testing/Temporary/LastTest.log"
