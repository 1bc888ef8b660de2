#!/usr/bin/env bash
# check_glibc.sh VERSION TARBALL
# Fails if a program or shared library in the tarball needs a newer glibc, or a library that is
# neither glibc's nor in the tarball.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
tar -C "$folder" -xf "$2"
readelf=$(type -P readelf || type -P x86_64-conda-linux-gnu-readelf)

status=0
complain() {
  echo "${file#"$folder"/} needs $1" >&2
  status=1
}
while IFS= read -r -d '' file; do
  newest=$({ echo "$1"; "$readelf" -V "$file" | sed -n 's/.*Name: GLIBC_\([0-9.]\+\).*/\1/p'; } |
    sort -V | tail -n 1)
  [[ $newest == "$1" ]] || complain "glibc $newest"
  while read -r library; do
    [[ $library =~ ^(ld-linux|lib(c|m|dl|rt|pthread)\.so) || -n $(find "$folder" -name "$library") ]] ||
      complain "$library"
  done < <("$readelf" -d "$file" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
done < <(find "$folder" -type f \( -path '*/bin/*' -o -name '*.so*' \) -print0)
((status != 0)) || echo "$2 needs only glibc $1"
exit "$status"
