# Two Python environments under build/: small tools for tests and lint, and PyTorch with transformers for
# the benchmark, the recorders and the tests of from_transformers.

OLDEST_PYTHON=3.11
TOOLS_PYTHON=$BUILD/python-tools/bin/python
REFERENCE_PYTHON=${OTHERWORDS_REFERENCE_PYTHON:-$BUILD/python-reference/bin/python}
TRANSFORMERS_VERSION=5.17
TORCH_VERSION=2.13
SENTENCE_TRANSFORMERS_VERSION=6.3
CTRANSLATE2_VERSION=4.9
MINICONS_VERSION=0.3.39

# make_venv FOLDER PIP_ARGUMENT...
make_venv() {
  local python=python3
  if ! is_at_least $python $OLDEST_PYTHON || ! $python -c 'import ensurepip' 2>/dev/null; then
    install_packages python3-venv
    python=/usr/bin/python3
    is_at_least $python $OLDEST_PYTHON || fail "Python $OLDEST_PYTHON or later is needed. Put it on PATH."
  fi
  $python -m venv --clear "$1"
  "$1/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile "${@:2}" >&2
}

set_up_python_tools() {
  local folder=$BUILD/python-tools wanted
  wanted="$folder $(cksum <scripts/setup/python-tools.txt)"
  if [[ -x $TOOLS_PYTHON ]] && stamp_matches "$folder/.stamp" "$wanted"; then return; fi
  say "Installing the Python test and lint tools in build/python-tools."
  make_venv "$folder" --requirement scripts/setup/python-tools.txt
  echo "$wanted" >"$folder/.stamp"
}

# conda-forge comes first because it has a PyTorch without several gigabytes of GPU libraries.
set_up_reference_python() {
  local folder=$BUILD/python-reference conda
  local wanted="$folder $TRANSFORMERS_VERSION $TORCH_VERSION"
  if [[ -n ${OTHERWORDS_REFERENCE_PYTHON:-} ]] || stamp_matches "$folder/.stamp" "$wanted"; then return; fi
  say "Installing PyTorch and transformers in build/python-reference."
  if conda=$(find_conda); then
    rm -rf "$folder"
    "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
      python=3.12 pip "pytorch-cpu=$TORCH_VERSION" "transformers=$TRANSFORMERS_VERSION" >&2
  else
    make_venv "$folder" "torch==$TORCH_VERSION.*" "transformers==$TRANSFORMERS_VERSION.*"
  fi
  echo "$wanted" >"$folder/.stamp"
}

# For adapters, Marian's tokenizer and llama.cpp's converter.
set_up_python_extras() {
  local stamp=$BUILD/python-reference/.extras wanted="gguf==0.19.* peft protobuf sentencepiece"
  if [[ -n ${OTHERWORDS_REFERENCE_PYTHON:-} ]] || stamp_matches "$stamp" "$wanted"; then return; fi
  xargs "$REFERENCE_PYTHON" -m pip install --quiet --disable-pip-version-check <<<"$wanted" >&2
  echo "$wanted" >"$stamp"
}

# Only the recorders and the benchmark need it. conda-forge's is a major version behind, and writes other files.
set_up_sentence_transformers() {
  [[ -n ${OTHERWORDS_REFERENCE_PYTHON:-} ]] || "$REFERENCE_PYTHON" -m pip install --quiet --disable-pip-version-check \
    "sentence-transformers==$SENTENCE_TRANSFORMERS_VERSION.*" >&2
}

# The benchmark's other peers.
set_up_python_peers() {
  [[ -n ${OTHERWORDS_REFERENCE_PYTHON:-} ]] || "$REFERENCE_PYTHON" -m pip install --quiet --disable-pip-version-check \
    "ctranslate2==$CTRANSLATE2_VERSION.*" "minicons==$MINICONS_VERSION" >&2
}
