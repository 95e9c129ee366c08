#!/usr/bin/env bash
# ./run format [PART [ARGUMENT...]]: rewrites the sources as `lint` wants them. `cpp` takes a list of files.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"
source scripts/parts.sh
source scripts/source_files.sh

format_cpp() {
  locked install_packages clang-format-19:clang-format-19
  (($#)) || set -- "${CPP_FILES[@]}"
  clang-format-19 -i "$@"
}

format_python() {
  locked set_up_python_tools
  "$TOOLS_PYTHON" -m ruff check --quiet --select I --fix
  "$TOOLS_PYTHON" -m ruff format --quiet
}

format_page() {
  locked set_up_toolchains
  locked set_up_page_packages
  (cd web && npm run --silent format)
}

format_rust() {
  locked set_up_rust_linters
  cargo-fmt fmt --manifest-path bridge/Cargo.toml
}

run_parts format "cpp python page rust" "$@"
