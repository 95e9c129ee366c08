#!/usr/bin/env bash
# ./run test [PART [ARGUMENT...]]: runs every test, or one part with arguments for its runner.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"
source scripts/parts.sh
source scripts/setup/model_servers.sh

FIGURE_PACKAGES=(chromium-headless-shell:chromium poppler-utils:pdftotext)
LATEX_PACKAGES=(texlive-latex-base texlive-latex-recommended)

test_cpp() {
  locked build_with_tests
  ctest --test-dir "$BUILD" --output-on-failure --no-tests=error --timeout 1200 --parallel "$(job_count)" "$@"
}

set_up_program_tests() {
  locked set_up_python_tools
  locked set_up_model_servers
  # Without conda, PyTorch takes several gigabytes.
  if find_conda >/dev/null; then
    locked set_up_reference_python
    locked set_up_python_extras
  fi
}

test_program() {
  # The tests on real servers run the C++ contract suite.
  locked build_with_tests
  build_gguf_worker
  locked install_packages "${FIGURE_PACKAGES[@]}" "${LATEX_PACKAGES[@]}"
  set_up_program_tests
  "$TOOLS_PYTHON" -m pytest --numprocesses "$(job_count)" --dist loadfile "$@"
}

test_page() {
  locked set_up_toolchains
  locked set_up_page_packages
  (cd web && npm test --silent -- "$@")
}

test_browser() {
  build_program
  if find_conda >/dev/null; then locked set_up_reference_python; fi
  locked set_up_toolchains "${FIGURE_PACKAGES[@]}" fonts-noto-cjk fonts-noto-color-emoji
  locked set_up_page_packages
  (cd web && npm run --silent test:browser -- "$@")
}

# The browser tests that are tagged as main paths. It is no part of a whole run.
test_firefox() {
  locked install_packages firefox-esr:firefox
  FIREFOX=$(command -v firefox-esr || command -v firefox) test_browser "$@"
}

# With `release` it is the wheel for old systems too, which takes a build of its own.
test_wheel() {
  local wheel
  if [[ ${1:-} == release ]]; then wheel=$(scripts/package.sh); else wheel=$(scripts/package.sh here); fi
  [[ ${1:-} != release || $wheel == *manylinux_2_28* || $wheel == *macosx* ]] || fail "$wheel needs too new a system."
  "$TOOLS_PYTHON" tests/check_wheel.py "$wheel"
}

if [[ ${1:-} == quick ]]; then
  test_cpp -E '^Real/'
  test_page "${@:2}"
  exit
fi
if [[ ${1:-} == firefox ]]; then
  test_firefox "${@:2}"
  exit
fi
if (($# == 0)); then
  # These mostly wait for downloads, so they go on during the build. A failure shows when `program` tries again.
  locked set_up_toolchains "${BUILD_PACKAGES[@]}" "${CPP_TEST_PACKAGES[@]}" python3-venv
  set_up_program_tests &>/dev/null &
fi
run_parts test "cpp program browser page& wheel" "$@"
