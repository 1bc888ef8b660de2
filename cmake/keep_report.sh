#!/usr/bin/env bash
# keep_report.sh NVCC_COMMAND...
# Runs the compiler, and keeps what ptxas says of each kernel beside the object file, as FILE.ptxas.
set -uo pipefail

for word in "$@"; do
  [[ ${previous-} == -o ]] && report=$word.ptxas
  previous=$word
done
"$@" -Xptxas -v 2>"$report"
status=$?
grep -vE '^ptxas info|bytes stack frame' "$report" >&2
exit "$status"
