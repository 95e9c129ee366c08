# Runs a verb that has named parts: one of them with its own arguments, or all.

# run_parts VERB "PART..." [PART [ARGUMENT...]] calls the function VERB_PART. Among all, a part written PART&
# runs beside those after it, and its output comes last.
run_parts() {
  local verb=$1 parts=${2//&/} part failed=()
  local -A beside=()
  if (($# > 2)); then
    [[ " $parts " == *" $3 "* ]] || { say "Usage: ./run $verb [${parts// /|} [ARGUMENT...]]" && exit 2; }
    "${verb}_$3" "${@:4}"
    return
  fi
  mkdir -p "$BUILD"
  for part in $2; do
    if [[ $part == *'&' ]]; then
      run_part "$verb" "${part%&}" &>"$BUILD/$verb-${part%&}.log" &
      beside[${part%&}]=$!
    else
      run_part "$verb" "$part" || failed+=("$part")
    fi
  done
  for part in "${!beside[@]}"; do
    wait "${beside[$part]}" || failed+=("$part")
    cat "$BUILD/$verb-$part.log" >&2
  done
  ((${#failed[@]} == 0)) || fail "./run $verb failed in: ${failed[*]}"
}

# In a process of its own: a function called as a condition would ignore `set -e`.
run_part() {
  local start=$SECONDS status=0
  say "== $1 $2"
  "scripts/$1.sh" "$2" || status=$?
  say "== $1 $2 took $((SECONDS - start)) s"
  return $status
}
