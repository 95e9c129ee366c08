#!/usr/bin/env bash
# ./run package: builds a wheel in dist/ that holds the program and its libraries.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

build_program
build_gguf_worker
locked set_up_python_tools
rm -f dist/otherwords-*.whl
"$TOOLS_PYTHON" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist . >&2
ls dist/otherwords-*.whl
