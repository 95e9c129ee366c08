#!/usr/bin/env bash
# ./run build [gguf]: builds build/bin/otherwords, and prints nothing if it is current. The worker for GGUF files is
# built when it is named or first needed, and from then on kept current.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

build_program
if [[ ${1:-} == gguf || -x $GGUF_WORKER ]]; then build_gguf_worker; fi
