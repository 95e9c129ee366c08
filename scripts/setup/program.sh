# Builds build/bin/otherwords, and the C++ tests on request.

BUILD_PACKAGES=(
  g++ cmake ninja-build:ninja pkg-config:pkg-config ca-certificates libhwy-dev libicu-dev
  libcpp-httplib-dev libcurl4-openssl-dev libssl-dev nlohmann-json3-dev libcli11-dev libfmt-dev libzip-dev
  libeigen3-dev libboost-dev libsqlitecpp-dev libsqlite3-dev
)
CPP_TEST_PACKAGES=(libgtest-dev libgmock-dev librapidcheck-dev)
PROGRAM=$BUILD/bin/otherwords

# One job a core, but no more than fit in memory: the largest translation units take over a gigabyte.
job_count() {
  local cores bytes limit jobs
  cores=$(nproc)
  if is_macos; then
    bytes=$(sysctl -n hw.memsize)
  else
    bytes=$(($(sed -n 's/^MemAvailable: *\([0-9]*\).*/\1/p' /proc/meminfo) * 1024))
  fi
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null) || true
  if [[ $limit =~ ^[0-9]+$ ]] && ((limit < bytes)); then bytes=$limit; fi
  jobs=$((bytes / 1500000000))
  echo $((jobs < 1 ? 1 : jobs < cores ? jobs : cores))
}

cmake_cache_has() { grep -qsxF "$1" "$BUILD/CMakeCache.txt"; }

# compile ON|OFF TARGET. Once the tests are on they stay on, so that verbs do not undo each other's work.
compile() {
  local tests=$1 jobs
  if cmake_cache_has OTHERWORDS_TESTS:BOOL=ON; then tests=ON; fi
  local configure=(cmake -G Ninja -S "$ROOT" -B "$BUILD" --log-level=WARNING "-DOTHERWORDS_TESTS=$tests")
  if [[ ! -f $BUILD/build.ninja ]] || ! cmake_cache_has "CMAKE_HOME_DIRECTORY:INTERNAL=$ROOT"; then
    "${configure[@]}" --fresh >&2
  elif ! cmake_cache_has "OTHERWORDS_TESTS:BOOL=$tests"; then
    "${configure[@]}" >&2
  fi
  jobs=$(job_count)
  CARGO_BUILD_JOBS=$jobs ninja -C "$BUILD" -j "$jobs" "$2" >&2
}

program_sources() { fingerprint scripts/setup/conda.sh CMakeLists.txt cmake src bridge web python/otherwords/served/*.py; }

program_is_current() { [[ -x $PROGRAM ]] && stamp_matches "$BUILD/.program-stamp" "$(program_sources)"; }

# first_build_step NUMBER NAME
first_build_step() {
  $is_first_build || return 0
  (($1 > 1)) || say "Building otherwords. This takes some minutes, once."
  say "Step $1 of 4, after $SECONDS s: $2."
}

rebuild_program() {
  # Another ./run may have built it while this one waited.
  if program_is_current; then return; fi
  local sources is_first_build=true
  [[ ! -x $PROGRAM ]] || is_first_build=false
  sources=$(program_sources)
  first_build_step 1 "compilers and libraries"
  set_up_toolchains "${BUILD_PACKAGES[@]}"
  first_build_step 2 "the page"
  build_page
  first_build_step 3 "the Rust libraries, about a third of the time"
  if $is_first_build; then compile OFF bridge; fi
  first_build_step 4 "the program, about half of the time"
  compile OFF otherwords
  echo "$sources" >"$BUILD/.program-stamp"
}

build_program() {
  if ! program_is_current; then locked rebuild_program; fi
}

build_with_tests() {
  set_up_toolchains "${BUILD_PACKAGES[@]}" "${CPP_TEST_PACKAGES[@]}"
  build_page
  compile ON all
}
