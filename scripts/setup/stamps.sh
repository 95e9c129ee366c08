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

# fetch_crate NAME VERSION SHA256 unpacks it in the build's folder, once. No tool but cargo is needed for a source
# that a crate holds.
fetch_crate() {
  local archive stamp=$BUILD/$1-$2/.stamp
  [[ ! -f $stamp ]] || return 0
  cargo info --quiet "$1@$2" >/dev/null
  archive=$(find "${CARGO_HOME:-$HOME/.cargo}/registry/cache" -name "$1-$2.crate" -print -quit)
  sha256sum --check --quiet <<<"$3  $archive" >&2
  tar -xzf "$archive" -C "$BUILD"
  touch "$stamp"
}
