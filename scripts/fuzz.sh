#!/usr/bin/env bash
# ./run fuzz [TARGET [SECONDS]]: fuzzes every reader of weight files, or one, for ten minutes each.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"
source scripts/parts.sh

FUZZ=$BUILD/fuzz
FIXTURES=$ROOT/tests/weights/fixtures

# fuzz TARGET [SECONDS]. The corpus is kept, so that a run goes on from the last.
fuzz() {
  ASAN_OPTIONS=allow_addr2line=1 "$FUZZ/$1_fuzzer" -max_total_time="${2:-600}" -max_len=8192 -timeout=10 \
    -print_final_stats=1 -artifact_prefix="$FUZZ/$1-" "$FUZZ/corpus/$1"
}

build_fuzzer() {
  install_packages clang-19:clang++-19 libclang-rt-19-dev "${BUILD_PACKAGES[@]}"
  cmake -G Ninja -S tests/fuzz -B "$FUZZ" --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-19 >&2
  ninja -C "$FUZZ" -j "$(job_count)" "$1_fuzzer" >&2
  mkdir -p "$FUZZ/corpus/$1"
}

fuzz_safetensors() {
  locked build_fuzzer safetensors
  cp "$FIXTURES"/*.safetensors "$FUZZ/corpus/safetensors"
  fuzz safetensors "$@"
}

fuzz_pickle() {
  locked build_fuzzer pickle
  local archive
  for archive in "$FIXTURES"/*.bin; do
    [[ $archive != */older_format.bin ]] || continue
    cmake -E chdir "$FUZZ" cmake -E tar xf "$archive" --touch archive/data.pkl
    mv "$FUZZ/archive/data.pkl" "$FUZZ/corpus/pickle/$(basename "$archive" .bin).pkl"
  done
  fuzz pickle "$@"
}

fuzz_zip() {
  locked build_fuzzer zip
  cp "$FIXTURES"/*.bin "$FUZZ/corpus/zip"
  fuzz zip "$@"
}

run_parts fuzz "safetensors pickle zip" "$@"
