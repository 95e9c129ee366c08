#!/usr/bin/env bash
# ./run generate [--check]: rewrites the files that come from the operation table, or fails if they are stale.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

# generate_in FOLDER, which has docs/, python/ and web/.
generate_in() {
  "$PROGRAM" openapi >"$1/docs/openapi.json"
  "$PROGRAM" reference >"$1/docs/reference.md"
  (cd "$1/web" && npm run --silent generate)
  "$TOOLS_PYTHON" scripts/generate_python.py "$1/docs/openapi.json" |
    "$TOOLS_PYTHON" -m ruff format --quiet - >"$1/python/otherwords/operations.py"
}

# Works on a copy, so that a check neither changes the checkout nor causes a rebuild.
check() {
  copy=$(mktemp -d)
  trap 'rm -rf "$copy"' EXIT
  tar --create --exclude=node_modules docs python src web | tar --extract --directory "$copy"
  ln -s "$ROOT/web/node_modules" "$copy/web/node_modules"
  generate_in "$copy"
  { diff -ru docs "$copy/docs" && diff -ru python "$copy/python" && diff -ru web/src "$copy/web/src"; } ||
    fail "Generated files are stale. Run ./run generate and commit the result."
}

[[ $* == "" || $* == --check ]] || fail "Usage: ./run generate [--check]"
build_program
locked set_up_toolchains
locked set_up_page_packages
locked set_up_python_tools
if (($#)); then check; else generate_in "$ROOT"; fi
