#!/usr/bin/env bash
# convert_to_gguf.sh MODEL TYPE: for tests and the benchmark, prints the path of a Hub model as a GGUF file.
source "$(dirname "${BASH_SOURCE[0]}")/setup/project.sh"

# The last release of the crate that has all of llama.cpp's converter.
CONVERTER_VERSION=0.1.139
CONVERTER_SHA256=e762baca42996077c9b3e5af393d585ca5299977faacf8ac4391f2dbd013a5d5
file=$BUILD/gguf-files/${1##*/}-$2.gguf

convert_with_python() {
  local folder
  [[ ! -f $file ]] || return 0
  fetch_crate "$LLAMA_CRATE" $CONVERTER_VERSION $CONVERTER_SHA256
  folder=$("$REFERENCE_PYTHON" -c 'import sys, huggingface_hub as hub
print(hub.snapshot_download(sys.argv[1], local_files_only=True))' "$1")
  mkdir -p "${file%/*}"
  if grep -q '"model_type": "gpt2"' "$folder/config.json"; then
    # The converter stops at the attention masks in GPT-2's checkpoint, which transformers does not write again.
    cp -rL "$folder/." "$file.source"
    folder=$file.source
    "$REFERENCE_PYTHON" -c 'import sys, transformers
transformers.AutoModelForCausalLM.from_pretrained(sys.argv[1]).save_pretrained(sys.argv[2])' "$folder" "$folder.new"
    mv "$folder.new/model.safetensors" "$folder"
  fi
  "$REFERENCE_PYTHON" "$BUILD/$LLAMA_CRATE-$CONVERTER_VERSION/llama.cpp/convert_hf_to_gguf.py" "$folder" \
    --outtype "$2" --outfile "$file.part" >&2
  mv "$file.part" "$file"
  rm -rf "$file".source*
}

locked convert_with_python "$@"
echo "$file"
