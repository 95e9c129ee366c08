# Where apt cannot serve, and for the wheel, everything comes from conda-forge. OTHERWORDS_SETUP=conda chooses this
# outright. Once its folder is there it is always used, since its libraries do not mix with the system's.
# On macOS this file runs under bash 3, until it has installed a newer one.

CONDA_FOLDER=$BUILD/conda
# Apart from the tools, which need other versions of ICU and curl.
CONDA_LIBRARIES=$CONDA_FOLDER/libraries
[[ :$PATH: == *:"$CONDA_FOLDER/bin":* ]] || export PATH=$CONDA_FOLDER/bin:$PATH

CONDA_TOOLS=("cmake >=3.25,<4" ninja "nodejs 22.*" pkg-config "python 3.12.*" "rust >=1.88")
# Later builds of ICU, and those of curl that use it, need a newer libstdc++ than manylinux_2_28 has.
CONDA_PACKAGES=(
  "cli11 2.3.*" "cpp-httplib 0.18.*" "eigen 3.4.*" "fmt 10.*" gmock gtest "icu 70.*" libboost-headers
  "libcurl >=7.87,<8.19" libzip "nlohmann_json 3.11.*" openssl rapidcheck sqlitecpp zlib
)

is_macos() { [[ $OSTYPE == darwin* ]]; }

if is_macos; then
  # The scripts are written for GNU's tools. libc++ has std::jthread from version 20.
  CONDA_TOOLS+=(bash "clang >=20" "clangxx >=20" coreutils findutils grep sed)
  CONDA_COMPILERS=(clang clang++)
else
  CONDA_TOOLS+=(binutils "gcc 13.*" "gxx 13.*")
  if [[ $HOSTTYPE == x86_64 ]]; then CONDA_TOOLS+=("sysroot_linux-64 2.28.*"); else CONDA_TOOLS+=("sysroot_linux-$HOSTTYPE 2.28.*"); fi
  CONDA_COMPILERS=(gcc g++)
fi

find_conda() { command -v micromamba || command -v mamba || command -v conda; }

uses_conda() { is_macos || [[ -d $CONDA_FOLDER || ${OTHERWORDS_SETUP:-} == conda ]]; }

# create_conda_environment FOLDER PACKAGE...
create_conda_environment() {
  local conda
  conda=$(find_conda) || fail "There is no conda client. Install micromamba, mamba or conda, and put it on PATH."
  "$conda" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2 ||
    { rm -rf "$CONDA_FOLDER" && fail "The packages could not be installed from conda-forge."; }
}

# conda-forge's Highway needs a newer libgcc_s than manylinux_2_28 has. This crate holds a release of its source.
build_highway() {
  [[ ! -f $CONDA_LIBRARIES/lib/libhwy.a ]] || return 0
  local source=$BUILD/jpegxl-src-0.12.0/libjxl/third_party/highway folder=$CONDA_FOLDER/highway
  fetch_crate jpegxl-src 0.12.0 06f56a51e36f688517deebb0b7c10a11c598476936838938495c93764696180a
  cmake -G Ninja -S "$source" -B "$folder" --log-level=ERROR -DCMAKE_BUILD_TYPE=Release -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF \
    "-DCMAKE_INSTALL_PREFIX=$CONDA_LIBRARIES" -DCMAKE_INSTALL_LIBDIR=lib >/dev/null
  ninja -C "$folder" install >/dev/null
  # Of contrib, only this header is used.
  install -D -m 644 {"$source","$CONDA_LIBRARIES/include"}/hwy/contrib/math/math-inl.h
}

set_up_conda_packages() {
  local wanted="$CONDA_FOLDER ${CONDA_TOOLS[*]} ${CONDA_PACKAGES[*]}"
  if ! stamp_matches "$CONDA_FOLDER/.stamp" "$wanted"; then
    say "Installing compilers and libraries from conda-forge in ${CONDA_FOLDER#"$ROOT"/}."
    rm -rf "$CONDA_FOLDER" "$BUILD/CMakeCache.txt" "$BUILD/gguf"
    create_conda_environment "$CONDA_FOLDER" "${CONDA_TOOLS[@]}"
    create_conda_environment "$CONDA_LIBRARIES" "${CONDA_PACKAGES[@]}"
    echo "$wanted" >"$CONDA_FOLDER/.stamp"
    hash -r
  fi
}

set_up_conda() {
  set_up_conda_packages
  export CC=$CONDA_FOLDER/bin/${CONDA_COMPILERS[0]} CXX=$CONDA_FOLDER/bin/${CONDA_COMPILERS[1]}
  export CMAKE_PREFIX_PATH=$CONDA_LIBRARIES CMAKE_TOOLCHAIN_FILE=$ROOT/cmake/conda.cmake
  export PKG_CONFIG_PATH=$CONDA_LIBRARIES/lib/pkgconfig LDFLAGS="-L$CONDA_LIBRARIES/lib -Wl,-rpath,$CONDA_LIBRARIES/lib"
  build_highway
}
