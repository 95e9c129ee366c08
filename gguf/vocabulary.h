#pragma once

#include <llama.h>

#include <string>
#include <vector>

#include "channel.h"

namespace otherwords::gguf {

// Every token's bytes, the special ones, and the chat template.
[[nodiscard]] Json describe_vocabulary(const llama_model* model);

// Adds no token of its own.
[[nodiscard]] std::vector<llama_token> encode(const llama_model* model, const std::string& text,
                                              bool reads_specials);

}  // namespace otherwords::gguf
