#!/usr/bin/env bash
# ./run record [PART [NAME...]]: remakes the tiny models, and the values that tests expect, with transformers;
# and the page's examples, with the program.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"
source scripts/parts.sh

reference_script() {
  locked set_up_reference_python
  locked set_up_sentence_transformers
  "$REFERENCE_PYTHON" "tests/reference/$1" "${@:2}"
}

record_models() { reference_script make_tiny_models.py "$@"; }
record_tiny() { reference_script record_tiny.py "$@"; }
record_real() { reference_script record_real.py "$@"; }
record_scores() { reference_script record_scores.py "$@"; }
record_answers() {
  reference_script record_answers.py
  reference_script record_further_answers.py
}

record_examples() {
  build_program
  locked set_up_python_tools
  locked set_up_reference_python
  OTHERWORDS_PYTHON=$REFERENCE_PYTHON "$TOOLS_PYTHON" scripts/record_examples.py --program "$PROGRAM" "$@"
}

run_parts record "models tiny real scores answers examples" "$@"
