#!/usr/bin/env bash
# In a checkout that has no worker for GGUF files yet, the program starts this in its place.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

echo '{"notice": "The worker for GGUF files is being built. That takes some minutes, once."}' >&0
build_gguf_worker </dev/null
exec "$GGUF_WORKER"
