#!/usr/bin/env bash
# ./run stress [PART [SECONDS]]: the checks that take too long for CI.
#   address  The C++ tests under ASan and UBSan, but for those on real models.
#   thread   The same under TSan, and then `clients` on that build. cpp-httplib and ICU are not instrumented.
#   api      Requests made from the OpenAPI file, under ASan and UBSan. No route that contacts a server is tried.
#   files    Damaged documents, tables, workbooks and logs, likewise. Neither may give a 500 or a crash.
#   clients  20 clients that run, stop, drop connections and change models, for up to 100,000 requests. Each result
#            must equal that of a fresh process, and memory must stay within its budget.
#   saving   Seeded walks of 60 steps in each view, through edits, reloads, a second tab and outages. Whatever was
#            shown as saved must still be in the history. Its number is that of the walks.
#   page     Random use of the four views, which may log no error, lose no run and break no rule of axe.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"
source scripts/parts.sh

# build_sanitized NAME FLAG... builds everything in build/sanitize-NAME.
build_sanitized() {
  set_up_toolchains "${BUILD_PACKAGES[@]}" "${CPP_TEST_PACKAGES[@]}"
  build_page
  cmake -G Ninja -S "$ROOT" -B "$BUILD/sanitize-$1" --log-level=WARNING -DOTHERWORDS_TESTS=ON \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-g1 ${*:2}" -DOTHERWORDS_CARGO_TARGET_DIR="$BUILD/cargo" >&2
  ninja -C "$BUILD/sanitize-$1" -j "$(job_count)" >&2
}

build_address() {
  locked build_sanitized address -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
    -D_GLIBCXX_ASSERTIONS
}

run_cpp_tests() {
  ctest --test-dir "$BUILD/sanitize-$1" --output-on-failure --no-tests=error --timeout 1200 --parallel "$(job_count)" -E '^Real/'
}

# run_scenario NAME PROGRAM SECONDS
run_scenario() {
  locked set_up_python_tools
  OTHERWORDS_BIN=$2 STRESS_SECONDS=$3 PYTHONPATH=tests/program "$TOOLS_PYTHON" -m pytest -s "tests/stress/test_$1.py"
}

stress_address() {
  build_address
  run_cpp_tests address
}

stress_thread() {
  locked build_sanitized thread -fsanitize=thread
  export TSAN_OPTIONS="halt_on_error=1 suppressions=$ROOT/tests/stress/tsan-suppressions.txt"
  run_cpp_tests thread
  run_scenario clients "$BUILD/sanitize-thread/bin/otherwords" "${1:-120}"
}

stress_api() {
  locked install_packages chromium-headless-shell:chromium
  build_address
  run_scenario api "$BUILD/sanitize-address/bin/otherwords" "${1:-300}"
}

stress_files() {
  build_address
  run_scenario files "$BUILD/sanitize-address/bin/otherwords" "${1:-300}"
}

stress_clients() {
  build_program
  run_scenario clients "$PROGRAM" "${1:-7200}"
}

stress_saving() {
  SAVING_WALKS=${1:-10} SAVING_STEPS=60 scripts/test.sh browser saving-walks
}

stress_page() {
  RANDOM_USE_SECONDS=${1:-600} scripts/test.sh browser random-use
}

run_parts stress "address thread api files clients saving page" "$@"
