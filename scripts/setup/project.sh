# Sourced first by every verb: moves to the checkout and loads the set-up steps.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
ROOT=$(pwd -P)
BUILD=$ROOT/${OTHERWORDS_BUILD:-build}
export NINJA_STATUS='%p, %f of %t, %e s: '

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

# Runs a set-up step while no other ./run does. Steps must not nest. Those that only fill a folder of tools
# have a lock of their own, so that they can go on during a build.
locked() {
  local lock=$BUILD/.lock
  [[ ! $1 =~ python|servers|transformers ]] || lock=$BUILD/.tools-lock
  mkdir -p "$BUILD"
  (
    flock --nonblock 9 || { say "Waiting for another ./run to finish building." && flock 9; }
    "$@"
  ) 9>"$lock"
}

source scripts/setup/stamps.sh
source scripts/setup/conda.sh
if is_macos; then
  if ((BASH_VERSINFO[0] < 4)); then
    set_up_conda_packages
    exec "$CONDA_FOLDER/bin/bash" "scripts/${0##*/}" "$@"
  fi
  flock() {
    python3 -c 'import fcntl, sys
try: fcntl.flock(9, fcntl.LOCK_EX | fcntl.LOCK_NB * ("--nonblock" in sys.argv))
except BlockingIOError: sys.exit(1)' "$@"
  }
fi
source scripts/setup/debian_packages.sh
source scripts/setup/toolchains.sh
source scripts/setup/page.sh
source scripts/setup/program.sh
source scripts/setup/python_environments.sh
source scripts/setup/gguf.sh
