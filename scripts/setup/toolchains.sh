# Chooses a Rust and a Node: the user's own if recent enough, else Debian's. The chosen tools are linked
# into one folder at the front of PATH, so that an old one cannot shadow them and nothing else is shadowed.

OLDEST_RUST=1.88
OLDEST_NODE=18.20
TOOLCHAIN=$BUILD/toolchain
USER_PATH=${PATH//"$TOOLCHAIN:"/}
export PATH=$TOOLCHAIN:$USER_PATH

# is_at_least PROGRAM VERSION
is_at_least() {
  [[ $("$1" --version 2>/dev/null) =~ [0-9]+\.[0-9]+ ]] &&
    printf '%s\n' "$2" "${BASH_REMATCH[0]}" | sort --version-sort --check=quiet
}

users_own() { PATH=$USER_PATH command -v "$1"; }

# Prints the folder of a recent enough Rust, or nothing.
find_rust() {
  local cargo
  for cargo in "$(users_own cargo)" "${CARGO_HOME:-$HOME/.cargo}/bin/cargo" /usr/bin/cargo; do
    if is_at_least "$cargo" $OLDEST_RUST && is_at_least "${cargo%/*}/rustc" $OLDEST_RUST; then
      echo "${cargo%/*}"
      return
    fi
  done
}

# Prints the folder of a recent enough Node that has npm, or nothing.
find_node() {
  local node
  for node in "$(users_own node)" /usr/bin/node; do
    if is_at_least "$node" $OLDEST_NODE && [[ -x ${node%/*}/npm ]]; then
      echo "${node%/*}"
      return
    fi
  done
}

# link_tools FOLDER NAME...
link_tools() {
  local name
  mkdir -p "$TOOLCHAIN"
  for name in "${@:2}"; do
    [[ $(readlink "$TOOLCHAIN/$name") == "$1/$name" ]] || ln -sf "$1/$name" "$TOOLCHAIN/$name"
  done
  hash -r
}

# Installs the given packages, and in the same call any that Rust and Node need.
# shellcheck disable=SC2120  # Other files pass them.
set_up_toolchains() {
  local packages=("$@") rust node
  if [[ -z $(find_rust) ]]; then
    packages+=(rustc-web cargo-web)
    if package_is_installed rustc; then say "Debian's rustc is too old, and rustc-web will replace it."; fi
  fi
  # Debian's npm conflicts with a nodejs package that brings its own.
  [[ -n $(find_node) || -x /usr/bin/npm ]] || packages+=(nodejs npm)
  install_packages "${packages[@]}"

  rust=$(find_rust)
  node=$(find_node)
  [[ -n $rust ]] || fail "Rust $OLDEST_RUST or later is needed. Install it, for example with rustup."
  [[ -n $node ]] || fail "Node $OLDEST_NODE or later is needed, with npm. Install it and put it on PATH."
  link_tools "$rust" cargo rustc cargo-clippy clippy-driver cargo-fmt rustfmt
  link_tools "$node" node npm npx
}

set_up_rust_linters() {
  set_up_toolchains
  if cargo-clippy --version &>/dev/null && rustfmt --version &>/dev/null; then return; fi
  local rust
  rust=$(find_rust)
  if [[ -x $rust/rustup ]]; then
    say "Adding clippy and rustfmt with rustup."
    "$rust/rustup" component add clippy rustfmt >&2
  elif [[ $rust -ef /usr/bin ]]; then
    install_packages rust-web-clippy rustfmt-web
  else
    fail "The Rust in $rust lacks clippy or rustfmt. Add them to it."
  fi
}
