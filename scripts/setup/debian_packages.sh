# Installs the Debian packages that are missing, and no others. Where apt cannot, it turns to conda-forge.

# install_packages PACKAGE[:COMMAND]...
# With a command, the package is not needed if that command is on PATH, wherever it came from.
install_packages() {
  if uses_conda; then
    set_up_conda
    return
  fi
  local entry missing=()
  for entry; do
    if [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null; then continue; fi
    package_is_installed "${entry%:*}" || missing+=("${entry%:*}")
  done
  if ((${#missing[@]} == 0)) || install_with_apt "${missing[@]}"; then return; fi

  if [[ ${OTHERWORDS_SETUP:-} == system ]]; then
    return
  # A build that apt has served is not moved to conda for a tool that only a test or a linter needs.
  elif find_conda >/dev/null && [[ ! -x $PROGRAM ]]; then
    set_up_conda
  elif command -v apt-get >/dev/null; then
    fail "Packages are missing. Put micromamba, mamba or conda on PATH, which needs no root; or, as root, run:" \
      "  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
  else
    fail "This system has neither apt nor a conda client. Put micromamba, mamba or conda on PATH, which needs no root." \
      "Or install your system's equivalents of these Debian packages, and set OTHERWORDS_SETUP=system:" \
      "  ${missing[*]}"
  fi
}

install_with_apt() {
  local as_root=()
  command -v apt-get >/dev/null || return 1
  if ((EUID != 0)); then
    command -v sudo >/dev/null || return 1
    # Whoever has conda is not asked for a password that they may not have.
    if find_conda >/dev/null && ! sudo -n true 2>/dev/null; then return 1; fi
    as_root=(sudo)
  fi
  say "Installing Debian packages: $*"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, though the others may have all that is needed.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --no-install-recommends "$@" >&2
}

package_is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}
