# conda-forge's llama-server and Ollama, for the tests on real servers, which are skipped without them.

set_up_model_servers() {
  local folder=$BUILD/model-servers conda package
  conda=$(find_conda) || return 0
  # Apart, so that a platform that lacks one still has the other.
  for package in llama.cpp ollama; do
    [[ ! -f $folder/$package/.stamp ]] || continue
    say "Installing $package in build/model-servers."
    rm -rf "${folder:?}/$package"
    if "$conda" create --yes --quiet --prefix "$folder/$package" --override-channels --channel conda-forge \
      "$package=*=cpu*" >&2; then
      touch "$folder/$package/.stamp"
    else
      say "$package could not be installed, so its tests will be skipped."
    fi
  done
}

# conda-forge's llama-server has only SSE3. For a fair benchmark it gets kernels with our worker's instructions, from
# the release of the crate that is nearest to it.
build_server_kernels() {
  local version=0.1.147 folder=$BUILD/model-servers/kernels wide=OFF
  [[ $(uname -m) == x86_64 && ! -f $folder/bin/libggml-cpu.so ]] || return 0
  if grep -q avx512_vnni /proc/cpuinfo; then wide=ON; fi
  fetch_crate "$LLAMA_CRATE" $version 609174c2ce9d39374a97fcb7d01a4ed885f4ac22b28a3787566079b0c676971e
  cmake -G Ninja -S "$BUILD/$LLAMA_CRATE-$version/llama.cpp" -B "$folder" --log-level=ERROR -DBUILD_SHARED_LIBS=ON \
    -DGGML_NATIVE=OFF -DGGML_AVX2=ON -DGGML_AVX512{,_VNNI}=$wide \
    -DLLAMA_BUILD_{APP,COMMON,EXAMPLES,SERVER,TESTS,TOOLS}=OFF >&2
  ninja -C "$folder" -j "$(job_count)" ggml-cpu >&2
}
