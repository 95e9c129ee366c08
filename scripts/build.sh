#!/usr/bin/env bash
# ./run build: builds build/bin/otherwords, and prints nothing if it is current.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

build_program
