# Installs the Debian packages that are missing, and no others.

# install_packages PACKAGE[:COMMAND]...
# With a command, the package is not needed if that command is on PATH, wherever it came from.
install_packages() {
  local entry missing=()
  for entry; do
    if [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null; then continue; fi
    package_is_installed "${entry%:*}" || missing+=("${entry%:*}")
  done
  ((${#missing[@]})) || return 0

  if ! command -v apt-get >/dev/null; then
    say "This system has no apt. If the next step fails, install its equivalents of these Debian packages:"
    say "  ${missing[*]}"
    return 0
  fi

  local as_root=() remedy="apt-get update && apt-get install --no-install-recommends ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "Packages are missing and there is no sudo. As root, run: $remedy"
    as_root=(sudo)
  fi
  say "Installing Debian packages: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, though the others may have all that is needed.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --no-install-recommends "${missing[@]}" >&2 ||
    fail "The packages could not be installed. As root, run: $remedy"
}

package_is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}
