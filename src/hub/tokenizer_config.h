#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hub/model_files.h"
#include "hub/tokenizer_classes.h"

namespace otherwords::hub {

// What `AutoTokenizer` lays over a vocabulary, from the model's other files and its class's defaults.
// Tokens are spelled as in tokenizer.json. A malformed file is an Error.
struct TokenizerConfig {
  std::optional<Pipeline> pipeline;
  std::map<long, nlohmann::json> listed_tokens;  // By id.
  bool lists_every_token = false;                // If not, those of tokenizer.json count too.
  // By role, such as `bos_token`, in the order in which they get ids. A role that is switched off is null.
  std::vector<std::pair<std::string, nlohmann::json>> named_tokens;
  std::vector<nlohmann::json> extra_tokens;
  bool add_bos_token = false;
  bool add_eos_token = false;
  nlohmann::json chat_template;

  // Takes in what tokenizer.json says of tokens: `parts` is from the bridge.
  void merge_file_tokens(const nlohmann::json& parts);
  // What must be added to a tokenizer that has `present`, which is keyed by id.
  [[nodiscard]] nlohmann::json tokens_to_add(const nlohmann::json& present) const;
  // The spelling of each role that has one.
  [[nodiscard]] std::map<std::string, std::string> spellings() const;
};

// Without `by_class`, the class that the files name has no say, and the pipeline is tokenizer.json's.
[[nodiscard]] TokenizerConfig read_tokenizer_config(ModelFiles& files, bool by_class = true);

}  // namespace otherwords::hub
