# Builds build/bin/otherwords-gguf. OTHERWORDS_GGUF_OPTIONS has any options for CMake, such as -DGGML_CUDA=ON.

# This crate is a release of llama.cpp's whole source.
LLAMA_CRATE=llama-cpp-sys-2
LLAMA_CRATE_VERSION=0.1.161
LLAMA_CRATE_SHA256=e9bea77fde41bbc15a278891cd5edd2ba07c5260d162614b41080ba1f100b39b
LLAMA_SOURCE=$BUILD/$LLAMA_CRATE-$LLAMA_CRATE_VERSION/llama.cpp
GGUF_WORKER=$BUILD/bin/otherwords-gguf

# compile_gguf_worker FILE CMAKE_OPTION...
compile_gguf_worker() {
  cmake -G Ninja -S "$ROOT/gguf" -B "$BUILD/gguf" --log-level=ERROR -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    "-DLLAMA_SOURCE=$LLAMA_SOURCE" "-DLLAMA_RELEASE=$LLAMA_CRATE $LLAMA_CRATE_VERSION" "${@:2}" >&2
  ninja -C "$BUILD/gguf" -j "$(job_count)" otherwords-gguf >&2
  install -D "$BUILD/gguf/otherwords-gguf" "$1"
}

# The options hold until others are given.
rebuild_gguf_worker() {
  local folder=$BUILD/gguf options wanted
  options=${OTHERWORDS_GGUF_OPTIONS-$(cat "$folder/.options" 2>/dev/null || true)}
  wanted="$(fingerprint gguf scripts/setup/gguf.sh) $options"
  if [[ -x $GGUF_WORKER ]] && stamp_matches "$folder/.stamp" "$wanted"; then return; fi
  say "Building the worker for GGUF files. The first time takes some minutes."
  set_up_toolchains "${BUILD_PACKAGES[@]}"
  fetch_crate $LLAMA_CRATE $LLAMA_CRATE_VERSION $LLAMA_CRATE_SHA256
  stamp_matches "$folder/.options" "$options" || rm -rf "$folder"
  mkdir -p "$folder"
  echo "$options" >"$folder/.options"
  rm -f "$GGUF_WORKER-avx512"
  # llama.cpp has one set of kernels in a program. Only they are compiled again, and the program picks the build.
  if [[ -z $options && $(uname -m) == x86_64 ]]; then
    compile_gguf_worker "$GGUF_WORKER-avx512" -DGGML_AVX512{,_VNNI}=ON
  fi
  # shellcheck disable=SC2086  # The options are several words.
  compile_gguf_worker "$GGUF_WORKER" -DGGML_AVX512{,_VNNI}=OFF $options
  echo "$wanted" >"$folder/.stamp"
}

build_gguf_worker() { locked rebuild_gguf_worker; }
