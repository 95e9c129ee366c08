#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hub/model_files.h"

namespace otherwords::hub {

// Steps that a tokenizer class puts in place of the file's, spelled as in tokenizer.json.
struct Pipeline {
  std::string normalizer_json;
  std::string pre_tokenizer_json;
  std::string decoder_json;
  bool keeps_added_tokens = true;
};

struct AddedToken {
  std::string content;
  std::string json;  // As in tokenizer.json.
};

// What `AutoTokenizer` lays over tokenizer.json, from the model's other files and its class's defaults.
// `add_bos_token` and `add_eos_token` are not here: where there is a tokenizer.json, transformers 5 ignores
// them and follows that file's post-processor.
struct TokenizerConfig {
  std::optional<Pipeline> pipeline;
  std::vector<AddedToken> added_tokens;  // In the order of their ids.
  std::vector<AddedToken> named_tokens;  // To be added unless they have been.
  std::optional<std::string> bos;
  std::optional<std::string> eos;
};

[[nodiscard]] TokenizerConfig read_tokenizer_config(ModelFiles& files);

}  // namespace otherwords::hub
