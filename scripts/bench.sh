#!/usr/bin/env bash
# ./run bench [JOB...] [OPTION...]: times otherwords beside its peers. See docs/performance.md.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"
source scripts/setup/model_servers.sh

build_program
locked compile OFF machine_limits
locked install_packages time
# The page is timed in the whole browser, as users have it. With no job named, every job runs.
if [[ ${1:--} == -* || " $* " == *" page "* ]]; then locked install_packages chromium:chromium; fi
if [[ ${1:--} == -* || " $* " == *" proofreading "* ]]; then
  locked set_up_toolchains
  npm install --silent --prefix "$BUILD/proofreaders" harper.js@2.10.0 nspell@2 dictionary-en@4.0.0 dictionary-en-gb@3.0.0 >&2
fi
locked set_up_reference_python
build_gguf_worker
locked set_up_python_extras
if [[ ${1:--} == -* || " $* " == *" workers "* ]]; then
  locked set_up_model_servers
  locked build_server_kernels
fi
locked set_up_python_peers
locked set_up_sentence_transformers
exec "$REFERENCE_PYTHON" -m bench --program "$PROGRAM" --machine-limits "$BUILD/bin/machine_limits" "$@"
