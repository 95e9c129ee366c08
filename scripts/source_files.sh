# The files that `lint` checks and `format` rewrites.
# shellcheck disable=SC2034  # They are used there.

mapfile -d '' CPP_FILES < <(find src gguf tests bench -type f \( -name '*.cpp' -o -name '*.cc' -o -name '*.h' \) -print0)
mapfile -d '' SHELL_FILES < <(find run .ci/run scripts -type f \( -name run -o -name '*.sh' \) -print0)
