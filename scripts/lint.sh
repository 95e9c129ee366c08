#!/usr/bin/env bash
# ./run lint [PART [ARGUMENT...]]: runs every linter, or one part. `cpp` and `tidy` take a list of files.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"
source scripts/parts.sh
source scripts/source_files.sh

lint_cpp() {
  locked install_packages clang-format-19:clang-format-19
  (($#)) || set -- "${CPP_FILES[@]}"
  clang-format-19 --dry-run --Werror "$@"
}

lint_includes() {
  locked set_up_python_tools
  "$TOOLS_PYTHON" scripts/check_includes.py
}

# It reads the sources with libc++, as macOS has it, while the build uses libstdc++.
lint_tidy() {
  locked install_packages clang-tidy-22:clang-tidy-22 libc++-22-dev
  # The build makes the compile commands and the generated headers.
  locked build_with_tests
  locked set_up_python_tools
  local listed units checks=
  listed=$("$TOOLS_PYTHON" scripts/tidy_units.py "$BUILD")
  if (($# == 0)); then
    mapfile -t units <<<"$listed"
    set -- "${units[@]}"
    # The path-sensitive analyzer would double the time, so it runs only on files that are named.
    checks='-clang-analyzer-*'
  fi
  # Headers are checked through the files that include them.
  printf '%s\0' "$@" | sed -z '/\.h$/d' |
    xargs -0 --no-run-if-empty -n 1 -P "$(job_count)" clang-tidy-22 -p "$BUILD/tidy" --checks="$checks" --quiet \
      --extra-arg=-stdlib=libc++ 2>&1 |
    sed -uE '/^[0-9]+ warnings? generated\.$/d'
}

lint_gguf() {
  locked install_packages clang-tidy-22:clang-tidy-22
  build_gguf_worker
  printf '%s\0' gguf/*.cpp |
    xargs -0 -n 1 -P "$(job_count)" clang-tidy-22 -p "$BUILD/gguf" --checks='-clang-analyzer-*' --quiet 2>&1 |
    sed -uE '/^[0-9]+ warnings? generated\.$/d'
}

lint_rust() {
  locked set_up_rust_linters
  # Called directly, because `cargo clippy` would prefer the one in ~/.cargo/bin to the chosen Rust's.
  cargo-fmt fmt --manifest-path bridge/Cargo.toml --check
  # With the build's folder and profile, it reuses the compiled macros and C code.
  cargo-clippy clippy --manifest-path bridge/Cargo.toml --target-dir "$BUILD/cargo" --release --locked --quiet \
    --all-targets -- -D warnings
}

lint_page() {
  locked set_up_toolchains
  locked set_up_page_packages
  (cd web && npm run --silent lint)
}

lint_shell() {
  locked install_packages shellcheck:shellcheck
  shellcheck "${SHELL_FILES[@]}"
}

lint_python() {
  locked set_up_python_tools
  "$TOOLS_PYTHON" -m ruff check --quiet
  "$TOOLS_PYTHON" -m ruff format --quiet --diff
  "$TOOLS_PYTHON" -m mypy
}

# Debian has no actionlint.
lint_workflows() {
  local folder=$BUILD/actionlint
  find_conda >/dev/null || { say "Without a conda client there is no actionlint, so the workflows are not checked." && return; }
  locked install_packages shellcheck:shellcheck
  [[ -x $folder/bin/actionlint ]] ||
    "$(find_conda)" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge actionlint >&2
  "$folder/bin/actionlint" .github/workflows/*.yml
}

lint_generated() { scripts/generate.sh --check; }

run_parts lint "page& cpp includes shell workflows python rust generated tidy gguf" "$@"
