# Skips a step whose inputs have not changed. A step takes its fingerprint before it starts, so that a
# file edited meanwhile is seen next time.

# Of the names, times and sizes of the files under the given paths, so a deletion counts too.
fingerprint() {
  local path paths=()
  for path; do [[ ! -e $path ]] || paths+=("$ROOT/$path"); done
  find "${paths[@]}" \( -name node_modules -o -name target -o -name test-results \) -prune \
    -o -type f -printf '%p %T@ %s\n' | LC_ALL=C sort | cksum
}

# stamp_matches FILE VALUE
stamp_matches() { [[ -f $1 && $(<"$1") == "$2" ]]; }
