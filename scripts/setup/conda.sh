# Where apt cannot serve, everything comes from conda-forge, into build/conda. OTHERWORDS_SETUP=conda chooses
# this outright. Once the folder is there it is always used, since its libraries do not mix with the system's.

CONDA_FOLDER=$BUILD/conda
[[ :$PATH: == *:"$CONDA_FOLDER/bin":* ]] || export PATH=$CONDA_FOLDER/bin:$PATH

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

uses_conda() { [[ -d $CONDA_FOLDER || ${OTHERWORDS_SETUP:-} == conda ]]; }

set_up_conda() {
  local conda wanted packages
  wanted="$CONDA_FOLDER $(cksum <environment.yml)"
  if ! stamp_matches "$CONDA_FOLDER/.stamp" "$wanted"; then
    conda=$(find_conda) || fail "There is no conda client. Install micromamba, mamba or conda, and put it on PATH."
    say "Installing the compilers and libraries of environment.yml in build/conda."
    # The clients disagree on how to read the file, and agree on a list of packages.
    mapfile -t packages < <(sed -n '/^dependencies:/,$s/^  - //p' environment.yml)
    rm -rf "$CONDA_FOLDER" "$BUILD/CMakeCache.txt"
    "$conda" create --yes --quiet --prefix "$CONDA_FOLDER" --override-channels --channel conda-forge \
      "${packages[@]}" >&2 || { rm -rf "$CONDA_FOLDER" && fail "The packages could not be installed from conda-forge."; }
    echo "$wanted" >"$CONDA_FOLDER/.stamp"
    hash -r
  fi
  export CC=$CONDA_FOLDER/bin/gcc CXX=$CONDA_FOLDER/bin/g++ CMAKE_PREFIX_PATH=$CONDA_FOLDER
  export PKG_CONFIG_PATH=$CONDA_FOLDER/lib/pkgconfig LDFLAGS="-L$CONDA_FOLDER/lib -Wl,-rpath,$CONDA_FOLDER/lib"
}
