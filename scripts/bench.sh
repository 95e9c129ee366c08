#!/usr/bin/env bash
# ./run bench [JOB...] [OPTION...]: times otherwords beside its peers. See docs/performance.md.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

build_program
locked compile OFF machine_limits
# The page is timed in the whole browser, as users have it. With no job named, every job runs.
if [[ ${1:--} == -* || " $* " == *" page "* ]]; then locked install_packages chromium:chromium; fi
locked set_up_reference_python
locked set_up_python_peers
exec "$REFERENCE_PYTHON" -m bench --program "$PROGRAM" --machine-limits "$BUILD/bin/machine_limits" "$@"
