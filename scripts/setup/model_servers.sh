# conda-forge's llama-server and Ollama, for the tests on real servers, which are skipped without them.

set_up_model_servers() {
  local folder=$BUILD/model-servers conda package
  conda=$(find_conda) || return 0
  # Apart, so that a platform that lacks one still has the other.
  for package in llama.cpp ollama; do
    [[ ! -f $folder/$package/.stamp ]] || continue
    say "Installing $package in build/model-servers."
    rm -rf "${folder:?}/$package"
    if "$conda" create --yes --quiet --prefix "$folder/$package" --override-channels --channel conda-forge \
      "$package=*=cpu*" >&2; then
      touch "$folder/$package/.stamp"
    else
      say "$package could not be installed, so its tests will be skipped."
    fi
  done
}
