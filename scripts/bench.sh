#!/usr/bin/env bash
# ./run bench [JOB...] [OPTION...]: times otherwords beside its peers. See docs/performance.md.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

build_program
locked set_up_reference_python
exec "$REFERENCE_PYTHON" -m bench --program "$PROGRAM" "$@"
