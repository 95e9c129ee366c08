# Runs a verb that has named parts: one of them with its own arguments, or all.

# run_parts VERB "PART..." [PART [ARGUMENT...]] calls the function VERB_PART.
run_parts() {
  local verb=$1 parts=$2 part failed=() start
  if (($# > 2)); then
    [[ " $parts " == *" $3 "* ]] || { say "Usage: ./run $verb [${parts// /|} [ARGUMENT...]]" && exit 2; }
    "${verb}_$3" "${@:4}"
    return
  fi
  # Each part gets a process of its own: a function called as a condition would ignore `set -e`.
  for part in $parts; do
    say "== $verb $part"
    start=$SECONDS
    "scripts/$verb.sh" "$part" || failed+=("$part")
    say "== $verb $part took $((SECONDS - start)) s"
  done
  ((${#failed[@]} == 0)) || fail "./run $verb failed in: ${failed[*]}"
}
