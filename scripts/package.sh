#!/usr/bin/env bash
# ./run package [here]: builds a wheel in dist/ that holds the program and its libraries. It is built with
# conda-forge's compilers, for old systems too. With `here` it takes the checkout's own build, which is quicker and
# runs only on systems as recent as this one.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

locked set_up_python_tools
if [[ ${1:-} != here ]] && ! uses_conda; then export OTHERWORDS_SETUP=conda OTHERWORDS_BUILD=build/portable; fi
scripts/build.sh gguf
rm -f dist/otherwords-*.whl
"$TOOLS_PYTHON" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist . >&2
ls dist/otherwords-*.whl
